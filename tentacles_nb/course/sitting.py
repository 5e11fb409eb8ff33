"""One learner at one exercise: what each click does, and the frames that show it."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.design import Look
from tentacles_nb.boards.html import classes, h, join
from tentacles_nb.boards.match import Match
from tentacles_nb.boards.screen import Remark, Screen
from tentacles_nb.boards.surface import Frame
from tentacles_nb.course.attempt import Verdict, judge, reply
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.script import Reason

BEAT = 1.1  # Seconds between moves that play themselves.
HINTS = 3
TONES = {"solved": "praise", "missed": "refusal"}


class _Match(Match):
    def __init__(self, exercise: Exercise, on_move: Callable[[Any], None]) -> None:
        super().__init__(exercise.start)
        self.held, self._on_move = (exercise.player,), on_move

    def play(self, player: int, move: Any, decision: str | None = None) -> None:
        self._on_move(move)


class _Screen(Screen):
    """While it has a `notice`, that replaces the prompt and the table is only to look at."""

    notice: str | None = None
    retry = False  # Whether to offer another try beside the remark.

    def _bar(self, prompt: str, said: object, tone: str = "") -> Markup:
        again = h("button", "Try again", cls="tn-button lit primary tn-retry", data_click="again")
        return super()._bar(prompt, join(again, said) if self.retry else said, tone)

    def prompt(self) -> str:
        return self.notice or super().prompt()

    def _full_look(self) -> Look:
        return super()._full_look()._replace(playable=not self.notice)


class Sitting:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.hints = 0
        self.seen = False  # Whether the solution has been shown.
        self.struck: set[int] = set()  # Answers that are known to be wrong.
        self.verdict: Verdict | None = None
        self._frames: list[Frame] = []
        self._restart()

    @property
    def stars(self) -> int:
        """3 for par without help, 1 after seeing the solution, else 2. Retries are free."""
        if not self.verdict or self.verdict.kind != "solved":
            return 0
        over_par = self.exercise.count(self.match.game) > self.exercise.par
        return 1 if self.seen else 2 if self.hints or self.struck or over_par else 3

    def click(self, target: str) -> None:
        kind, _, value = target.partition(":")
        if kind == "again":
            if self.stars:
                self.hints, self.seen, self.struck = 0, False, set()
            self._restart()
        elif kind == "hint":
            self._hint()
        elif kind == "solution":
            self._show_solution()
        elif kind == "answer" and value in map(str, range(len(self.exercise.choices))):
            self._answer(int(value))
        elif not self.screen.notice:
            self.screen.click(target)
        elif not self.verdict:
            self.screen.remark = Remark("This board is to look at. The answers are just above it.")

    def frames(self) -> list[Frame]:
        """What has happened since the last call, ending with how things stand."""
        self._light_the_way()
        frames, self._frames = self._frames, []
        last = frames.pop() if frames else Frame(Markup())
        return [*frames, last._replace(html=self.screen.frame().html)]

    def _restart(self) -> None:
        self.match = _Match(self.exercise, self._move)
        self.screen = _Screen(self.match, remember=True, log=False, ending=True)
        self.screen.notice = "Choose an answer above." if self.exercise.choices else None
        self.verdict, self._frames = None, []
        self.told: tuple[str, Remark] | None = None  # A headline, and the reason for it.

    def tell(self, headline: str, why: Reason, tone: str) -> None:
        """Answer the learner where they are looking: under a question, or else on the board."""
        self.told = headline, Remark(why.text, tone, why.rule)
        if not self.exercise.choices:
            self.screen.notice, self.screen.remark = self.told
            self.screen.retry = not self.stars

    def spoken(self) -> str:
        """For a screen reader."""
        if self.told:
            return f"{self.told[0]} {self.told[1].text}"
        return f"{self.screen.news()} {self.screen.prompt()}".strip()

    def _play(self, player: int, move: Any) -> None:
        if self._frames:
            self._frames[-1] = self._frames[-1]._replace(pause=BEAT)
        self.match.update(self.match.game.play(player, move))
        self._frames += self.screen.catch_up()

    def _move(self, move: Any) -> None:
        exercise = self.exercise
        self._play(exercise.player, move)
        while not (verdict := judge(exercise, self.match.game)):
            if not (answer := reply(exercise, self.match.game)):
                return
            self._play(*answer)
        self._conclude(verdict)

    def _answer(self, index: int) -> None:
        choice = self.exercise.choices[index]
        if self.stars:
            return
        if choice.right:
            self._play_out("Watch it happen.")
            self._conclude(Verdict("solved", choice.why))
        else:
            self._restart()
            self.struck.add(index)
            headline = "That step is allowed." if self.exercise.plan else "Not that one."
            self.tell(f"{headline} Try another.", choice.why, "refusal")

    def _play_out(self, notice: str) -> None:
        self._restart()
        self.screen.notice = notice
        self._frames.append(self.screen.frame())
        for player, move in self.exercise.solution:
            self._play(player, move)
        self.screen.notice = (
            "The legal steps have been played." if self.exercise.plan else "That is how it went."
        )

    def _show_solution(self) -> None:
        exercise = self.exercise
        self.seen = True
        self._play_out("Watch the solution.")
        why = next((choice.why for choice in exercise.choices if choice.right), None)
        self._conclude(Verdict("shown", why or Reason(exercise.rules[0], self._in_words())))

    def _in_words(self) -> str:
        exercise, game, told = self.exercise, self.exercise.start, []
        for player, move in exercise.solution:
            told.append(f"{exercise.say(game, player, move)}.")
            game = game.play(player, move)
        return " ".join(told)

    def _conclude(self, verdict: Verdict) -> None:
        self.verdict = verdict
        headline = {
            "solved": f"{'Right' if self.exercise.choices else 'Solved'}! {'★' * self.stars}",
            "missed": "Not quite. Trying again is free.",
            "fine": "That is always your choice.",
            "shown": "That is the solution. Now try it yourself.",
        }[verdict.kind]
        self.tell(headline, verdict.why, TONES.get(verdict.kind, "note"))

    def _hint(self) -> None:
        self.hints = min(HINTS, self.hints + 1)
        choices = self.exercise.choices
        if self.hints == HINTS and choices:
            wrong = [n for n, choice in enumerate(choices) if not choice.right]
            self.struck |= set([n for n in wrong if n not in self.struck][:1])
        elif self.hints == HINTS:
            self._restart()

    def _light_the_way(self) -> None:
        """Mark the next click of the solution, for a learner who has kept to it so far."""
        exercise, screen = self.exercise, self.screen
        made, marked = exercise.made(self.match.game), []
        wanted = exercise.lit or self.seen or (self.hints == HINTS and not made)
        ahead = exercise.solution[len(made) :]
        if wanted and not screen.notice and ahead and exercise.solution[: len(made)] == made:
            targets, picks = screen.design.clicks(screen.view, ahead[0][1]), screen.design.no_picks
            marked = targets
            for target in targets:
                if picks == screen.look.picks:
                    marked = [target]
                picks, _ = screen.design.click(screen.view, picks, target)
        screen.look = screen.look._replace(marked=frozenset(marked))

    def hint_texts(self) -> list[str]:
        exercise = self.exercise
        rule = games.rules(exercise.game)[exercise.rules[0]]
        rulings = [rule.rulings[n - 1].text for id, n in exercise.rulings if id == rule.id]
        last = "One wrong answer is crossed out."
        if not exercise.choices:
            last = f"To begin, {exercise.say(exercise.start, *exercise.solution[0])}."
        steps = [exercise.hint, " ".join([f"{rule.id} {rule.title}.", rule.text, *rulings]), last]
        return steps[: self.hints]

    def question(self) -> Markup:
        """The task, with any answers to choose from."""
        answers = [
            h(
                "button",
                choice.text,
                cls=classes(
                    "tn-button lit",
                    struck=index in self.struck,
                    right=self.verdict and choice.right,
                ),
                data_click=f"answer:{index}",
                aria_description="wrong" if index in self.struck else None,
            )
            for index, choice in enumerate(self.exercise.choices)
        ]
        cls = classes("tn-answers", steps=self.exercise.plan)
        return h(
            "div",
            h("div", self.exercise.task, cls="tn-task"),
            h("div", answers, cls=cls, role="group", aria_label="Answers") if answers else None,
            self._feedback(*self.told) if answers and self.told else None,
        )

    def _feedback(self, headline: str, remark: Remark) -> Markup:
        rule = games.rules(self.exercise.game)[remark.rule or ""]
        why = h("div", remark.text, h("span", f"{rule.id} {rule.title}", cls="tn-rule"))
        words = h("div", h("div", headline, cls="tn-prompt"), why)
        return h("div", words, cls=classes("tn-bar tn-feedback", remark.tone))
