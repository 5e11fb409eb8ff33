"""A match whose game lives at a table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tentacles_nb.boards.design import design_for
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.protocol import Game, rewind
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.table import WATCH, Seat, Table


class _Answered(Exception):
    """A double click, a stale tab, or another screen's copy of the bot came second."""


def stored_seats(match: Match) -> list[Seat]:
    """The seats of a match whose bots all go by name, as a table keeps them."""
    return [
        Seat(name, None if seat == HUMAN else str(seat))
        for name, seat in zip(match.names, match.seats, strict=True)
    ]


class StoredMatch(Match):
    def __init__(self, table: Table) -> None:
        watching = table.role == WATCH
        seats = [seat.bot or HUMAN for seat in table.seats]
        # Every player's screen runs the bots, so none depends on another being open.
        super().__init__(table.game, None if watching else seats, [s.name for s in table.seats])
        self.table, self.seats, self.held = table, tuple(seats), table.held
        self.shared, self.assisted = table.shared or watching, table.assisted
        self.first_move = 0

    def play(self, player: int, move: Any, decision: str | None = None) -> None:
        always_counts = str(move) in design_for(self.game.name).anytime

        def step(game: Game) -> Game:
            passed = decision not in (None, game.view(player).decision)
            if passed and (game.is_over or not always_counts):
                raise _Answered
            return game.play(player, move)

        with self._following(), suppress(_Answered):
            self.table.play(player, step)

    # These two aren't worth an error: the next move will say why nothing can be stored.

    def assist(self) -> None:
        super().assist()
        with suppress(TableError):
            self.table.assist()

    def note_memory(self, remember: bool) -> None:
        with suppress(TableError):
            self.table.remember = remember

    def undo(self) -> None:
        seen, point = self.game, self.undo_point()

        def step(game: Game) -> Game:
            if point is None or game is not seen:
                raise _Answered
            return rewind(game, point)

        with suppress(_Answered):
            self.rewrite(step, assisted=True)

    def rewrite(self, change: Callable[[Game], Game], *, assisted: bool = False) -> None:
        with self._following():
            self.table.rewrite(change, assisted=assisted)

    def refresh(self) -> None:
        """Show what other screens have done."""
        with self._following():
            self.table.refresh()

    @contextmanager
    def _following(self) -> Iterator[None]:
        """Even a refused move may have found that the table moved on."""
        try:
            yield
        finally:
            self.assisted = self.table.assisted
            # A screen that has lost its seats is about to be replaced, and is shown no more.
            if self.table.game is not self.game and self.held == self.table.held:
                self.update(self.table.game)
