"""One learner at the quiz, with one try at each generated question."""

import json
from contextlib import suppress
from random import Random

from tentacles_nb import games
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
        self.asking = False

    def press_start(self) -> None:
        self._set(self._rng.getrandbits(48), [])

    def restore(self, stored: str) -> None:
        with suppress(ValueError, TypeError):
            seed, marks = json.loads(stored)
            self._set(int(seed), [bool(mark) for mark in marks])

    def _set(self, seed: int, marks: list[bool]) -> None:
        self._seed, self.questions = seed, questions(self.spec.name, Random(seed))
        self.marks = marks[: len(self.questions)]
        self.press_next()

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
        self._keep()

    def _keep(self) -> None:
        self.session.store(json.dumps([self._seed, self.marks]))

    def saved(self) -> dict[str, object]:
        return {"stars": f"{self.spec.name}/quiz"}
