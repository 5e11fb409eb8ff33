"""The Hint button's panel. It is given the view on the screen, and nothing else of the game."""

import asyncio
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from markupsafe import Markup

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.html import classes, h, join
from tentacles_nb.coach import judging, panel
from tentacles_nb.coach.adviser import voice_for
from tentacles_nb.coach.judging import Comparison

SHOWN = 3

_hints: "WeakKeyDictionary[Board, Hint]" = WeakKeyDictionary()


def show_hint(board: Board) -> None:
    """Show the best few moves under the board, and light the best on it, until the next move."""
    if board not in _hints:
        _hints[board] = Hint(board)
    _hints[board].ask()


class Hint:
    def __init__(self, board: Board) -> None:
        self.board, self.voice = board, voice_for(board.view.name)
        self.surface = panel.surface(self.click)
        self.advice: list[Advice] = []
        self.heat: dict[str, Mapping[str, float]] = {}
        self.chosen = ""
        self.asked: tuple[int | None, str] | None = None  # Whose decision, and which.
        self.thinking = False
        board.on_change(self.follow)

    def ask(self) -> None:
        board, view = self.board, self.board.view
        if view.player not in view.to_act:
            board.say("The coach can help when it is your move and your side is showing.")
        elif not self.voice.has_advice(view):
            board.say(self.voice.unjudged(view))
        else:
            self.asked, self.advice = (view.player, view.decision), []
            words = panel.busy_words(view.name, "The coach is thinking.")
            self.show(panel.progress(words), words, waiting=True)
            board.say(words)
            if not self.thinking:
                self.thinking = True
                panel.run(self.think(), board.surface, self.hide)

    async def think(self) -> None:
        try:
            while self.asked and not self.advice:
                view = self.board.view
                advice = await asyncio.to_thread(judging.rank, view)
                heat = {
                    choice: await asyncio.to_thread(judging.heat, view, choice)
                    for choice in self.voice.heat_choices(view)
                }
                if self.asked and view == self.board.view:
                    fit = [a for a in advice if self.voice.may_advise(view, a.move)]
                    self.advice, self.heat = (fit or advice)[:SHOWN], heat
                    self.board.match.assist()
                    self.click("move:0")
        finally:
            self.thinking = False

    def follow(self) -> None:
        """A hint goes with its position, and never stays up for the next person at the screen."""
        view = self.board.view
        if not (self.thinking and self.asked == (view.player, view.decision)):
            self.hide()

    def hide(self) -> None:
        if self.asked:
            self.asked, self.advice, self.heat = None, [], {}
            self.surface.show(Markup())

    def click(self, target: str) -> None:
        kind, _, which = target.partition(":")
        board, moves = self.board, {str(n): advice for n, advice in enumerate(self.advice)}
        if kind == "close":
            self.hide()
            board.mark()
            return
        if kind == "move" and which in moves:
            board.mark([moves[which].move])
            words = f"{self.say(moves[which])}. {moves[which].reason}"
        elif kind == "heat" and which in self.heat:
            board.mark(heat=self.heat[which])
            words = self.voice.heat_title.format(which)
        else:
            return
        self.chosen = target
        board.say(words)
        self.show(self.draw())

    def say(self, advice: Advice) -> str:
        return self.voice.say(advice.move, self.board.view, self.board.match.names)

    def draw(self) -> Markup:
        view, voice = self.board.view, self.voice
        maps = [panel.button(c, f"heat:{c}", on=self.chosen == f"heat:{c}") for c in self.heat]
        return join(
            h("ol", [h("li", self.row(n, advice)) for n, advice in enumerate(self.advice)]),
            maps and h("div", "Map the pearls of an offer now:", maps, cls="tn-row"),
            h(
                "p",
                f"Each figure is the final {voice.measure(view)} that you can expect with steady "
                f"play, going only by what you have seen. {voice.unjudged(view)}",
                cls="tn-muted",
            ),
        )

    def row(self, number: int, advice: Advice) -> Markup:
        gap = Comparison(self.advice[0], advice, self.voice.slack)
        verdict = "about as good" if gap.is_about_as_good else f"{gap.loss:.1f} less"
        on = self.chosen == f"move:{number}"
        return h(
            "button",
            h("span", h("b", self.say(advice)), h("span", advice.reason)),
            h(
                "span",
                h("b", self.voice.value(advice.value, self.board.view)),
                h("small", verdict if number else "the most"),
            ),
            cls=classes("tn-coach-move", picked=on),
            data_click=f"move:{number}",
            aria_pressed=str(on).lower(),
        )

    def show(self, body: Markup, announce: str = "", waiting: bool = False) -> None:
        close = h("button", "Close", cls="tn-link", data_click="close")
        top = h("div", h("b", "Hint"), close, cls="tn-coach-top")
        self.surface.show(panel.card(top, body, label="Hint"), announce=announce, waiting=waiting)
        extras = self.board.extras
        if self.surface not in extras.children:
            extras.children = (self.surface, *extras.children)
