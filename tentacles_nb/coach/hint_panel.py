"""The Hint button's panel. It is given the view on the screen, and nothing else of the game."""

from collections.abc import Mapping

from markupsafe import Markup

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of, instruction
from tentacles_nb.coach.hints import Hint, hint
from tentacles_nb.core.protocol import View
from tentacles_nb.screens.controls import button, progress, row
from tentacles_nb.screens.html import h, join

SHOWN = 3


def _think(view: View) -> tuple[list[Advice], dict[str, Mapping[str, float]]]:
    fast, choices = fast_of(view.name), adviser_of(view.name).heat_choices(view)
    return list(hint(view)), {choice: fast.heat(view, choice) for choice in choices}


class HintPanel:
    def __init__(self, board: Presenter) -> None:
        self.board, self.adviser = board, adviser_of(board.spec.name)
        self.advice: Hint | None = None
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
                advice, heat = await self.board.visit.work(_think, view)
                judging.note_awake(view.name)
                if self.asked and view == self.board.view:
                    # A move that is level with the best comes before one that is surely worse.
                    shown = sorted(advice, key=lambda each: not each.level)[:SHOWN]
                    self.advice, self.heat = Hint(view, shown), heat
                    with self.board.session.one_scene():
                        self.board.match.assist()
                        self.choose("0")
        finally:
            self.thinking = False
            if not self.advice:
                self.choose("close")

    def follow(self) -> None:
        """A hint goes with its position, and never stays up for the next person at the screen."""
        if self.asked != self.board.stamp():
            self.asked, self.advice, self.heat = "", None, {}

    def choose(self, choice: str) -> None:
        """Point out a move, by its number, or else draw a map."""
        board, self.chosen = self.board, choice
        if choice in self.heat:
            board.mark(heat=self.heat[choice])
            board.remark_on(self.adviser.heat_title.format(choice), "hint")
        elif self.advice and choice.isdecimal():
            advice, view = self.advice[int(choice)], board.view
            # Where the choice is the player's own, that is said first, and no button is ringed.
            yours = self.adviser.unjudged(view)
            board.mark([] if yours else [advice.move])
            opening = yours or f"Hint {int(choice) + 1} of {len(self.advice)}:"
            board.remark_on(f"{opening} {self.words(advice)}. {advice.reason}", "hint")
        else:
            self.asked, self.advice, self.heat, board.remark = "", None, {}, None
            board.mark()

    def words(self, advice: Advice) -> str:
        return instruction(self.board.view, advice.move, self.board.match.names)

    def draw(self) -> Markup:
        if not self.asked:
            return Markup()
        top = h("div", h("b", "Hint"), button("Close", "hint:close", "tn-link"), cls="tn-coach-top")
        body = self._body(self.advice) if self.advice else progress("The coach is thinking.")
        return h("div", top, body, cls="tn-panel tn-coach tn-hint", role="group", aria_label="Hint")

    def _body(self, advice: Hint) -> Markup:
        maps = [
            button(
                c.title(),
                f"hint:{c}",
                picked=self.chosen == c,
                aria_label=f"Map {c}",
            )
            for c in self.heat
        ]
        return join(
            h("p", advice.note, cls="tn-muted"),
            h("ol", [h("li", self._move(advice, number)) for number in range(len(advice))]),
            maps and row(h("span", "Map the pearls of an offer now:"), maps),
        )

    def _move(self, advice: Hint, number: int) -> Markup:
        each = advice[number]
        value = self.adviser.value(each.value, advice.view)
        parts = [
            h("span", h("b", self.words(each)), h("span", each.reason)),
            h("span", h("b", value), h("small", advice.verdict(each))),
        ]
        return button(parts, f"hint:{number}", "tn-coach-move", picked=self.chosen == str(number))
