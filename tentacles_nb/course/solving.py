"""One learner at one exercise: their tries, the help that they take, and the verdict."""

from tentacles_nb.boards.bar import Remark
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.core.protocol import Move
from tentacles_nb.core.words import counted
from tentacles_nb.course.attempt import Attempt, Verdict
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.reach import way_on
from tentacles_nb.course.script import Explanation

BEAT = 1.1  # Seconds between moves that play themselves.
HINTS = 3
TONES = {"solved": "praise", "missed": "refusal"}


class Solving(Presenter):
    """exercise_page.py draws it."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.hints = 0
        self.seen_solution = False
        self.struck: set[int] = set()  # Answers that are known to be wrong.
        self.tries = 0
        super().__init__(Attempt(exercise).match)
        self.label = repr(exercise)
        self.restart()

    @property
    def stars(self) -> int:
        """3 for par without help, 1 after seeing the solution, else 2. Retries are free."""
        if not self.verdict or self.verdict.kind != "solved":
            return 0
        return 1 if self.seen_solution else 2 if self.hints or self.struck or self.over_par else 3

    @property
    def over_par(self) -> bool:
        return self.exercise.count(self.match.game) > self.exercise.par

    def restart(self) -> None:
        self.lay(Attempt(self.exercise, lambda: self.hold(BEAT), self._conclude).match)
        exercise = self.exercise
        self.notice = "Choose an answer." if exercise.choices else ""
        # A question may be about a move that is never made.
        named = [(exercise.player, step.split(":")[-1]) for step, _ in exercise.plan]
        unneeded = self.design.unneeded(self.view, [*exercise.solution, *named], {*exercise.rules})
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
            self._conclude(Verdict("solved", choice.why))
        else:
            self.restart()
            self.struck.add(int(index))
            headline = "That step is allowed." if self.exercise.plan else "Not that one."
            self.explain(f"{headline} Try another.", choice.why, "refusal")

    def press_solution(self) -> None:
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
        choices = self.exercise.choices
        if self.verdict:
            self.restart()
        if self.hints == HINTS and choices:
            wrong = [n for n, choice in enumerate(choices) if not choice.right]
            self.struck |= set([n for n in wrong[:-1] if n not in self.struck][:1])
        elif self.hints == HINTS:
            self.restart()
        self.remark = Remark(self.hint_texts()[-1], "hint")

    def explain(self, headline: str, why: Explanation, tone: str) -> None:
        self.notice, self.remark = headline, Remark(why.text, tone, why.rule)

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
        exercise, game = self.exercise, self.match.game
        end = exercise.player in game.to_act and way_on(exercise, game)
        return end.history[game.moves_made :] if end else ()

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

    def saved(self) -> dict[str, object]:
        return {"stars": self.exercise.id}
