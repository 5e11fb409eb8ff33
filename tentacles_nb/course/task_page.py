"""One learner at a task in numbers or in code: the verdict, a hint, and the solution if asked."""

from secrets import token_hex
from typing import Any, cast
from weakref import WeakKeyDictionary

from markupsafe import Markup

from tentacles_nb.boards.design import picture
from tentacles_nb.course.exercise_page import heading
from tentacles_nb.course.listing import listing
from tentacles_nb.course.tasks import NOT_BEGUN, Result, WrittenTask
from tentacles_nb.screens.controls import button, text_field
from tentacles_nb.screens.html import PROGRESS, classes, h
from tentacles_nb.screens.screen import Fields, Frame, Scene, Screen
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.screens.svg import captioned
from tentacles_nb.screens.visit import Visit

# The help taken with each task. It outlasts a page, since each run of a cell makes a new one.
_HELPED: WeakKeyDictionary[Visit, dict[str, set[str]]] = WeakKeyDictionary()


class TaskPage(Screen):
    assets = ("course/exercise.css", "course/task.css", PROGRESS, "course/task.js")

    def __init__(self, task: WrittenTask) -> None:
        super().__init__()
        self.task, self.label = task, repr(task)
        self.helped = _HELPED.setdefault(self.visit, {}).setdefault(task.id, set())
        self.result: Result | None = None
        self.typed, self.stars, self._check = "", 0, ""
        self.solution = listing(task.solution) or (
            task.solution if isinstance(task.solution, str) else ""
        )
        if task.answer is not None:
            self.solution = f"{self.solution} The answer is {task.answer:.4g}.".strip()

    def check(self, answer: object) -> Result:
        self.result = self.task.check(answer)
        helped = 1 if "solution" in self.helped else 2 if self.helped else 3
        self.stars, self._check = helped * self.result.passed, token_hex(8)
        return self.result

    def edit(self, fields: Fields) -> None:
        self.typed = fields.get("answer", self.typed)

    def press_check(self) -> None:
        self.check(self.typed)

    def press(self, target: str) -> None:
        self.helped.add(target)

    def draw(self) -> Scene:
        task, result = self.task, self.result
        kind = "Write a function" if task.answer is None else "Work it out"
        tone = result and result.message != NOT_BEGUN and ("right" if result.passed else "wrong")
        views: list[Any] = [
            each for each in (result.case if result else ()) if hasattr(each, "public")
        ]
        body = h(
            "div",
            h("div", heading(kind, task.id, 0), h("div", task.task), cls="tn-task"),
            task.view and h("div", Markup(picture(task.view)), cls="tn-position"),
            self._form(),
            h(
                "p",
                result and f"{'★' * self.stars} {result.message}".strip(),
                cls=classes("tn-verdict", tone or None),
            ),
            [h("div", Markup(picture(view)), cls="tn-position") for view in views[:1]],
            (result and result.case and h("p", _DEBUG, cls="tn-muted")) or None,
            self._help(),
            cls="tn-own-task",
            data_for=task.id,
            data_won=self.stars or None,
            data_check=self._check,
        )
        return Scene([Frame(body)], result.message if result else "")

    def _form(self) -> Markup | None:
        if self.task.answer is None:
            return None
        field = text_field("answer", "Your answer", self.typed, autocomplete="off", maxlength=40)
        # As the form's submit button, it is also what Enter presses.
        check = h("button", "Check", cls="tn-button primary lit", data_click="check", type="submit")
        return h("form", field, check, cls="tn-row")

    def _help(self) -> list[object]:
        task, helped = self.task, self.helped
        code = task.answer is None
        return [
            h(
                "div",
                task.hint and button("Hint", "hint"),
                self.solution and button("Show the solution", "solution", "tn-link"),
                cls="tn-row",
            ),
            "hint" in helped and h("p", h("b", "Hint. "), task.hint),
            "solution" in helped
            and h("pre" if code else "p", self.solution, tabindex=0 if code else None),
        ]

    def still(self) -> dict[str, str]:
        task = self.task
        if task.view:
            return {"image/svg+xml": captioned(task.title, [task.task], picture(task.view))}
        return {"text/html": str(h("p", h("b", f"{task.title}. "), task.task))}


_DEBUG = "To try that case yourself, its arguments are in task.case."


class TaskBoard(Session):
    def __init__(self, task: WrittenTask) -> None:
        self._page = TaskPage(task)
        super().__init__(self._page)
        self.shown = shown(self)

    @property
    def case(self) -> tuple[object, ...]:
        """The arguments on which the latest check went wrong."""
        return self._page.result.case if self._page.result else ()

    def check(self, answer: object) -> "Checked":
        """Check a function or a number. Shown in a cell, the result is the task and its verdict."""
        result = self._page.check(answer)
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
