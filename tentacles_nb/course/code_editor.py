"""Where a task in code is written and run on the page. Its script keeps the code in the browser."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout

from markupsafe import Markup

from tentacles_nb.core.browser import OutOfTime, time_limit
from tentacles_nb.core.cells import Names, run_cell
from tentacles_nb.core.errors import GameError
from tentacles_nb.course.tasks import GAVE_UP, NOT_BEGUN, Result, Shortfall, WrittenTask
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h, join

ASSETS = ("course/code_editor.css", "course/code_editor.js")
FILE = "your code"
LONGEST_CODE, LONGEST_PRINT = 20_000, 2000
DOTS = "Put your code in place of the dots, and run it again."
KEYS = "Tab indents. To leave the editor, press Escape and then Tab. Ctrl+Enter runs it."


class _Printed(io.StringIO):
    """The beginning of what a loop may print without end."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, LONGEST_PRINT + 1 - self.tell())])
        return len(text)


class CodeEditor:
    def __init__(self, task: WrittenTask) -> None:
        self.id, self.starter, self.printed = task.id, task.starter, ""
        *_, function = ast.parse(task.starter).body
        assert isinstance(function, ast.FunctionDef)
        self.name = function.name

    def run(self, code: str, check: Callable[[object], Result]) -> Result:
        """Run the code as a notebook's cell, and check its function."""
        linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
        with redirect_stdout(printed := _Printed()):
            try:
                result = check(self._function(code))
            except Shortfall as shortfall:
                result = shortfall.result
        text = printed.getvalue()
        self.printed = text[:LONGEST_PRINT] + "…" * (len(text) > LONGEST_PRINT)
        return result._replace(message=DOTS) if result.message == NOT_BEGUN else result

    def _function(self, code: str) -> object:
        names: Names = {"__name__": "__main__"}
        try:
            with time_limit():
                if (value := run_cell(code, names, FILE)) is not None:
                    print(repr(value))
        except OutOfTime:
            raise Shortfall(f"Your code {GAVE_UP}", wrong="It never ends.") from None
        except (Exception, SystemExit) as error:
            wrong = f"It fails with {type(error).__name__}."
            raise Shortfall(_explained(error), wrong=wrong) from None
        if self.name not in names:
            raise Shortfall(f"Your code must have a function called {self.name}.")
        return names[self.name]

    def draw(self) -> Markup:
        described = f"tn-keys-{self.id}"
        field = h(
            "textarea",
            self.starter,
            name="answer",
            aria_label=f"Your code for {self.name}",
            aria_describedby=described,
            maxlength=LONGEST_CODE,
            wrap="off",
            # A phone would otherwise add capitals and curl the quotes.
            **dict.fromkeys(("autocapitalize", "autocomplete", "autocorrect"), "off"),
            spellcheck="false",
        )
        tools = h(
            "div",
            button("Run and check", "run", primary=True),
            button("⇤", None, data_edits="outdent", aria_label="Indent less"),
            button("⇥", None, data_edits="indent", aria_label="Indent more"),
            button("Start again", None, "tn-link", data_edits="afresh"),
            button("Download", None, data_edits="download", data_name=self.name),
            h("select", aria_label="Versions of your code", hidden=True),
            cls="tn-row",
        )
        editor = h(
            "tn-code",
            h("div", h("pre", aria_hidden="true"), field, cls="tn-code-box"),
            tools,
            h("p", role="status"),
            h("p", KEYS, id=described, cls="tn-muted tn-code-keys"),
            data_own=True,
            data_id=self.id,
        )
        printed = h("div", h("b", "It printed:"), h("pre", self.printed), cls="tn-help")
        return join(h("form", editor, cls="tn-code-form"), h("div", self.printed and printed))


def _explained(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return f"Python can't read line {error.lineno}: {error.msg}."
    frames = traceback.extract_tb(error.__traceback__)
    where = [f"Line {frame.lineno}" for frame in frames if frame.filename == FILE]
    words = error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
    return f"{where[-1] if where else 'Your code'} failed. {words}"
