"""Setting up a game, and the game as a value."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from tentacles_nb.consentacle import referee
from tentacles_nb.consentacle.cards import HAND, ROLES, Cards, house_cards
from tentacles_nb.consentacle.moves import SIGNALS, Move, read_move
from tentacles_nb.consentacle.options import PRINTED, Options
from tentacles_nb.consentacle.outcome import Outcome
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.state import BOTH, Deal, State, first_state, next_state
from tentacles_nb.consentacle.view import View
from tentacles_nb.core import protocol
from tentacles_nb.core.base import BaseGame
from tentacles_nb.core.checks import native, seat, sequence
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.options import checked, takes
from tentacles_nb.core.shuffle import fixed_seed, pick, shuffled, stream
from tentacles_nb.core.trail import Trail
from tentacles_nb.core.tuples import T, without
from tentacles_nb.core.words import listed, quoted

MODES = tuple(SIGNALS)
MOST_EXTENSIONS = 3


class Setup(Deal):
    __slots__ = ()

    def start(self) -> "Game":
        make_up = tuple(tuple(sorted(deck)) for deck in self.decks)
        return Game(Trail(), self, first_state(self), make_up)

    def reshuffled(self) -> "Setup":
        seed = fixed_seed(None)
        deal = [shuffled(self.decks[p], stream(seed, f"deck {p}")) for p in BOTH]
        desires = [bool(desire) for desire in self.desires]
        return new_game(
            seed=seed,
            cards=self.cards,
            deal=deal,
            extensions=self.extensions,
            desires=desires,
            **self.options._asdict(),
        ).setup


@dataclass(frozen=True, slots=True, repr=False)
class Game(BaseGame[Move]):
    """A game of Consentacle, secrets and all. Show players a `view` of it."""

    name: ClassVar[str] = "consentacle"
    setup: Setup
    _state: State = field(compare=False)
    _decks: tuple[Names, ...] = field(compare=False)

    @property
    def players(self) -> int:
        return len(ROLES)

    @property
    def options(self) -> Options:
        return self.setup.options

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._state.public.to_act

    @property
    def is_over(self) -> bool:
        return not self.to_act

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.public.tokens.satisfaction

    @property
    def outcome(self) -> Outcome | None:
        """The two readings of C20. None until the game is over, and after a `no`."""
        return self._state.public.outcome

    def legal_moves(self, player: int) -> tuple[Move, ...]:
        """Each distinct move once, but for `stop`, `suggest` and lowered `go`s."""
        own = self._holding(seat(player, 2))
        return referee.legal_moves(self.setup.cards, self._state.public, own)

    def play(self, player: int, move: protocol.Move | str) -> "Game":
        """The game after this move. Raises IllegalMove or UnreadableMove."""
        player, move, setup = seat(player, 2), read_move(move), self.setup
        referee.check(setup.cards, self._state.public, self._holding(player), move)
        moves = self._moves.plus((player, move))
        state = next_state(setup, self._state, player, move, len(moves))
        return Game(moves, setup, state, self._decks)

    def view(self, player: int | None) -> View:
        """What this player knows; for None, what a spectator does."""
        player = None if player is None else seat(player, 2)
        state, setup, public = self._state, self.setup, self._state.public
        hands = state.hands
        if public.effects:  # Both cards are face up on the table.
            hands = tuple(without(hands[p], state.down[p] or "") for p in BOTH)
        return View(
            player,
            state.logs[-1 if player is None else player],
            setup.cards,
            public,
            self._open_to(player, hands),
            self._open_to(player, setup.extensions),
            tuple(d or public.paid[p] for p, d in enumerate(self._open_to(player, setup.desires))),
            None if player is None else state.down[player],
            self._decks,
        )

    def _open_to(self, player: int | None, pair: tuple[T, ...]) -> tuple[T | None, ...]:
        if self.setup.mode == "practice":
            return pair
        return (pair[0] if player == 0 else None, pair[1] if player == 1 else None)

    def _holding(self, player: int) -> referee.Holding:
        hands = self._open_to(player, self._state.hands)
        return referee.Holding(player, hands, self.setup.extensions[player])

    def __repr__(self) -> str:
        return f"<Consentacle: {self.view(None).summary()}>"


@takes(Options)
def new_game(
    mode: str = PRINTED.mode,
    seed: int | None = None,
    *,
    cards: protocol.Cards | None = None,
    deal: Iterable[Iterable[str]] | None = None,
    extensions: Iterable[Iterable[str]] | None = None,
    desires: bool | Iterable[str | bool | None] | None = False,
    **house_rules: object,
) -> Game:
    """Shuffle each role's deck of `cards` (the house cards by default), or use `deal`.

    `deal`, `extensions` and `desires` are pairs: the human's, then the alien's. A deal lists each
    whole deck, top card first. `desires=True` draws one for each at random. The other keywords
    are house rules.
    """
    if cards is not None and not isinstance(cards, Cards):
        raise SetupError(f"cards must be Consentacle cards from load_cards, not {quoted(cards)}.")
    cards = cards or house_cards()
    mode, trust = checked(Options, {"mode": mode, **house_rules})
    seed = fixed_seed(0 if seed is None and deal is not None else seed)
    if deal is None:
        decks = tuple(shuffled(cards.deck(p), stream(seed, f"deck {p}")) for p in BOTH)
    else:
        decks = tuple(_deck(cards, p, deck) for p, deck in enumerate(_pair(deal, "The deal")))
    redraws = tuple(
        shuffled(deck[:HAND] + deck[2 * HAND :], stream(seed, f"redraw {p}"))
        for p, deck in enumerate(decks)
    )
    picks = ((), ()) if extensions is None else _pair(extensions, "extensions")
    chosen = tuple(_extensions(cards, p, names) for p, names in enumerate(picks))
    drawn = tuple(_desire(cards, p, wish, seed) for p, wish in enumerate(wishes(desires)))
    return Setup(cards, mode, decks, redraws, chosen, drawn, trust).start()


def wishes(desires: object) -> tuple[object, ...]:
    """For each role: a desire's name, True to draw one, or None or False for none."""
    one = native(desires)
    pair = (one, one) if one is None or isinstance(one, int) else _pair(desires, "desires")
    return tuple(bool(wish) if wish in (0, 1) else wish for wish in map(native, pair))


