"""The board: a surface with a game on it."""

from collections.abc import Callable, Iterable, Mapping

from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move, View
from tentacles_nb.screens.surface import Surface


class Board(Surface):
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
