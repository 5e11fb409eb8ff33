"""The review on a page: the graph, the moves that cost most, and a board to try each again."""

import asyncio
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import classes, h, join
from tentacles_nb.boards.match import Match
from tentacles_nb.coach import judging, panel
from tentacles_nb.coach.challenge import Challenge
from tentacles_nb.coach.graph import graph
from tentacles_nb.coach.review import Lesson, Review
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.words import counted


def review_panel(game: Game, player: int, names: Sequence[str] | None = None) -> "ReviewPanel":
    """A widget that reviews this player's moves. It sets to work at once, and shows how far."""
    return ReviewPanel(game, player, names)


class ReviewPanel(widgets.VBox):  # type: ignore[misc]
    def __init__(self, game: Game, player: int, names: Sequence[str] | None) -> None:
        self.names = Match(game, names=names).names
        self.review = Review(game, player)
        self.view, self.voice = game.view(player), self.review.voice
        self.part: float | None = 0  # None once the work is over.
        self.failed = False
        self.retry: Challenge | None = None
        self.lesson: Lesson | None = None
        self.answered: dict[int, str] = {}  # By the number of moves made.
        self._tries = 0
        self.surface = panel.surface(self.click)
        super().__init__([self.surface], _dom_classes=["tn-board"])
        self.draw()
        panel.run(self.work(), self.surface, self.fail)

    async def work(self) -> None:
        steps = self.review.steps()
        while self.part is not None and self.comm:  # A closed widget has no comm.
            self.part = await asyncio.to_thread(next, steps, None)
            self.draw()

    def fail(self) -> None:
        self.part, self.failed = None, True
        self.draw()

    def close(self) -> None:
        if getattr(self, "retry", None):
            self.children[-1].close()
        super().close()

    def click(self, target: str) -> None:
        kind, _, number = target.partition(":")
        lessons = {str(n): lesson for n, lesson in enumerate(self.review.lessons, 1)}
        if kind == "hurry":
            self.review.hurried = True
        elif number in lessons:
            retry = self.set_up(lessons[number])
            if kind == "answer":
                best = lessons[number].comparison.best
                words = f"The coach's move: {retry.words(best.move)}. {best.reason}"
                self.answered[retry.game.moves_made] = words
                retry.point_at(best.move, words)
        self.draw()

    def set_up(self, lesson: Lesson) -> Challenge:
        self._tries += 1
        if self.retry is None or lesson is not self.lesson:
            earlier, self.lesson = self.retry, lesson
            game, player = lesson.decision.game, self.review.player
            self.retry = Challenge(game, player, self.judge, self.names, log=True)
            self.children = (self.surface, self.retry.board)
            if earlier:
                earlier.board.close()
        self.retry.board.surface.reveal()
        played = self.retry.words(lesson.decision.move)
        self.retry.board.mark()
        self.retry.board.say(f"Your move here was: {played}. Can you find one that does more?")
        return self.retry

    def judge(self, move: Any) -> None:
        assert self.retry and self.lesson
        retry, lesson = self.retry, self.lesson
        self._tries += 1
        attempt, best = self._tries, lesson.comparison.best

        async def work() -> None:
            result = await asyncio.to_thread(judging.compare, retry.view, best.move, move)
            if attempt != self._tries:
                return
            if not result.is_about_as_good:
                less = self.voice.amount(result.loss)
                retry.board.say(f"{retry.words(move)}: about {less} short of the best. Try again.")
                return
            words = f"Yes! {retry.words(move)}. {result.tried.reason}"
            if move != best.move:
                words += f" That is about as good as the coach's move: {retry.words(best.move)}."
            retry.point_at(move, words, "praise")
            self.answered[retry.game.moves_made] = f"✓ You found it: {retry.words(move)}."
            self.draw()

        retry.board.say("The coach is playing that out.")
        panel.run(work(), retry.board.surface, lambda: retry.board.say("Please try that again."))

    def draw(self) -> None:
        review, title = self.review, f"Review for {self.names[self.review.player]}"
        marks = [lesson.decision.game.moves_made for lesson in review.lessons]
        measure = self.voice.measure(self.view)
        # The work goes on in a thread, so the forecasts are copied before they are drawn.
        picture = graph(review.standings, dict(review.forecasts), marks, measure)
        if self.part is None:
            words = self.verdict()
            rows = [self.row(number, lesson) for number, lesson in enumerate(review.lessons, 1)]
            body = join(h("p", words, data_reviewed=len(rows)), rows and h("ol", rows))
        else:
            words = panel.busy_words(self.view.name, "The coach is going over your moves.")
            hurry = h("button", "Skip the rest", cls="tn-link", data_click="hurry")
            body = join(panel.progress(words, self.part or None), not review.hurried and hurry)
        self.surface.show(
            panel.card(h("b", title), picture, body, label=title),
            announce=words,
            waiting=self.part is not None,
        )

    def verdict(self) -> str:
        looked, found = len(self.review.forecasts), len(self.review.lessons)
        if self.failed:
            return "The coach couldn't finish this review."
        if not looked:
            return "There is no move here for the coach to look at."
        seen = f"The coach looked at {counted(looked, 'move')}, knowing only what you knew then."
        if not found:
            return f"{seen} It found none that it could clearly better."
        return f"{seen} {'These had' if found > 1 else 'This had'} the most to gain."

    def row(self, number: int, lesson: Lesson) -> Markup:
        (game, view, move), result = lesson
        gain = f"{self.voice.amount(result.loss)} more (± {max(2 * result.error, 0.1):.1f})"
        return h(
            "li",
            h("span", number, cls="tn-coach-number"),
            h(
                "div",
                h("b", f"{self.voice.moment(view)}: {self.voice.say(move, view, self.names)}"),
                h("div", f"Another move was worth about {gain}."),
                h("div", self.answered.get(game.moves_made)),
            ),
            h(
                "div",
                panel.button("Try again", f"retry:{number}", primary=True),
                panel.button("Show the answer", f"answer:{number}"),
                cls="tn-row",
            ),
            cls=classes("tn-coach-lesson", picked=lesson is self.lesson),
        )

    def __repr__(self) -> str:
        return f"<{games.title(self.view.name)} review>"
