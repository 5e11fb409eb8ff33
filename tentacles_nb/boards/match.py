"""A game and who plays it. It holds the secrets, so it is a plain object and never a widget."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tentacles_nb.boards.design import default_names
from tentacles_nb.bots.own import seated
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot, Game, rewind
from tentacles_nb.core.shuffle import fixed_seed
from tentacles_nb.core.words import counted, quoted

HUMAN = "human"
LONGEST_NAME = 30
Seat = str | Bot | Callable[[Any], Any]


class Match:
    """Subclasses store the game or judge its moves, by overriding `play`."""

    shared = False  # True if other screens hold seats, so that the record must stay closed.

    def __init__(
        self,
        game: Game,
        seats: Iterable[Seat] | None = None,
        names: Iterable[str] | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        if not hasattr(game, "moves_made") or not hasattr(game, "play"):
            raise SetupError(f"A board needs a game from new_game, not {quoted(game)}.")
        self.game = game
        self.seats = _one_each(game, [HUMAN] * game.players if seats is None else seats, "seats")
        self.names = _names(game, names)
        self.bots = {
            player: seated(game.name, seat, None if seed is None else fixed_seed(seed) + player)
            for player, seat in enumerate(self.seats)
            if seat != HUMAN
        }
        # The seats that this screen plays. With none, it shows a spectator's view.
        self.held = tuple(player for player in range(game.players) if player not in self.bots)
        self.assisted = False
        self.listeners: list[Callable[[], None]] = []
        self.first_move = game.moves_made  # Undo goes no further back.

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(
            "" if seat == HUMAN else f"{seat} bot" if isinstance(seat, str) else "bot"
            for seat in self.seats
        )

    def play(self, player: int, move: Any, decision: str | None = None) -> None:
        """Make a move, unless the `decision` that it answers has passed. May raise a GameError."""
        if decision is None or decision == self.game.view(player).decision:
            self.update(self.game.play(player, move))

    def update(self, game: Game) -> None:
        """Take this as the game from now on, and tell the boards."""
        self.game = game
        for listener in list(self.listeners):
            listener()

    def assist(self) -> None:
        self.assisted = True

    def note_memory(self, remember: bool) -> None:
        """The board's "remember for me" has changed. A stored match keeps it."""

    @property
    def allows_undo(self) -> bool:
        """Between people an undo would hand back what it revealed, so only one may be playing."""
        return not self.shared and self.seats.count(HUMAN) == 1 and len(self.held) == 1

    def undo_point(self) -> int | None:
        """How many moves were made before the person's latest one."""
        if not self.allows_undo:
            return None
        history = self.game.history
        moves = range(len(history) - 1, self.first_move - 1, -1)
        return next((index for index in moves if history[index][0] in self.held), None)

    def undo(self) -> None:
        point = self.undo_point()
        if point is not None:
            self.assisted = True
            self.update(rewind(self.game, point))


def _one_each(game: Game, items: object, what: str) -> tuple[Any, ...]:
    given = sequence(items, what)
    if len(given) != game.players:
        players = counted(game.players, "player")
        raise SetupError(f"The game has {players}, but the list of {what} has {len(given)}.")
    return given


def _names(game: Game, names: Iterable[str] | None) -> tuple[str, ...]:
    usual: Sequence[str] = default_names(game.view(None))
    given = usual if names is None else _one_each(game, names, "names")
    spaced = (" ".join(str(name or "").split()) for name in given)
    # SVG can't hold control characters, even escaped.
    tidy = ("".join(c for c in name if c >= " ")[:LONGEST_NAME] for name in spaced)
    return tuple(name or fallback for name, fallback in zip(tidy, usual, strict=True))
