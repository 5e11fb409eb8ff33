"""One learner at a number, a choice or a function: the verdict, a hint, and the solution."""

from typing import Any, cast

from markupsafe import Markup

from tentacles_nb.boards.design import picture
from tentacles_nb.course import code_editor
from tentacles_nb.course.effort import Effort, clock
from tentacles_nb.course.exercise_page import ASSETS, NEXT, heading
from tentacles_nb.course.listing import listing
from tentacles_nb.course.model import OWN
from tentacles_nb.course.prose import Prose
from tentacles_nb.course.sums import LONGEST
from tentacles_nb.course.tasks import NOT_BEGUN, Result, WrittenTask
from tentacles_nb.screens.controls import button, row, text_field
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.screen import Fields, Frame, Scene, Screen
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.screens.svg import captioned

KINDS = {"number": "Work it out", "choice": "Choose one", "function": "Write a function"}
NO_EDITOR = "Code can't be typed on this page. Open it as a notebook, or on your class's site."
_DEBUG = "To try that case yourself, its arguments are in task.case."


class TaskScreen(Screen):
    assets: tuple[str, ...] = ("boards/board.css", *ASSETS, "course/task.css", "course/task.js")

    def __init__(self, task: WrittenTask) -> None:
        super().__init__()
        self.task, self.label = task, repr(task)
        self.effort = Effort(task.id, task.title)
        self.result: Result | None = None
        self.typed, self.checks = "", 0
        self.struck: set[str] = set()  # Options that are known to be wrong.
        self.open_help: set[str] = set()
        self.code: code_editor.CodeEditor | None = None
        if task.kind == "function" and self.visit.runs_code:
            self.code = code_editor.CodeEditor(task)
            self.assets += code_editor.ASSETS

    @property
    def stars(self) -> int:
        return self.effort.most if self.result and self.result.passed else 0

    def check(self, answer: object) -> Result:
        return self.conclude(self.task.check(answer))

    def conclude(self, result: Result) -> Result:
        """Show a check's result, and count it as a try if it was one."""
        self.result, self.checks = result, self.checks + 1
        if result.passed:
            self.effort.solve()
        elif result.wrong:
            self.effort.miss(result.wrong, narrows=bool(self.task.options))
        return result

    def opened(self) -> None:
        self.session.send(clock())

    def edit(self, fields: Fields) -> None:
        self.typed = fields.get("answer", self.typed)
        self.effort.recall(fields)
        self.open_help.add(self.effort.help)

    def press_check(self) -> None:
        self.check(self.typed)

    def press_run(self) -> None:
        if self.code:
            self.conclude(self.code.run(self.typed, self.task.check))

    def press_answer(self, index: str) -> None:
        option = list(self.task.options)[int(index)]
        if not self.stars and not self.check(option).passed:
            self.struck.add(option)

    def press_hint(self) -> None:
        self.open_help.add("hint")
        self.effort.take("hint")

    def press_solution(self) -> None:
        self.open_help.add("solution")
        self.effort.take("solution")

    def draw(self) -> Scene:
        task, result = self.task, self.result
        asking = {"number": self._field, "choice": self._options, "function": self.editor}
        views: list[Any] = [v for v in (result.case if result else ()) if hasattr(v, "public")]
        can_debug = result and result.case and self.visit.shows_widgets
        body = h(
            "div",
            h("div", heading(KINDS[task.kind], task.id, 0), h("div", task.task), cls="tn-task"),
            h("div", task.view and Markup(picture(task.view)), cls="tn-position"),
            h("div", asking[task.kind]()),
            self._verdict(),
            h("div", [Markup(picture(view)) for view in views[:1]], cls="tn-position"),
            h("div", _DEBUG if can_debug else None, cls="tn-muted"),
            self._help(),
            self.effort.draw(),
            cls="tn-own-task",
            data_checks=self.checks,
        )
        return Scene([Frame(body)], result.message if result else "")

    def editor(self) -> object:
        """Where a function is written, if that is not in the notebook's own cell."""
        if self.code:
            return self.code.draw()
        return None if self.visit.shows_widgets else h("p", NO_EDITOR, cls="tn-muted")

    def _field(self) -> Markup:
        field = text_field(
            "answer", "Your answer", self.typed, autocomplete="off", maxlength=LONGEST
        )
        # As the form's submit button, it is also what Enter presses.
        check = h("button", "Check", cls="tn-button primary lit", data_click="check", type="submit")
        return h("form", field, check, cls="tn-row")

    def _options(self) -> Markup:
        buttons = [
            button(
                Prose(option),
                f"answer:{index}",
                classes("tn-button", struck=struck, right=self.stars and option == self.task.right),
                lit=not struck,
            )
            for index, option in enumerate(self.task.options)
            for struck in [option in self.struck]
        ]
        return h("div", buttons, cls="tn-options", role="group", aria_label="Answers")

    def _verdict(self) -> Markup:
        result = self.result
        if not result or result.message == NOT_BEGUN:
            return h("div", self.visit.shows_widgets and result and NOT_BEGUN, cls="tn-checked")
        # The rest of the message may quote the learner, so it stays plain.
        own = result.message.removesuffix(result.reason)
        words = f"{'★' * self.stars} {own}".lstrip(), self._worded(result.reason)
        return h("div", words, cls=classes("tn-checked", "right" if result.passed else "wrong"))

    def _worded(self, text: str) -> str:
        return Prose(text) if self.task.name.startswith(OWN) else text

    def _help(self) -> list[object]:
        task, is_code = self.task, self.task.kind == "function"
        has_solution = task.solution or not is_code
        tools = [
            self.stars > 0 and NEXT,
            task.hint and button("Hint", "hint"),
            has_solution and button("Show the solution", "solution"),
        ]
        hint = task.hint and "hint" in self.open_help and [h("b", "Hint. "), task.hint]
        solution = has_solution and "solution" in self.open_help and self._solution()
        return [row(tools), h("div", hint, cls="tn-help"), h("div", solution, cls="tn-help")]

    def _solution(self) -> object:
        task = self.task
        words = task.solution if isinstance(task.solution, str) else listing(task.solution)
        if task.kind == "function":
            return h("pre", words)
        if task.kind == "number":
            return [self._worded(words), f" The answer is {task.answer:.4g}."]
        return [Prose(words), " The answer is: ", Prose(task.right)]

    def saved(self) -> dict[str, object]:
        return {**self.effort.saved(), "task": self.task.kind}

    def still(self) -> dict[str, str]:
        task = self.task
        options = [f"○ {option}" for option in task.options]
        if task.view:
            words = [task.task, *options]
            return {"image/svg+xml": captioned(task.title, words, picture(task.view))}
        asked = h("div", h("b", f"{task.title}. "), task.task)
        return {"text/html": str(asked + Markup().join(h("p", each) for each in options))}


class TaskBoard(Session):
    def __init__(self, task: WrittenTask) -> None:
        self._screen = TaskScreen(task)
        super().__init__(self._screen)
        self.shown = shown(self)

    @property
    def case(self) -> tuple[object, ...]:
        """The arguments on which the latest check went wrong."""
        return self._screen.result.case if self._screen.result else ()

    def check(self, answer: object) -> "Checked":
        """Check an answer. Shown in a cell, the result is the task and its verdict."""
        result = self._screen.check(answer)
        self.redraw()
        return Checked(self, result)


class Checked:
    """True if the answer passed."""

    def __init__(self, board: TaskBoard, result: Result) -> None:
        self.session, self.passed, self.message = board, result.passed, result.message

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **options: object) -> Any:
        data, metadata = cast(Any, self.session.shown)._repr_mimebundle_(**options)
        still = str(h("p", self.message))
        return {**data, "text/plain": self.message, "text/html": still}, metadata
