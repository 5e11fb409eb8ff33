"""A line of status that goes away afterwards, in a terminal or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

# Takes the words, and the part that is done (None if nobody can tell).
Show = Callable[[str, float | None], None]
BAR_WIDTH = 20
_logged: set[str] = set()


@contextmanager
def status_line(even_in_logs: bool = False) -> Iterator[Show]:
    """Nothing is drawn until the first call."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    line = _NotebookLine() if hasattr(shell, "kernel") else _TerminalLine(even_in_logs)
    try:
        yield line.show
    finally:
        line.clear()


class _TerminalLine:
    def __init__(self, even_in_logs: bool) -> None:
        self.even_in_logs = even_in_logs
        self.width = 0

    def show(self, words: str, part: float | None) -> None:
        if part is not None:
            words = f"[{'#' * round(part * BAR_WIDTH):-<{BAR_WIDTH}}] {words}"
        if sys.stderr and sys.stderr.isatty():
            self.width = max(self.width, len(words))
            print(f"\r{words:{self.width}}", end="", file=sys.stderr, flush=True)
        elif self.even_in_logs and words not in _logged:
            _logged.add(words)
            print(words, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.width:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)


class _NotebookLine:
    """The output starts and ends empty, so a saved notebook doesn't depend on the clock."""

    def __init__(self) -> None:
        self.output: Any = None

    def show(self, words: str, part: float | None) -> None:
        from IPython.display import display

        self.output = self.output or display({}, raw=True, display_id=True)
        value = "" if part is None else f' value="{part:.3f}"'
        bar = f"<label><progress{value}></progress> {escape(words)}</label>"
        self.output.update({"text/html": bar}, raw=True)

    def clear(self) -> None:
        if self.output:
            self.output.update({}, raw=True)
