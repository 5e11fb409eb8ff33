"""A line of status that goes away afterwards, in a terminal or a notebook.

tqdm would leave its last drawing in a saved notebook, which would then depend on the clock.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape

# Takes the words, and the part that is done (None if nobody can tell).
Show = Callable[[str, float | None], None]
BAR_WIDTH = 20
QUIET_SECONDS = 1.0  # A shorter run shows no progress bar.


@contextmanager
def status_line() -> Iterator[Show]:
    """Nothing is drawn until the first call. A log gets no bars, and other words once."""
    ipython, output, width = sys.modules.get("IPython"), None, 0

    def show(words: str, part: float | None) -> None:
        nonlocal output, width
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            output = output or ipython.display.display({}, raw=True, display_id=True)
            value = "" if part is None else f' value="{part:.3f}"'
            bar = f"<label><progress{value}></progress> {escape(words)}</label>"
            output.update({"text/html": bar}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            bar = "" if part is None else f"[{'#' * round(part * BAR_WIDTH):-<{BAR_WIDTH}}] "
            width = max(width, len(bar + words))
            print(f"\r{bar + words:{width}}", end="", file=sys.stderr, flush=True)
        elif part is None:
            _log_once(words)

    try:
        yield show
    finally:
        if output:
            output.update({}, raw=True)
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


@cache
def _log_once(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    done, next_drawing = 0, time.monotonic() + QUIET_SECONDS

    def advance(more: int) -> None:
        nonlocal done, next_drawing
        done += more
        if wanted and done < games and time.monotonic() >= next_drawing:
            next_drawing = time.monotonic() + 0.1
            show(f"{done:,} of {games:,} games", done / games)

    with status_line() as show:
        yield advance
