"""The Hint button's panel. It is given the view on the screen, and nothing else of the game."""

import asyncio
from collections.abc import Mapping

from markupsafe import Markup

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.boards.controls import button, progress, row
from tentacles_nb.boards.html import h, join
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import instruction
from tentacles_nb.coach.judging import Comparison

SHOWN = 3


class HintPanel:
    def __init__(self, board: Presenter) -> None:
        self.board, self.adviser = board, board.spec.coach
        self.advice: list[Advice] = []
        self.heat: dict[str, Mapping[str, float]] = {}
        self.chosen = ""
        self.asked = ""  # The board's stamp when it was asked.
        self.thinking = False

    def ask(self) -> None:
        board, view = self.board, self.board.view
        if view.player not in view.to_act:
            board.remark_on("The coach can help when it is your move and your side is showing.")
        elif not self.adviser.has_advice(view):
            board.remark_on(self.adviser.unjudged(view))
        elif self.advice:
            self.choose("0")
        else:
            self.asked = board.stamp()
            board.remark_on(judging.busy_words(view.name, "The coach is thinking."))
            if not self.thinking:
                self.thinking = True
                board.run(self.think())

    async def think(self) -> None:
        try:
            while self.asked and not self.advice:
                view = self.board.view
                advice = await asyncio.to_thread(judging.rank, view)
                heat = {
                    choice: await asyncio.to_thread(self.board.spec.fast.heat, view, choice)
                    for choice in self.adviser.heat_choices(view)
                }
                if self.asked and view == self.board.view:
                    fit = [a for a in advice if self.adviser.may_advise(view, a.move)]
                    self.advice, self.heat = (fit or advice)[:SHOWN], heat
                    self.board.match.assist()
                    self.choose("0")
        finally:
            self.thinking = False
            if not self.advice:
                self.choose("close")

    def follow(self) -> None:
        """A hint goes with its position, and never stays up for the next person at the screen."""
        if not (self.thinking and self.asked == self.board.stamp()):
            self.asked, self.advice, self.heat = "", [], {}

    def choose(self, choice: str) -> None:
        """Point out a move, by its number, or else draw a map."""
        board, self.chosen = self.board, choice
        if choice in self.heat:
            board.mark(heat=self.heat[choice])
            board.remark_on(self.adviser.heat_title.format(choice))
        elif choice.isdecimal():
            advice = self.advice[int(choice)]
            board.mark([advice.move])
            value = self.adviser.value(advice.value, board.view)
            board.remark_on(f"{self.words(advice)} ({value}). {advice.reason}")
        else:
            self.asked, self.advice, self.heat, board.remark = "", [], {}, None
            board.mark()

    def words(self, advice: Advice) -> str:
        return instruction(self.board.view, advice.move, self.board.match.names)

    def draw(self) -> Markup:
        if not self.asked:
            return Markup()
        top = h("div", h("b", "Hint"), button("Close", "hint:close", "tn-link"), cls="tn-coach-top")
        body = self._body() if self.advice else progress("The coach is thinking.")
        return h("div", top, body, cls="tn-panel tn-coach tn-hint", role="group", aria_label="Hint")

    def _body(self) -> Markup:
        view, adviser = self.board.view, self.adviser
        maps = [
            button(
                [h("b", c[0].upper()), h("span", c[1:])],
                f"hint:{c}",
                picked=self.chosen == c,
                aria_label=f"Map {c}",
            )
            for c in self.heat
        ]
        return join(
            h("ol", [h("li", self._move(n, advice)) for n, advice in enumerate(self.advice)]),
            maps and row(h("span", "Map the pearls of an offer now:"), maps),
            h(
                "p",
                f"Each figure is the final {adviser.measure(view)} that you can expect with steady "
                f"play, going only by what you have seen. {adviser.unjudged(view)}",
                cls="tn-muted",
            ),
        )

    def _move(self, number: int, advice: Advice) -> Markup:
        gap = Comparison(self.advice[0], advice, self.adviser.slack)
        verdict = "about as good" if gap.is_about_as_good else f"{gap.loss:.1f} less"
        value = self.adviser.value(advice.value, self.board.view)
        parts = [
            h("i", number + 1, aria_hidden=True),
            h("span", h("b", self.words(advice)), h("span", advice.reason)),
            h("span", h("b", value), h("small", verdict if number else "the most")),
        ]
        return button(parts, f"hint:{number}", "tn-coach-move", picked=self.chosen == str(number))
