"""The review on a page: the graph, the moves that cost most, and a table to try each again."""

from base64 import b64encode
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb.boards.asking import Reply
from tentacles_nb.boards.design import Overlay, design_of
from tentacles_nb.boards.match import tidy_names
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of, instruction
from tentacles_nb.coach.graph import graph
from tentacles_nb.coach.mistakes import Mistake, Review
from tentacles_nb.coach.one_move import OneMove
from tentacles_nb.core.protocol import Game, Move, View
from tentacles_nb.screens.controls import button, progress, row
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Frame, Scene, Screen
from tentacles_nb.screens.session import Session, shown

SHORT_LOG = 5
SHORT_NAME = 10  # A picture would cut a longer one.


def review_panel(game: Game, player: int, names: Sequence[str] | None = None) -> Session:
    """A widget that reviews this player's moves, and shows how far it has come."""
    return shown(Session(ReviewPage(game, player, names)))


class ReviewPage(Screen):
    assets = ("boards/board.css", "coach/review.css")
    way_back = "Back to the review"

    def __init__(
        self, game: Game, player: int, names: Sequence[str] | None, people: Sequence[int] = ()
    ) -> None:
        super().__init__()
        self.game, self.people = game, people
        self.review, self.names = Review(game, player), tidy_names(game, names)
        self.view, self.adviser = game.view(player), self.review.adviser
        self.label = f"<Review for {self.names[player]}>"
        self.part: float | None = 0  # None once the work is over.
        self.begun = self.finished = False
        self.answered: dict[int, str] = {}  # By the number of moves made.

    def opened(self) -> None:
        if not self.begun:
            self.begun = True
            self.run(self.work())

    def uncovered(self) -> None:
        """A retry is no game of its own, so a reload still brings back the one that is reviewed."""

    async def work(self) -> None:
        try:
            for step in self.review.steps():
                self.part = step.part_done
                self.changed()
                step.result = await self.visit.work(step.call)
            judging.note_awake(self.game.name)
            self.finished = True
        finally:
            self.part = None
            self.changed()

    def press_player(self, player: str) -> None:
        page = ReviewPage(self.game, int(player), self.names, self.people)
        self.session.open_screen(page, replacing=self)

    def press_hurry(self) -> None:
        self.review.hurried = True

    def press_retry(self, number: str) -> None:
        self.session.open_screen(Retry(self, self.review.mistakes[int(number) - 1]))

    def press_answer(self, number: str) -> None:
        self.press_retry(number)
        self.session.screen.click("answer")

    def draw(self) -> Scene:
        review, title = self.review, f"Review for {self.names[self.review.player]}"
        marks = [mistake.position.moves_made for mistake in review.mistakes]
        measure = self.adviser.measure(self.view)
        picture = graph(review.standings, review.forecasts, marks, measure)
        rows: list[Markup] = []
        if self.part is None:
            words = review.summary if self.finished else "The coach couldn't finish this review."
            rows = [self.row(number, each) for number, each in enumerate(review.mistakes, 1)]
            note = h("p", self.adviser.assumption(self.view), cls="tn-muted")
            body = join(h("p", words, data_reviewed=len(rows)), note)
        else:
            words = judging.busy_words(self.view.name, "The coach is going over your moves.")
            hurry = button("Skip the rest", "hurry", "tn-link")
            body = row(progress(words, self.part or None), not review.hurried and hurry)
        whose = [
            button(self.names[p], f"player:{p}", picked=p == review.player) for p in self.people
        ]
        parts = h("header", h("h2", title), whose[1:] and row(whose)), picture, body
        both = h("div", parts), rows and h("ol", rows)
        card = h("div", both, cls="tn-play tn-review", role="group", aria_label=title)
        return Scene([Frame(card)], words, waiting=self.part is not None)

    def row(self, number: int, mistake: Mistake) -> Markup:
        (game, view, result), move = mistake, mistake.move
        gain = f"{self.adviser.amount(result.loss)} more (± {max(2 * result.error, 0.1):.1f})"
        answered = self.answered.get(game.moves_made)
        return h(
            "li",
            h("h3", h("span", number), self.adviser.moment(view)),
            h("img", src=self._picture(view), alt="The table as you saw it then."),
            h(
                "div",
                h("p", h("b", f"Your move: {instruction(view, move, self.names)}")),
                h("p", result.tried.reason),
                h("p", f"Another move was worth about {gain}.", cls="tn-review-gain"),
                answered and h("p", answered),
            ),
            row(
                button("Try again", f"retry:{number}", primary=not answered),
                button("Show the answer", f"answer:{number}", "tn-link"),
            ),
            cls="tn-coach-lesson",
        )

    def _picture(self, view: View) -> str:
        """As an image, so that its symbols keep apart from the page's."""
        design = design_of(view.name)
        names = [
            "You" if p == view.player else name if len(name) <= SHORT_NAME else f"Player {p + 1}"
            for p, name in enumerate(self.names)
        ]
        drawing = design.picture(view, Overlay(tuple(names), design.no_picks))
        return f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"


class Retry(OneMove):
    def __init__(self, page: ReviewPage, mistake: Mistake) -> None:
        super().__init__(self.match_at(mistake.position, page.review.player, page.names))
        self.best = mistake.comparison.best
        self.answered, self.at = page.answered, mistake.position.moves_made
        self.made, self.is_shown = mistake.move, False
        self._latest: Move | None = None

    def press_answer(self) -> None:
        self._latest, self.is_shown = None, True
        words = f"{self.words(self.best.move)}. {self.best.reason}"
        self.answered.setdefault(self.at, f"The coach's move: {words}")
        self.answer(Reply("The coach's move", words, "hint"), self.best.move)

    def judge(self, move: Move) -> None:
        self._latest = move
        if move != self.best.move and adviser_of(self.spec.name).is_idle(self.view, move):
            words = f"Your try: {self.words(move)}. No offer is richer for it yet."
            self.answer(Reply("That is free.", words))
            return
        self.answer(Reply("One moment.", "The coach is playing that out."))
        self.run(self._play_out(move))

    async def _play_out(self, move: Move) -> None:
        best = self.best.move
        result = await self.visit.work(judging.compare, self.view, best, move)
        if move is not self._latest:
            return
        if not result.is_level:
            loss = adviser_of(self.spec.name).amount(result.loss)
            short = f"In the end that is about {loss} short of the best."
            self.turn_down(move, [best], f"{result.tried.reason} {short}")
            return
        words = f"{self.words(move)}. {result.tried.reason}"
        if move != best:
            words += f" That is too close to call against the coach's move: {self.words(best)}."
        self.answered.setdefault(self.at, f"✓ You found it: {self.words(move)}.")
        self.answer(Reply("Yes!", words, "praise"), move)

    def attempt_name(self) -> str:
        return "retry"

    def question(self) -> object:
        moment = adviser_of(self.spec.name).moment(self.view)
        better = f"Better: {self.words(self.best.move)}."
        task = f"Your move here was: {self.words(self.made)}. "
        task += better if self.is_shown else "Can you find a better one?"
        return [h("div", h("b", moment), cls="tn-heading"), h("div", task)]

    def tools(self) -> object:
        return not self.is_shown and button("Show the answer", "answer")

    def beside(self) -> object:
        lines = self.log_lines(reversed(self.view.log[-SHORT_LOG:]))
        return h("div", h("ol", [h("li", line) for line in lines]), cls="tn-log")
