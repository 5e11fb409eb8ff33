"""The drawing of the quiz: each question, then the lessons to go back to."""

from markupsafe import Markup

from tentacles_nb.boards.board import Board
from tentacles_nb.course.catalogue import exercise_for
from tentacles_nb.course.exercise_page import NEXT, ExercisePage, heading
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.pages import find_page
from tentacles_nb.course.quizzing import Quizzing
from tentacles_nb.screens.controls import button, rule_tag
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.session import shown


def quiz(game: str, seed: int | None = None) -> Board:
    """A quiz on positions that are generated afresh, or from a seed."""
    return shown(Board(QuizPage(game, seed)))


class QuizPage(Quizzing, ExercisePage):
    def _score(self) -> str:
        return f"You got {sum(self.marks)} of {len(self.marks)} right." if self.marks else ""

    def spoken(self) -> str:
        if not self.asking:
            return self._score()
        return super().spoken() if self.verdict else self.exercise.task

    def top(self) -> Markup:
        aside = f"Question {self.number + 1} of {len(self.questions)}" if self.asking else ""
        return heading("Quiz", f"{self.spec.name}/quiz", 0, aside)

    def tools(self) -> object:
        label = "Next question" if len(self.marks) < len(self.questions) else "See how you did"
        return [self.verdict and button(label, "next", primary=True)]

    def around(self, table: Markup) -> Markup:
        if self.asking:
            return super().around(table)
        top = h("div", h("div", self.top(), cls="tn-task"), cls="tn-above")
        return h("div", h("div", top, self._between(), cls="tn-main"), cls="tn-play tn-exercise")

    def _between(self) -> Markup:
        if not self.marks:
            words = "The positions are new every time, and you have one try at each."
            start = button("Start the quiz", "start", primary=True)
            return h("div", h("p", words), start, cls="tn-panel")
        missed = [each for each, right in zip(self.questions, self.marks, strict=True) if not right]
        return h(
            "div",
            h("div", self._score(), cls="tn-headline"),
            h("p", "Have another look at:" if missed else "You know this game. Go and play!"),
            [h("p", self._way_back(question)) for question in missed],
            h("div", NEXT, button("Take a new quiz", "start"), cls="tn-tools"),
            cls="tn-panel",
        )

    def _way_back(self, question: Exercise) -> Markup:
        rule = self.spec.rules[question.rules[0]]
        exercise = exercise_for(self.spec.name, rule.id)
        lesson = find_page(f"{self.spec.name}/{exercise.lesson}")
        return join(h("a", f"{lesson.title}: {exercise.title}", href=exercise.link), rule_tag(rule))
