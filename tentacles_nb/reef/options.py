"""The options of Reef Friends. A new one goes last, where a pickled game that lacks it ends."""

from typing import Annotated, NamedTuple

from tentacles_nb.core.options import Limit, Number, PerPlayer, Switch, declared

MOST_PLAYERS = 6
LONGEST_SIDE = 26
LARGEST_HAND = 8


class Options(NamedTuple):
    players: Annotated[
        int, Number("R1", "Players", "The number of players.", low=1, high=MOST_PLAYERS)
    ] = 2
    cols: Annotated[
        int, Number("R2", "Columns", "The width of the reef.", low=1, high=LONGEST_SIDE)
    ] = 6
    rows: Annotated[
        int, Number("R2", "Rows", "The height of the reef.", low=1, high=LONGEST_SIDE)
    ] = 4
    trade_face_up: Annotated[
        bool,
        Switch(
            "R6",
            "Face-up critters can be traded for",
            "A trade may take a face-up critter too.",
            "You may trade for a face-up critter.",
        ),
    ] = False
    wild_from_hand: Annotated[
        bool,
        Switch(
            "R12",
            "Wild critters score from a hand",
            "A wild critter can be added from a hand, like any other.",
            "Wild critters score from a hand too.",
        ),
    ] = False
    finale: Annotated[
        bool,
        Switch(
            "R19",
            "The last player gets a finale",
            "Without the finale, the last player with tentacles takes ordinary turns.",
            "There is no finale: the last player takes ordinary turns.",
        ),
    ] = True
    patience: Annotated[
        int | None,
        Limit(
            "R22",
            "Patience",
            "The game ends after this many rounds in a row with no offer.",
            "The game ends after {} with no offer.",
            unit="round",
            usual=(3, 6, 12, 24),
            told_without="The game goes on however long nobody offers.",
        ),
    ] = 12
    hand_size: Annotated[
        int,
        Number(
            "H1",
            "Hand size",
            "Each player is dealt this many critters.",
            "Each player is dealt {}.",
            high=LARGEST_HAND,
            unit="critter",
        ),
    ] = 3
    diagonals: Annotated[
        bool,
        Switch(
            "H2",
            "Chains may go diagonally",
            "A tentacle may also be shared with a critter that touches the last one at a corner.",
            "Chains may go diagonally.",
        ),
    ] = False
    opening_bonus: Annotated[
        int,
        Number(
            "H3",
            "Opening bonus",
            "The game's first offer that scores a critter earns this many more pearls.",
            "The first offer that scores a critter earns {} more.",
            high=99,
            unit="pearl",
        ),
    ] = 0
    head_start: Annotated[
        tuple[int, ...] | None,
        PerPlayer(
            "H4",
            "Head start",
            "Each player starts with their own number of pearls.",
            "Pearls at the start: {}.",
            high=99,
        ),
    ] = None
    oyster: Annotated[
        int,
        Number(
            "H7",
            "Oyster",
            "After each turn with no offer, an oyster grows this many pearls, so long as two "
            "players have tentacles. The next offer that scores a critter takes them all.",
            "The oyster grows {} after each turn with no offer. The next offer that scores takes "
            "them all.",
            high=9,
            unit="pearl",
        ),
    ] = 0

    @property
    def first_pearls(self) -> tuple[int, ...]:
        return self.head_start or (0,) * self.players


OPTIONS = declared(Options)
PRINTED = Options()
