"""One learner at the quiz, with one try at each generated question."""

import json
from contextlib import suppress
from random import Random

from tentacles_nb import games
from tentacles_nb.course.effort import Effort
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.questions import make, questions
from tentacles_nb.course.solving import Solving
from tentacles_nb.course.syllabus import syllabus_of


class Quizzing(Solving):
    """A paper follows from its seed, so the browser keeps just that and the marks."""

    def __init__(self, game: str, seed: int | None) -> None:
        spec = games.get(game)
        super().__init__(make(syllabus_of(game).quiz[0], Random(0)))  # For the still picture.
        self.label, self.storage_key = f"<{spec.title} quiz>", f"tentacles-nb.quiz.1.{spec.name}"
        self._rng, self._seed = Random(seed), 0
        self.questions: list[Exercise] = []
        self.marks: list[bool] = []
        self.asking = self.busy = False
        self.effort = Effort(f"{spec.name}/quiz", "Quiz")

    @property
    def paper_stars(self) -> int:
        finished = bool(self.questions) and len(self.marks) == len(self.questions)
        return max(0, 3 - self.marks.count(False)) * finished

    def press_start(self) -> None:
        self._set(self._rng.getrandbits(48), [])

    def restore(self, stored: str) -> None:
        with suppress(ValueError, TypeError):
            seed, marks = json.loads(stored)
            self._set(int(seed), [bool(mark) for mark in marks])

    def _set(self, seed: int, marks: list[bool]) -> None:
        async def lay_paper() -> None:
            try:
                paper = await self.visit.work(questions, self.spec.name, Random(seed))
                self._seed, self.questions, self.marks = seed, paper, marks[: len(paper)]
                self.press_next()
            finally:
                self.busy = False
                self.changed()

        if not self.busy:
            self.busy = True
            self.run(lay_paper(), awaited=True)

    def press_next(self) -> None:
        self.number, self.asking = len(self.marks), len(self.marks) < len(self.questions)
        if self.asking:
            self.exercise, self.struck = self.questions[self.number], set()
        self.restart()
        self._keep()

    def press_answer(self, index: str) -> None:
        if self.verdict:
            return
        right = self.exercise.choices[int(index)].right
        self.struck = set() if right else {int(index)}
        self.show_solution(f"{'Right!' if right else 'Not quite.'} Watch it happen.")
        assert self.verdict
        headline = "Right!" if right else "Not quite. The right answer is ticked."
        self.explain(headline, self.verdict.why, "praise" if right else "refusal")
        self.marks.append(right)
        if len(self.marks) == len(self.questions):
            pairs = zip(self.questions, self.marks, strict=True)
            missed = [self.spec.rules[each.rules[0]] for each, mark in pairs if not mark]
            self.effort.solve(self.paper_stars, *(f"{rule.id} {rule.title}" for rule in missed))
        self._keep()

    def _keep(self) -> None:
        self.session.store(json.dumps([self._seed, self.marks]))