def _pair(value: object, what: str) -> tuple[object, ...]:
    pair = sequence(value, what)
    if len(pair) != 2:
        raise SetupError(f"{what} must be a pair: the human's, then the alien's.")
    return pair


def _known(name: object, what: str, names: Iterable[str]) -> str:
    word = name.strip().lower() if isinstance(name, str) else None
    if word is None or word not in names:
        raise SetupError(f"{quoted(name)} is not {what}. Choose from {listed(names)}.")
    return word


def _deck(cards: Cards, player: int, names: object) -> Names:
    what = f"The {ROLES[player]}'s deck"
    deck = tuple(_known(name, "a card", cards.card) for name in sequence(names, what))
    if len(deck) < HAND:
        raise SetupError(f"{what} has {len(deck)} cards, and a hand needs {HAND}.")
    return deck


def _extensions(cards: Cards, player: int, names: object) -> Names:
    role = ROLES[player]
    offered = [extension.name for extension in cards.extensions if role in extension.roles]
    chosen = tuple(
        _known(name, f"one of the {role}'s extensions", offered)
        for name in sequence(names or (), f"The {role}'s extensions")
    )
    if len(chosen) > MOST_EXTENSIONS:
        raise SetupError(f"The {role} may choose up to three extensions, not {len(chosen)} (C21).")
    if len(set(chosen)) < len(chosen):
        raise SetupError(f"The {role} has only one of each extension, and can't choose it twice.")
    return chosen


def _desire(cards: Cards, player: int, wish: object, seed: int) -> str | None:
    role = ROLES[player]
    offered = [desire.name for desire in cards.desires if desire.role == role]
    if wish is None or wish is False:
        return None
    if not offered:
        raise SetupError(f"These cards have no desires for the {role}.")
    if wish is True:
        return pick(offered, stream(seed, f"desire {player}"))
    return _known(wish, f"one of the {role}'s desires", offered)
