"""The last step of making an exercise: its goal and its words, and then a check of it."""

import re
from typing import cast

from markupsafe import Markup

from tentacles_nb.core.errors import GameError
from tentacles_nb.core.fields import LONGEST_NAME
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.words import counted
from tentacles_nb.course.authoring import LONGEST_TEXT
from tentacles_nb.course.exercise_page import ExercisePage
from tentacles_nb.course.model import Exercise
from tentacles_nb.reef import View
from tentacles_nb.reef.editor.desk import Desk
from tentacles_nb.reef.editor.drawing import STYLES
from tentacles_nb.reef.editor.exercises import IN_TIME, WORDS, shorter_way
from tentacles_nb.screens.controls import alert, button, progress, row, text_field, tick
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields, Frame, Scene, Screen
from tentacles_nb.screens.session import BACK

_MARKDOWN = r"The words may use Markdown, such as **bold**, and formulas, such as $\frac{1}{2}$."


class Wording(Screen):
    assets = (STYLES,)
    way_back = "Back to the words"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.sketch, self.goals = desk, desk.sketch, desk.sketch.goals()
        if not self.goals.keys() & self.sketch.asked:
            self.sketch.asked = [next(iter(self.goals)), IN_TIME]
        self.suggested: set[str] = set()  # The tasks that were filled in, and not typed.
        self.refusal, self.busy = "", False
        self.checked: Exercise | None = None  # As it stood when it was last checked.
        self.shorter: Game | None = None

    def edit(self, fields: Fields) -> None:
        sketch = self.sketch
        words = {name: fields.get(name, sketch.words.get(name, "")) for name in WORDS}
        asked = [key for key in (*self.goals, IN_TIME) if fields.get(key, key in sketch.asked)]
        words = {name: text[:LONGEST_TEXT] for name, text in words.items()}
        if words["task"] in self.suggested:
            words["task"] = ""
        if (words, asked) != (sketch.words, sketch.asked):
            sketch.words, sketch.asked, self.checked = words, asked, None
        self.session.store(self.desk.dumps())

    def click(self, target: str) -> None:
        self.refusal = ""
        try:
            super().click(target)
        except GameError as error:
            self.refusal = str(error)

    def press_check(self) -> None:
        async def check(exercise: Exercise, asked: str) -> None:
            try:
                self.shorter = await self.visit.work(shorter_way, exercise)
                self.checked = exercise if asked == self.desk.dumps() else None
            finally:
                self.busy = False
                self.changed()

        if not self.busy:
            exercise, self.busy = self.sketch.exercise(), True
            self.run(check(exercise, self.desk.dumps()), awaited=True)

    def press_try(self) -> None:
        self.session.open_screen(ExercisePage(self.sketch.exercise()))

    def press_add(self) -> None:
        if self.checked:
            self.desk.add()
            self.session.store(self.desk.dumps())
            for _ in self.session.screens[1:]:
                self.session.click(BACK)

    def _findings(self) -> list[str]:
        exercise, shorter = self.checked, self.shorter
        if not exercise:
            return []
        found = [f"Your solution meets the goal in {counted(exercise.par, 'move')}, which is par."]
        if shorter is None:
            return [*found, "No shorter way exists."]
        if not shorter.moves_made:
            return [*found, "No shorter way turned up, but there are too many to try them all."]
        way = "; ".join(str(move) for player, move in shorter.history if not player)
        cure = "To make that the par, go back and play it. Or tick more that a pupil must do."
        view = cast(View, exercise.start.view(0))
        unseen = set(view.public.filled) - set(view.known)
        if unseen.intersection(re.findall(r"\w+", way)):
            cure = "It uses a critter that a pupil can't see, so it may just be lucky."
        return [*found, f"There is a shorter way: {way}. {cure}"]

    def draw(self) -> Scene:
        words, findings = self.sketch.words, self._findings()
        goals = {key: told for key, (_, told) in self.goals.items()}
        goals[IN_TIME] = f"Do it {self.sketch.in_time}"
        ticks = [tick(key, told, key in self.sketch.asked) for key, told in goals.items()]
        add = (
            "Add it to my lesson" if self.desk.twin() is None else "Replace the one with this title"
        )
        tools = [button("Check it", "check", primary=True)]
        if self.checked:
            tools = [button("Try it", "try"), button(add, "add", primary=True)]
        form = h(
            "form",
            h("fieldset", h("legend", "A pupil must"), ticks),
            text_field("title", WORDS["title"], words.get("title", ""), maxlength=LONGEST_NAME),
            [self._area(name) for name in WORDS if name != "title"],
            h("p", f"The task should say all that you have ticked. {_MARKDOWN}", cls="tn-muted"),
            h(
                "div",
                alert(self.refusal),
                self.busy and progress("Looking for a shorter way…"),
                findings and h("div", [h("p", line) for line in findings], cls="tn-panel"),
                row(tools),
                data_reveal=" ".join([self.refusal, *findings]).strip() or None,
            ),
            cls="rf-wording",
        )
        return Scene([Frame(form)], self.refusal or " ".join(findings))

    def _area(self, name: str) -> Markup:
        label = WORDS[name] + " (optional)" * (name != "task")
        text = self.sketch.words.get(name, "")
        if name == "task" and not text:
            self.suggested.add(text := self.sketch.task)
        area = h("textarea", text, name=name, rows=2, maxlength=LONGEST_TEXT)
        return h("label", h("span", label), area)
