"""Setting up a game, and the game as a value."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from tentacles_nb.core import protocol
from tentacles_nb.core.base import BaseGame
from tentacles_nb.core.checks import seat, sequence
from tentacles_nb.core.errors import CardError, SetupError
from tentacles_nb.core.options import checked, takes
from tentacles_nb.core.shuffle import fixed_seed, shuffled, stream
from tentacles_nb.core.trail import Trail
from tentacles_nb.core.words import counted, quoted
from tentacles_nb.reef import referee
from tentacles_nb.reef.cards import Cards, Critter, house_cards, read_critter
from tentacles_nb.reef.moves import Move, read_move
from tentacles_nb.reef.opening import Opening
from tentacles_nb.reef.options import PRINTED, Options
from tentacles_nb.reef.state import State, first_state, next_state
from tentacles_nb.reef.view import View


class Setup(NamedTuple):
    options: Options
    deal: tuple[Critter, ...]
    opening: Opening | None = None  # For a game that begins from a given position.

    def start(self) -> "Game":
        state = first_state(self.options, self.deal, self.opening)
        return Game(Trail(), self, state, tuple(sorted(self.deal)))

    def reshuffled(self) -> "Setup":
        """A position keeps all that player 0 knows of it."""
        options, deal, opening = self
        kept = opening.known_to(0, options, len(deal)) if opening else set()
        loose = (critter for place, critter in enumerate(deal) if place not in kept)
        rest = iter(shuffled(loose, stream(fixed_seed(None), "reef")))
        return self._replace(deal=tuple(c if p in kept else next(rest) for p, c in enumerate(deal)))


@dataclass(frozen=True, slots=True, repr=False)
class Game(BaseGame[Move]):
    """A game of Reef Friends, secrets and all. Show players a `view` of it."""

    name: ClassVar[str] = "reef"
    setup: Setup
    _state: State = field(compare=False)
    _deck: tuple[Critter, ...] = field(compare=False)

    @property
    def players(self) -> int:
        return self.setup.options.players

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
        return self._state.public.pearls

    @property
    def outcome(self) -> tuple[int, ...] | None:
        """The winners (R23), or None until the game is over."""
        return self._state.public.winners

    def legal_moves(self, player: int) -> tuple[Move, ...]:
        player = seat(player, self.players)
        return referee.legal_moves(self._state.public, player, self._state.hands[player])

    def play(self, player: int, move: protocol.Move | str) -> "Game":
        """The game after this move. Raises IllegalMove or UnreadableMove."""
        player, move, state = seat(player, self.players), read_move(move), self._state
        referee.check(state.public, player, state.hands[player], move)
        moves = self._moves.plus((player, move))
        return Game(moves, self.setup, next_state(state, move, len(moves)), self._deck)

    def view(self, player: int | None) -> View:
        """What this player knows; for None, what a spectator does."""
        state, moves, given = self._state, self.moves_made, (self._deck, self.setup.opening)
        if player is None:
            return View(None, state.logs[-1], state.public, (), state.public.faces, moves, *given)
        player = seat(player, self.players)
        known = tuple(
            critter if face or seen >> player & 1 else None
            for critter, face, seen in zip(state.reef, state.public.faces, state.seen, strict=True)
        )
        hand = state.hands[player]
        return View(player, state.logs[player], state.public, hand, known, moves, *given)

    def __repr__(self) -> str:
        return f"<Reef Friends: {self.view(None).summary()}>"


@takes(Options)
def new_game(
    players: int = PRINTED.players,
    cols: int = PRINTED.cols,
    rows: int = PRINTED.rows,
    seed: int | None = None,
    *,
    cards: protocol.Cards | None = None,
    deal: Iterable[Critter | str] | None = None,
    **house_rules: object,
) -> Game:
    """Shuffle `cards` (the house deck by default) and deal, or lay out `deal` as it is.

    A deal is the game's whole deck: each player's hand in turn, the spots in reading order, then
    the drifters. The other keywords are house rules.
    """
    options = checked(Options, {"players": players, "cols": cols, "rows": rows, **house_rules})
    rng = stream(fixed_seed(seed), "reef")
    critters = deck_of(cards)
    if deal is None:
        deck = shuffled(critters, rng)
    else:
        try:
            deck = tuple(read_critter(critter) for critter in sequence(deal, "The deal"))
        except CardError as error:
            raise SetupError(f"In the deal, {error}") from None
    needed = options.hand_size * options.players + options.cols * options.rows
    if len(deck) < needed:
        raise SetupError(
            f"The deck can't fill this reef: {counted(options.players, 'hand')} and {cols} by "
            f"{rows} spots need {needed} critters, and the deck has {len(deck)}."
        )
    return Setup(options, deck).start()


def deck_of(cards: protocol.Cards | None) -> tuple[Critter, ...]:
    if cards is not None and not isinstance(cards, Cards):
        raise SetupError(f"cards must be Reef Friends cards from load_cards, not {quoted(cards)}.")
    return (cards or house_cards()).critters
