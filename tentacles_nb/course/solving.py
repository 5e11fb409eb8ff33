"""One learner at one exercise: their tries, the help that they take, and the verdict."""

import asyncio

from tentacles_nb.boards.bar import Remark
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.core.words import counted
from tentacles_nb.course.attempt import Attempt, Verdict
from tentacles_nb.course.effort import Effort, clock
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.prose import Prose
from tentacles_nb.course.reach import BUDGET, OWN_BUDGET, way_on
from tentacles_nb.course.script import Explanation
from tentacles_nb.screens.html import join
from tentacles_nb.screens.screen import Fields, Scene

BEAT = 1.1  # Seconds between moves that play themselves.
HINTS = 3
TONES = {"solved": "praise", "missed": "refusal"}


class Solving(Presenter):
    """exercise_page.py draws it."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.effort = exercise, Effort(exercise.id, exercise.title)
        self.hints = 0
        self.seen_solution = False
        self.struck: set[int] = set()  # Answers that are known to be wrong.
        self.tries = 0
        self._one_search = asyncio.Lock()
        super().__init__(Attempt(exercise).match)
        self.label = repr(exercise)
        self.restart()

    @property
    def stars(self) -> int:
        """3 for par without help, 1 after seeing the solution, else 2. Retries are free."""
        if not self.verdict or self.verdict.kind != "solved":
            return 0
        return min(self.effort.most, 3 - self.over_par)

    @property
    def over_par(self) -> bool:
        return self.exercise.count(self.match.game) > self.exercise.par

    def restart(self) -> None:
        self._attempt = Attempt(self.exercise, lambda: self.hold(BEAT), self._end_try, self._doubt)
        self._is_too_wide = False  # Whether a full search has already failed to settle this try.
        self.lay(self._attempt.match)
        exercise = self.exercise
        self.notice = "Choose an answer." if exercise.choices else ""
        # A question may be about a move that is never made.
        named = [(exercise.player, step.split(":")[-1]) for step, _ in exercise.plan]
        # Nobody knows what a teacher's class has been taught, so their task hides no way to play.
        rules = exercise.rules if exercise.lesson or exercise.choices else self.spec.rules
        unneeded = self.design.unneeded(self.view, [*exercise.solution, *named], {*rules})
        self.hidden = frozenset([*unneeded, *(("controls", "clicks") if self.notice else ())])
        self.verdict: Verdict | None = None
        self.tries += 1

    def press_again(self) -> None:
        if self.stars:
            self.hints, self.seen_solution, self.struck = 0, False, set()
        self.restart()

    def press_answer(self, index: str) -> None:
        choice = self.exercise.choices[int(index)]
        if self.stars:
            return
        if choice.right:
            self._play_out("Watch it happen.")
            self._end_try(Verdict("solved", choice.why))
        else:
            self.restart()
            self.struck.add(int(index))
            self.effort.miss(choice.text, narrows=True)
            headline = "That step is allowed." if self.exercise.plan else "Not that one."
            self.explain(f"{headline} Try another.", choice.why, "refusal")

    def press_solution(self) -> None:
        self.effort.take("solution")
        self.show_solution("Watch the solution.")

    def show_solution(self, notice: str) -> None:
        exercise = self.exercise
        self.seen_solution = True
        self._play_out(notice)
        why = next((choice.why for choice in exercise.choices if choice.right), None)
        self._conclude(
            Verdict("shown", why or Explanation(exercise.rules[0], exercise.told_solution))
        )

    def press_hint(self) -> None:
        self.hints = self.hints % HINTS + 1
        self.effort.take("hint")
        choices = self.exercise.choices
        if self.verdict:
            self.restart()
        if self.hints == HINTS and choices:
            wrong = [n for n, choice in enumerate(choices) if not choice.right]
            self.struck |= set([n for n in wrong[:-1] if n not in self.struck][:1])
        elif self.hints == HINTS:
            self.restart()
        self.remark = Remark(self._worded(self.hint_texts()[-1]), "hint")

    def explain(self, headline: str, why: Explanation, tone: str) -> None:
        self.notice, self.remark = headline, Remark(self._worded(why.text), tone, why.rule)

    def _worded(self, text: str) -> str:
        return Prose(text) if self.exercise.is_own else text

    def _doubt(self) -> None:
        if not self._is_too_wide:
            self.run(self._look_ahead(self._attempt, self.match.game), awaited=True)

    async def _look_ahead(self, attempt: Attempt, game: Game) -> None:
        def is_wanted() -> bool:
            return attempt is self._attempt and game is attempt.match.game

        budget = OWN_BUDGET if self.exercise.is_own else BUDGET
        async with self._one_search:  # So that a move made meanwhile costs no search of its own.
            if not is_wanted():
                return
            end = await self.visit.work(way_on, self.exercise, game, budget)
        if is_wanted():
            self._is_too_wide = end is not None and end.moves_made == game.moves_made
            attempt.settle(end)
            self.changed()

    def _end_try(self, verdict: Verdict) -> None:
        exercise = self.exercise
        if verdict.kind == "solved":
            self.effort.solve(3 - self.over_par)
        elif verdict.kind == "missed":
            made = exercise.made(self.match.game)
            self.effort.miss("; ".join(str(move) for who, move in made if who == exercise.player))
        self._conclude(verdict)

    def _play_out(self, notice: str) -> None:
        self.restart()
        self.notice, self.hidden = notice, self.hidden | {"controls"}
        for player, move in self.exercise.solution:
            self.hold(BEAT)
            self.match.update(self.match.game.play(player, move))

    def _conclude(self, verdict: Verdict) -> None:
        self.verdict, self.hidden = verdict, self.hidden | {"controls"}
        par = f" Par is {counted(self.exercise.par, 'move')}." * self.over_par
        headline = {
            "solved": f"{'Right' if self.exercise.choices else 'Solved'}! {'★' * self.stars}{par}",
            "missed": "Not quite. Trying again is free.",
            "fine": "That is always your choice.",
            "shown": "That is the solution. Now try it yourself.",
        }[verdict.kind]
        self.explain(headline, verdict.why, TONES.get(verdict.kind, "note"))

    def moves_ahead(self) -> tuple[tuple[int, Move], ...]:
        """A way to the goal from here, if the learner is to move and one is known."""
        return self._attempt.ahead

    def hint_texts(self) -> list[str]:
        exercise = self.exercise
        rule = self.spec.rules[exercise.rules[0]]
        rulings = [rule.rulings[n - 1].text for id, n in exercise.rulings if id == rule.id]
        last = "One wrong answer is crossed out."
        if not exercise.choices:
            last = f"To begin, {exercise.tell(exercise.start, *exercise.solution[0])}."
        steps = [exercise.hint, " ".join([f"{rule.id} {rule.title}.", rule.text, *rulings]), last]
        return steps[: self.hints]

    def stamp(self) -> str:
        return f"{self.tries} {self.hints} {super().stamp()}"

    def opened(self) -> None:
        self.session.send(clock())
        super().opened()

    def edit(self, fields: Fields) -> None:
        self.effort.recall(fields)
        super().edit(fields)

    def draw(self) -> Scene:
        scene, deeds = super().draw(), self.effort.draw()
        frames = [frame._replace(html=join(frame.html, deeds)) for frame in scene.frames]
        return scene._replace(frames=frames)

    def saved(self) -> dict[str, object]:
        return self.effort.saved()
