"""Python in a browser, as on a site with no server: what it lacks, and what stands in."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from types import CodeType
from typing import Any, cast

from tentacles_nb.core.errors import SetupError

IN_BROWSER = sys.platform == "emscripten"
PATIENCE = 10  # Seconds.
_LIBRARIES = ("/lib/", "<frozen ")  # How the files of Pyodide's modules begin, ours among them.
_TOOL = 4  # A number of `sys.monitoring` that no debugger or profiler takes.
_deadlines: list[float] = []


def elsewhere(what: str) -> str:
    return f"For {what}, install tentacles-nb on a computer and run “tentacles-nb”."


class NotInBrowser(SetupError):
    def __init__(self, library: str) -> None:
        super().__init__(f"This needs {library}, which a browser lacks. {elsewhere('that')}")
        self.library = library


class OutOfTime(BaseException):
    """It is no Exception, so that the loop which it ends can't catch it by mistake."""


@contextmanager
def explaining() -> Iterator[None]:
    """In a browser a library that is missing is no fault, and gets words for a player."""
    try:
        yield
    except ModuleNotFoundError as error:
        if IN_BROWSER:
            raise NotInBrowser(str(error.name)) from None
        raise


@contextmanager
def time_limit(seconds: float = PATIENCE) -> Iterator[None]:
    """A browser has no Ctrl+C, so there a user's own code gets OutOfTime if it runs for longer.

    The innermost limit counts. The outermost is slow to set, so put one round many short ones.
    """
    if not IN_BROWSER:
        yield
        return
    monitoring = cast(Any, sys).monitoring  # Pyodide's Python is newer than our oldest.

    def check(code: CodeType, *_: object) -> object:
        if code.co_filename.startswith(_LIBRARIES):
            return monitoring.DISABLE
        if monotonic() > (_deadlines[-1] if _deadlines else inf):
            raise OutOfTime
        return None

    if not _deadlines:
        events = monitoring.events
        monitoring.use_tool_id(_TOOL, "tentacles-nb")
        monitoring.register_callback(_TOOL, events.JUMP, check)
        monitoring.register_callback(_TOOL, events.PY_START, check)
        monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
    _deadlines.append(monotonic() + seconds)
    try:
        yield
    finally:
        _deadlines.pop()
        if not _deadlines:
            monitoring.free_tool_id(_TOOL)
