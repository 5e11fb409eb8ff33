"""The drawing of the quiz: each question, then the lessons to go back to."""

from itertools import zip_longest

from markupsafe import Markup

from tentacles_nb.boards.board import Board
from tentacles_nb.course.catalogue import exercise_for
from tentacles_nb.course.exercise_page import NEXT, ExercisePage, heading
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.pages import find_page
from tentacles_nb.course.quizzing import Quizzing
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import h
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

    def question(self) -> object:
        return [super().question(), self._dashes()]

    def _dashes(self) -> Markup:
        marks = ["right" if mark else "wrong" for mark in self.marks]
        dashes = [h("i", cls=mark) for mark, _ in zip_longest(marks, self.questions)]
        return h("div", dashes, cls="tn-dashes", role="img", aria_label=self._score() or "No marks")

    def attempt_name(self) -> str:
        return f"question {self.number}"

    def tools(self) -> object:
        label = "Next question" if len(self.marks) < len(self.questions) else "See how you did"
        return [self.verdict and button(label, "next", primary=True)]

    def meanwhile(self, table: Markup) -> Markup:
        return super().meanwhile(table) if self.asking else self.around(table)

    def around(self, table: Markup) -> Markup:
        if self.asking:
            return super().around(table)
        parts = self._result() if self.marks else self._invitation()
        return h("div", self.top(), parts, cls="tn-quiz", data_reveal=f"paper {len(self.marks)}")

    def _invitation(self) -> object:
        return [
            h("div", "How much has stuck?", cls="tn-headline"),
            h("p", "The positions are new every time, and you have one try at each."),
            row(button("Start the quiz", "start", primary=True)),
        ]

    def _result(self) -> object:
        missed = [each for each, right in zip(self.questions, self.marks, strict=True) if not right]
        return [
            h("div", self._score(), cls="tn-headline"),
            self._dashes(),
            h("p", "Have another look at:" if missed else "You know this game. Go and play!"),
            list(dict.fromkeys(map(self._way_back, missed))),
            row(button("Take a new quiz", "start"), NEXT),
        ]

    def _way_back(self, question: Exercise) -> Markup:
        rule = self.spec.rules[question.rules[0]]
        exercise = exercise_for(self.spec.name, rule.id)
        lesson = find_page(f"{self.spec.name}/{exercise.lesson}")
        words = h("b", f"{lesson.title}: {exercise.title}"), h("small", f"{rule.id} {rule.title}")
        return h("a", words, href=exercise.link)
