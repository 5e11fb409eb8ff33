"""Tries each page in the site's own Python, which `rehearsal.mjs` starts under Node.js.

That tells what a browser can't run, and draws each place's first scene. It also leaves the modules
that the pages use compiled, which halves the time that Python takes to start.
"""

import asyncio
import io
import json
import py_compile
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from math import inf
from pathlib import Path
from typing import TypedDict, TypeVar, TypeVarTuple
from zipfile import ZipFile

from tentacles_nb.core.browser import PATIENCE, NotInBrowser, OutOfTime, explaining, time_limit
from tentacles_nb.hosts.pages.runner import Cell, PageRun
from tentacles_nb.hosts.site.worker import OWN_FILES, SiteVisit, go_to
from tentacles_nb.screens.session import Message

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# What the build gives it, and finds afterwards, in the folder that they share.
PAGES, TRIALS, COMPILED, STDLIB = "pages.json", "trials.json", "compiled", "python_stdlib.zip"
TOO_SLOW = f"takes over {PATIENCE} seconds"


class Trial(TypedDict):
    scenes: list[tuple[int, Message | None]]  # By cell. None if it is dealt afresh for everyone.
    failures: list[tuple[int, str]]
    opened: list[str]  # The files of the teacher's folder that the page read.


class _Watched(SiteVisit):
    lacking: NotInBrowser | None = None

    async def work(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await super().work(function, *arguments)
        except NotInBrowser as error:
            self.lacking = error
            raise


async def rehearse(shared: str) -> None:
    folder, trials = Path(shared), {}
    opened: set[object] = set()
    sys.addaudithook(lambda event, given: opened.add(given[0]) if event == "open" else None)
    for path, cells, is_ours in json.loads((folder / PAGES).read_bytes()):
        go_to(path.rpartition("/")[0])
        opened.clear()
        with redirect_stdout(io.StringIO()):
            trials[path] = await _try([Cell(*cell) for cell in cells], is_ours)
        files = {Path(name).resolve() for name in [*opened] if isinstance(name, str | Path)}
        own = [str(file.relative_to(OWN_FILES)) for file in files if OWN_FILES in file.parents]
        trials[path]["opened"] = own
    (folder / TRIALS).write_text(json.dumps(trials), encoding="utf-8")
    _compile(folder / COMPILED)


async def _try(cells: Sequence[Cell], is_ours: bool) -> Trial:
    """Our own cells end, however slow this computer is, and can fail only for want of a library."""
    trial, cells, visit = Trial(scenes=[], failures=[], opened=[]), list(cells), _Watched()
    run, again = PageRun(cells, visit), PageRun(cells, SiteVisit())
    for number, cell in enumerate(cells):
        try:
            with visit.entered(), explaining(), time_limit(inf if is_ours else PATIENCE):
                if "setup" in cell.tags:
                    run.result(number)
                if cell.has_session:
                    one, other = (each.session(number) for each in (run, again))
                    scene = one.draw() if one.screen.still() == other.screen.still() else None
            await asyncio.sleep(0)  # For any work that it has begun.
            if lacking := visit.lacking:
                raise lacking
            if cell.has_session:
                trial["scenes"].append((number, scene))
        except (Exception, SystemExit, OutOfTime) as error:
            if is_ours and not (trial["failures"] or isinstance(error, NotInBrowser)):
                raise
            trial["failures"].append((number, why := _why(error)))
            cells[number], visit.lacking = failed(cell, why), None
    run.close()
    again.close()
    return trial


def _why(error: BaseException) -> str:
    if isinstance(error, NotInBrowser):
        return f"needs {error.library}"
    if isinstance(error, OutOfTime):
        return TOO_SLOW
    return f"fails with {type(error).__name__}: {error}"


def failed(cell: Cell, why: str) -> Cell:
    """It makes no screen. Later cells may still need what it does before it fails."""
    is_needed = "setup" in cell.tags and why != TOO_SLOW
    return Cell(cell.source, ["setup", "may-fail"] if is_needed else [], {})


def _compile(target: Path) -> None:
    """Each goes to the path at which the site's Python looks for it, under `target`."""
    archive = next(path for path in sys.path if path.endswith(".zip"))
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with ZipFile(archive) as stdlib:
        for module in list(sys.modules.values()):
            file, inside = str(getattr(module, "__file__", "")), f"{archive}/"
            if file.startswith(inside) and file.endswith(".py"):
                name = file.removeprefix(inside)
                source, compiled = stdlib.extract(name, "/tmp"), f"{STDLIB}/{name}c"
                level = 0 if "pyodide" in name else 2  # The rest can do without their docstrings.
            elif "/site-packages/tentacles_nb/" in file:
                source, compiled, level = file, str(module.__dict__["__cached__"]), 0
            else:
                continue
            path = str(target / compiled.lstrip("/"))
            py_compile.compile(source, path, file, True, level, unchecked)
