"""The drawing of an exercise: the task, the table, the help and the verdict."""

from markupsafe import Markup

from tentacles_nb.boards.asking import COLUMN, Asking, Reply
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
SHORT_ANSWER = 12  # Letters. Such answers stand side by side.
# Only the app shows it, where a lesson is one step at a time.
NEXT = h("a", "Next →", href="#", data_next=True, cls="tn-button primary lit")
ASSETS = (COLUMN, "course/exercise.css", PROGRESS)


def heading(label: str, id: str, earned: int, aside: str = "") -> Markup:
    """It saves the stars just `earned`, and shows the visitor's best."""
    best = h("span", data_best=id, role="img")
    stars = h("tn-stars", best, for_=id, earned=earned)
    return h("div", h("b", label), h("span", aside), stars, cls="tn-heading")


class ExercisePage(Solving, Asking):
    assets = ASSETS
    style = "tn-asked tn-exercise"
    _hint = ""  # The latest, which stays while the learner acts on it.
    _goes = 0

    def _light_the_way(self) -> None:
        """Mark the next click of the solution, for a learner who has kept to it so far."""
        exercise, design = self.exercise, self.design
        made, marked = exercise.made(self.match.game), []
        demo: tuple[str, ...] = ()
        wanted = exercise.lit or self.seen_solution or (self.hints == HINTS and not made)
        ahead = exercise.solution[len(made) :]
        if wanted and not self.notice and ahead and exercise.solution[: len(made)] == made:
            marked = design.next_clicks(self.view, self.overlay.picks, ahead[0][1])
            demo = design.drag_for(self.view, [move for _, move in ahead])
        self.overlay = self.overlay._replace(marked=frozenset(marked), demo=demo)

    def press_again(self) -> None:
        self._goes += 1
        super().press_again()

    def press_hint(self) -> None:
        super().press_hint()
        self._hint = self.remark.text if self.remark else ""

    def reply(self) -> Reply | None:
        remark = self.remark
        if self.notice and remark and remark.tone != "hint":
            return Reply(self.notice, *remark)
        return Reply(f"Hint {self.hints} of {HINTS}", self._hint, "hint") if self.hints else None

    def attempt_name(self) -> str:
        return f"go {self._goes}"

    def message(self) -> Markup:
        if self.verdict or (self.exercise.choices and not self.overlay.fresh):
            return self.table_talk("") if self.overlay.fresh else Markup()
        if self.remark and self.remark.tone == "hint":
            return self.table_talk(self.prompt())
        return super().message()

    def meanwhile(self, table: Markup) -> Markup:
        """The verdict, and the way on, wait until the moves have been seen."""
        if not self.verdict:
            return self.around(table)
        plays_itself = self.exercise.choices or self.verdict.kind == "shown"
        watch = f"watch {self.tries}" if plays_itself else None
        return self.laid_out(h("div", table, cls="tn-table", data_reveal=watch), None)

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
        is_short = all(len(choice.text) <= SHORT_ANSWER for choice in self.exercise.choices)
        cls = classes("tn-answers", short=is_short, steps=self.exercise.plan)
        return (
            h("div", buttons, cls=cls, role="group", aria_label="Answers") if buttons else Markup()
        )

    def top(self) -> Markup:
        exercise = self.exercise
        par = f"Moves: {exercise.count(self.match.game)} (par {exercise.par})"
        aside = par * (exercise.kind == "target")
        return heading(KINDS[exercise.kind], exercise.id, 0, aside)

    def question(self) -> object:
        return [self.top(), h("div", self.exercise.task)]

    def tools(self) -> object:
        if self.stars:
            return [button("Start again", "again"), NEXT]
        has_begun = self.exercise.made(self.match.game) and not self.exercise.choices
        return [
            button("Another hint" if self.hints else "Hint", "hint"),
            button("Start again", "again") if has_begun and not self.verdict else None,
            button("Solution", "solution", "tn-link", aria_label="Show the solution"),
            self.verdict and button("Try again", "again", primary=True),
        ]

    def still(self) -> dict[str, str]:
        exercise = self.exercise
        words = [exercise.task, *(f"○ {choice.text}" for choice in exercise.choices)]
        return {"image/svg+xml": captioned(exercise.title, words, self.picture())}
