"""The drawing of an exercise: the task, the table, the help and the verdict."""

from markupsafe import Markup

from tentacles_nb.course.solving import HINTS, Solving
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import PROGRESS, classes, h
from tentacles_nb.screens.screen import Scene
from tentacles_nb.screens.svg import captioned

KINDS = {
    "move": "Make the move",
    "target": "Reach the target",
    "predict": "Predict, then watch",
    "spot": "Spot the illegal move",
}
# Only the app shows it, where a lesson is one step at a time.
NEXT = h("a", "Next →", href="#", data_next=True, cls="tn-button primary lit")
ASSETS = ("course/exercise.css", PROGRESS)


def heading(label: str, id: str, earned: int, aside: str = "") -> Markup:
    """It saves the stars just `earned`, and shows the visitor's best."""
    best = h("span", data_best=id, role="img")
    stars = h("tn-stars", best, for_=id, earned=earned)
    return h("div", h("b", label), h("span", aside), stars, cls="tn-heading")


class ExercisePage(Solving):
    assets = ASSETS
    style = "tn-asked tn-exercise"

    def _light_the_way(self) -> None:
        """Mark the next click of the solution, for a learner who has kept to it so far."""
        exercise, design = self.exercise, self.design
        made, marked = exercise.made(self.match.game), []
        wanted = exercise.lit or self.seen_solution or (self.hints == HINTS and not made)
        ahead = exercise.solution[len(made) :]
        if wanted and not self.notice and ahead and exercise.solution[: len(made)] == made:
            marked = targets = design.clicks(self.view, ahead[0][1])
            picks = design.no_picks
            for target in targets:
                if picks == self.overlay.picks:
                    marked = [target]
                picks, _ = design.click(self.view, picks, target)
        self.overlay = self.overlay._replace(marked=frozenset(marked))

    def message(self) -> Markup:
        asked = self.exercise.choices and not (self.remark or self.overlay.fresh)
        return Markup() if asked else super().message()

    def _show_what_is_needed(self) -> None:
        """A longer way to the goal may need a part of the table that the solution doesn't."""
        if not self.notice and (ahead := self.moves_ahead()):
            self.hidden &= self.design.unneeded(self.view, ahead, {*self.exercise.rules})

    def draw(self) -> Scene:
        self._light_the_way()
        self._show_what_is_needed()
        return super().draw()

    def answers(self) -> Markup:
        buttons = [
            button(
                choice.text,
                f"answer:{index}",
                classes(
                    "tn-button", struck=index in self.struck, right=self.verdict and choice.right
                ),
                lit=index not in self.struck,
            )
            for index, choice in enumerate(self.exercise.choices)
        ]
        cls = classes("tn-answers", steps=self.exercise.plan)
        return h("div", buttons, cls=cls, role="group", aria_label="Answers")

    def top(self) -> Markup:
        exercise = self.exercise
        par = f"Moves: {exercise.count(self.match.game)} (par {exercise.par})"
        aside = par * (exercise.kind == "target")
        return heading(KINDS[exercise.kind], exercise.id, 0, aside)

    def above(self) -> object:
        task = h("div", self.top(), h("div", self.exercise.task), cls="tn-task")
        return [task, self.exercise.choices and self.answers()]

    def tools(self) -> object:
        if self.stars:
            return [NEXT, button("Start again", "again")]
        again = button(
            "Try again" if self.verdict else "Start again", "again", primary=bool(self.verdict)
        )
        return [
            again if self.verdict or not self.exercise.choices else None,
            button("Another hint" if self.hints else "Hint", "hint"),
            button("Solution", "solution", "tn-link", aria_label="Show the solution"),
        ]

    def still(self) -> dict[str, str]:
        exercise = self.exercise
        words = [exercise.task, *(f"○ {choice.text}" for choice in exercise.choices)]
        return {"image/svg+xml": captioned(exercise.title, words, self.picture())}
