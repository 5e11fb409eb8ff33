"""The controls under a board.

The coach, records and the replay viewer are built on boards, so they plug in here by name and
load on their first click.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import ipywidgets as widgets

if TYPE_CHECKING:
    from tentacles_nb.boards.board import Board

HINT = "tentacles_nb.coach:show_hint"
REVIEW = "tentacles_nb.coach:review_panel"
REPLAY = "tentacles_nb.studio:replay"


class Toolbar(widgets.HBox):  # type: ignore[misc]
    def __init__(self, board: "Board") -> None:
        super().__init__(_dom_classes=["tn-tools"])
        self.board = board
        self._made: dict[str, widgets.Widget] = {}

    def refresh(self) -> None:
        board, match = self.board, self.board.match
        over, tools = match.game.is_over, []
        if over and board.again:
            tools.append(self._button("Play again", self._again, primary=True))
        if over and match.held:
            tools.append(self._button("Review my game", self._review))
        if over:
            tools.append(self._button("Watch the replay", self._replay))
        if not over and match.held:
            tools.append(self._button("Hint", lambda: resolve_name(HINT)(board)))
        if match.allows_undo:
            tools.append(self._button("Undo", self._undo))
        if board.design.uses_memory and not over and match.held:
            tools.append(self._memory())
        self.children = tuple(tools)

    def _button(
        self, label: str, action: Callable[[], None], primary: bool = False
    ) -> widgets.Widget:
        def run(_: object) -> None:
            with self.board.surface.guarded():
                action()

        if label not in self._made:
            button = widgets.Button(description=label, button_style="primary" if primary else "")
            button.on_click(run)
            self._made[label] = button
        return self._made[label]

    def _memory(self) -> widgets.Widget:
        if "memory" not in self._made:
            box = widgets.Checkbox(self.board.remember, description="Remember for me", indent=False)
            box.observe(lambda change: setattr(self.board, "remember", change.new), "value")
            self._made["memory"] = box
        return self._made["memory"]

    def _again(self) -> None:
        self.board.extras.children = ()
        if self.board.again:
            self.board.again()

    def _undo(self) -> None:
        if self.board.match.undo_point() is None:
            self.board.say("You have no move to take back yet.")
        else:
            self.board.match.undo()
            self.board.say("Your last move is taken back, so this now counts as an assisted game.")

    def _review(self) -> None:
        match = self.board.match
        panel = resolve_name(REVIEW)
        self.board.extras.children = [panel(match.game, p, match.names) for p in match.held]

    def _replay(self) -> None:
        match, viewer = self.board.match, self.board.view.player
        replay = resolve_name(REPLAY)(match.game, match.names, viewer, match.assisted)
        self.board.extras.children = [replay]
