"""A game being played: its table, with the tools, the log and the end screen round it."""

from markupsafe import Markup

from tentacles_nb.boards.match import Match
from tentacles_nb.boards.pacing import PACE
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.coach.hint_panel import HintPanel
from tentacles_nb.core import browser
from tentacles_nb.files.records import Record
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h, join

SHORT_LOG = 5
KEYS = "Tab and the arrow keys move, and Enter or Space clicks."


class Playing(Presenter):
    assets: tuple[str, ...] = ("coach/coach.css", "studio/play.css", "studio/play.js")
    style = "tn-playing"
    way_back = "Back to the game"

    def __init__(self, match: Match, *, remember: bool = True, pace: float = PACE) -> None:
        super().__init__(match, remember=remember, pace=pace)
        self.hint: HintPanel | None = None
        self._whole_log = False

    def moved(self) -> None:
        if self.hint:
            self.hint.follow()

    def press_hint(self, choice: str = "") -> None:
        self.hint = self.hint or HintPanel(self)
        self.hint.choose(choice) if choice else self.hint.ask()

    def press_undo(self) -> None:
        taken = "Your last move is taken back, so this now counts as an assisted game."
        self.remark_on(taken if self.match.undo() else "You have no move to take back yet.")

    def press_memory(self) -> None:
        self.remember = not self.remember

    def press_log(self) -> None:
        self._whole_log = not self._whole_log

    def press_again(self) -> None:
        self.match.assisted, self.match.first_move = False, 0
        self.match.update(self.match.game.setup.reshuffled().start())

    def press_review(self) -> None:
        from tentacles_nb.coach.review_page import ReviewPage

        match = self.match
        self.surface.open_screen(ReviewPage(match.game, match.held[0], match.names, match.held))

    def press_replay(self) -> None:
        from tentacles_nb.studio.viewer import Replay

        self.surface.open_screen(Replay(self.record(), self.viewer))

    def record(self) -> Record:
        match = self.match
        seats = tuple(seat if isinstance(seat, str) else "bot" for seat in match.seats)
        return Record(match.game, match.names, match.assisted, seats)

    def message(self) -> Markup:
        if not self.view.is_over:
            return super().message()
        return join(self.ending(), self.remark and super().message())

    def tools(self) -> object:
        coached = () if browser.IN_BROWSER else self.match.held
        at_the_end = self.view.is_over and [
            self.may_play_again() and button("Play again", "again", primary=True),
            coached and button("Review our game" if coached[1:] else "Review my game", "review"),
            button("Watch the replay", "replay"),
        ]
        return [
            at_the_end or (coached and button("Hint", "hint")),
            self.match.allows_undo and button("Undo", "undo"),
            h("details", h("summary", "More"), h("div", self.more()), cls="tn-more"),
        ]

    def may_play_again(self) -> bool:
        return True

    def more(self) -> list[object]:
        """What is folded away."""
        remembers = self.design.uses_memory and self.match.held and not self.view.is_over
        memory = remembers and button("Remember for me", "memory", picked=self.remember)
        no_coach = browser.IN_BROWSER and h("p", browser.elsewhere("hints and reviews"))
        return [memory or None, no_coach, h("p", f"{KEYS} {self.design.keys}", cls="tn-muted")]

    def log(self) -> Markup:
        start = 0 if self._whole_log else max(0, self.view.log_size - SHORT_LOG)
        lines = [h("li", line) for line in self.log_lines(reversed(self.view.log_since(start)))]
        return h(
            "div",
            h("ol", lines, aria_label="The game so far, latest first", tabindex=0),
            button("Shorter log" if self._whole_log else "Whole log", "log", "tn-link"),
            self.match.assisted and h("span", "Assisted game"),
            cls="tn-log",
        )

    def beside(self) -> object:
        return [self.hint and self.hint.draw(), self.log()]
