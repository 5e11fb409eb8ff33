"""The quiz widget: one try at each generated question, then the lessons to go back to."""

from random import Random

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import h, join
from tentacles_nb.course.catalogue import exercise_for
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.pages import find_page
from tentacles_nb.course.questions import make, questions
from tentacles_nb.course.sitting import Sitting
from tentacles_nb.course.widget import Lesson, button, captioned, heading


class Quiz(Lesson):
    def __init__(self, game: str, seed: int | None = None) -> None:
        super().__init__(game)
        self.name, self._rng = game, Random(seed)
        self.questions: list[Exercise] = []
        self.missed: list[Exercise] = []
        self.number = 0
        self.sitting: Sitting | None = None
        self._draw()

    @property
    def stars(self) -> int:
        """3 with every answer right, and one fewer for each miss."""
        finished = bool(self.questions) and not self.sitting
        return max(0, 3 - len(self.missed)) if finished else 0

    def click(self, target: str) -> None:
        sitting = self.sitting
        if not sitting:
            self.questions, self.missed = questions(self.name, self._rng), []
            self._ask(0)
        elif sitting.verdict:
            if target == "next":
                self._ask(self.number + 1)
        elif target not in ("again", "hint", "solution"):
            sitting.click(target)
            if sitting.struck:
                self.missed.append(sitting.exercise)
                sitting.click("solution")
            if sitting.verdict:
                self._mark(sitting)
        self._draw()

    def _mark(self, sitting: Sitting) -> None:
        assert sitting.verdict
        if sitting.struck:
            sitting.tell("Not quite. The right answer is ticked.", sitting.verdict.why, "refusal")
        else:
            sitting.tell("Right!", sitting.verdict.why, "praise")

    def _ask(self, number: int) -> None:
        self.number = number
        self.sitting = Sitting(self.questions[number]) if number < len(self.questions) else None

    def _draw(self) -> None:
        sitting, count = self.sitting, len(self.questions)
        aside = f"Question {self.number + 1} of {count}" if sitting else ""
        top = heading("Quiz", f"{self.name}/quiz", self.stars, aside)
        cls = "tn-exercise tn-quiz"
        if not sitting:
            said = f"You got {count - len(self.missed)} of {count} right." if count else ""
            self.show(h("div", top, self._between(said), cls=cls), announce=said, stamp="between")
            return
        label = "Next question" if self.number + 1 < count else "See how you did"
        onward = h("div", sitting.verdict and button("next", label, primary=True))
        question = sitting.question()
        frames = [
            frame._replace(html=h("div", top, question, onward, h("div", frame.html), cls=cls))
            for frame in sitting.frames()
        ]
        screen = sitting.screen
        said = sitting.spoken() if sitting.verdict else sitting.exercise.task
        self.show(frames, announce=said, stamp=f"{self.number} {screen.stamp}")

    def _between(self, score: str) -> Markup:
        if not score:
            words = "The positions are new every time, and you have one try at each."
            return h("div", h("p", words), button("start", "Start the quiz", True), cls="tn-panel")
        advice = "Have another look at:" if self.missed else "You know this game. Go and play!"
        return h(
            "div",
            h("div", score, cls="tn-headline"),
            h("p", advice),
            [h("p", self._way_back(question)) for question in self.missed],
            button("start", "Take a new quiz"),
            cls="tn-panel",
        )

    def _way_back(self, question: Exercise) -> Markup:
        rule = games.rules(self.name)[question.rules[0]]
        exercise = exercise_for(self.name, rule.id)
        lesson = find_page(f"{self.name}/{exercise.lesson}")
        link = h("a", f"{lesson.title}: {exercise.title}", href=exercise.link)
        return join(link, h("span", f"{rule.id} {rule.title}", cls="tn-rule"))

    def picture(self) -> str:
        """A sample question, always the same one."""
        sample = make(games.part(self.name, "course", "quiz").MAKERS[0], Random(0))
        screen = Sitting(sample).screen
        return captioned(sample, screen.design.picture(screen.view, screen.look))

    def __repr__(self) -> str:
        return f"<{games.title(self.name)} quiz>"


def quiz(game: str, seed: int | None = None) -> Quiz:
    """A quiz on positions that are generated afresh, or from a seed."""
    return Quiz(game, seed)
