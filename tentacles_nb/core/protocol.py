"""What every game, view and bot offers. Shared code relies on this and nothing more."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

Keywords = Mapping[str, Any]  # For a game's `new_game`, which checks them itself.


class Cards(Protocol):
    """A set of cards for one game."""

    @property
    def game(self) -> str: ...

    @property
    def name(self) -> str: ...

    def to_data(self) -> Mapping[str, object]: ...

    def __hash__(self) -> int: ...


class Move(Protocol):
    """`str(move)` is its notation."""

    @property
    def kind(self) -> str: ...


class Event(Protocol):
    """One thing that a player witnessed."""

    @property
    def at(self) -> int:
        """How many moves had been made, the one that caused this included."""

    @property
    def kind(self) -> str: ...

    @property
    def rule(self) -> str:
        """The id of the rule at work."""

    @property
    def player(self) -> int | None: ...


class View(Protocol):
    """All that one player knows, and no reference to anything else."""

    name: ClassVar[str]

    @property
    def player(self) -> int | None:
        """None for a spectator."""

    @property
    def players(self) -> int: ...

    @property
    def options(self) -> NamedTuple:
        """The values of the options that the game declares."""

    @property
    def to_act(self) -> tuple[int, ...]: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def decision(self) -> str:
        """Names the decision before this player. It never comes back once they have answered,
        and another player's answer to the same question doesn't change it."""

    @property
    def log(self) -> tuple[Event, ...]: ...

    @property
    def log_size(self) -> int: ...

    def log_since(self, start: int) -> tuple[Event, ...]:
        """`log[start:]`, without building the rest."""

    def tell(self, event: Event, names: Sequence[str] | None = None) -> str:
        """An event of the log, in words."""

    def tell_move(self, move: Move | str, names: Sequence[str] | None = None) -> str:
        """A move that this player might make, as an instruction: "peek at a1 and b1 with red"."""

    def legal_moves(self) -> tuple[Move, ...]: ...

    def check(self, move: Move | str) -> Move:
        """The move, read if it is text; raises what `play` would."""

    def to_dict(self) -> Mapping[str, object]: ...


class Setup(Protocol):
    """The options, the cards and every shuffle's result: with the moves, the whole game."""

    def start(self) -> "Game": ...

    def reshuffled(self) -> "Setup":
        """The same options and cards, with fresh shuffles."""


class Game(Protocol):
    """An immutable position, with the way to it."""

    name: ClassVar[str]

    @property
    def setup(self) -> Setup: ...

    @property
    def players(self) -> int: ...

    @property
    def options(self) -> NamedTuple:
        """The values of the options that the game declares."""

    @property
    def to_act(self) -> tuple[int, ...]: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def outcome(self) -> object: ...

    @property
    def history(self) -> tuple[tuple[int, Move], ...]: ...

    @property
    def moves_made(self) -> int: ...

    def legal_moves(self, player: int) -> tuple[Move, ...]: ...

    def play(self, player: int, move: Move | str) -> Self: ...

    def view(self, player: int | None) -> View: ...

    def __hash__(self) -> int: ...


class Bot(Protocol):
    def choose(self, view: Any) -> Move | str:
        """A legal move, or its text, for the player whose view this is.

        Each bot takes its own game's views, which a list of seats for any game can't spell.
        """


G = TypeVar("G", bound=Game)


def play_all(game: G, moves: Iterable[tuple[int, Move | str]]) -> G:
    for player, move in moves:
        game = game.play(player, move)
    return game


def rewind(game: Game, moves: int) -> Game:
    """The same game after its first `moves` moves."""
    return play_all(game.setup.start(), game.history[:moves])
