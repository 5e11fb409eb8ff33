"""The board: a session with a game on it."""

from collections.abc import Callable, Iterable, Mapping

from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move, View
from tentacles_nb.screens.session import Session


class Board(Session):
    @property
    def presenter(self) -> Presenter:
        for screen in self.screens:
            if isinstance(screen, Presenter):
                return screen
        raise SetupError("No game has been started here yet.")

    @property
    def game(self) -> Game:
        return self.presenter.match.game

    @property
    def view(self) -> View:
        """The view on the screen: a spectator's while the curtain is down."""
        return self.presenter.view

    def on_change(self, listener: Callable[[], None]) -> None:
        """Call this after each change of the game, or of whose view is shown."""
        self.presenter.listeners.append(listener)

    def mark(
        self, moves: Iterable[Move | str] = (), *, heat: Mapping[str, float] | None = None
    ) -> None:
        """Point at what makes these moves, and label and shade spots, until the next move."""
        self.presenter.mark([moves] if isinstance(moves, str) else moves, heat or {})

    def shade(self, heat: Callable[[View], Mapping[str, float]]) -> None:
        """Label and shade spots with `heat(view)`, whenever it is the viewer's move."""
        board = self.presenter

        async def work_out(view: View) -> None:
            spots = await board.visit.work(heat, view)
            if view is board.view:
                board.mark(heat=spots)

        def ask() -> None:
            if board.view.player not in board.view.to_act:
                return
            if board.visit.shows_widgets:  # At once, so that a saved notebook's picture has it.
                board.mark(heat=heat(board.view))
            else:
                board.run(work_out(board.view))

        self.on_change(ask)
        ask()
