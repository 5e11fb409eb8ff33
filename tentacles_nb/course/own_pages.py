"""A file that someone added to the course's folder, read as a page: a notebook, or exercises."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tentacles_nb import games
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.fields import LONGEST_NAME, tidy
from tentacles_nb.core.words import counted
from tentacles_nb.course.lesson_notebook import made_from

if TYPE_CHECKING:
    from tentacles_nb.course.exercise_files import Lesson

Stamp = tuple[Path, int, int]  # It changes whenever the file does.
LARGEST_NOTEBOOK = 20_000_000
LONGEST_BLURB = 100
_TITLE = re.compile(r"(?m)^# +(.+)\n*(?:([^#\n].*?[.?!])(?:\s|$))?")
# It would put the pupils' names on the hub, and on a site.
_SHOWS_RESULTS = re.compile(rb"(?s)\A(?=.*tentacles_nb).*\bresults\(")


class OwnPage(NamedTuple):
    title: str = ""
    blurb: str = ""
    stars: tuple[str, ...] = ()  # The ids of its exercises,
    code: tuple[str, ...] = ()  # apart from these, whose answer is code.
    games: frozenset[str] = frozenset()  # Those that it names.
    lesson: "Lesson | None" = None
    trouble: str = ""  # Why it can't be shown.


def stamp(file: Path) -> Stamp:
    status = file.stat()
    return file, status.st_size, status.st_mtime_ns


def own_page(file: Path) -> OwnPage | None:
    """None for a file that is not meant as a page."""
    try:
        return _read(stamp(file))
    except OSError as error:
        return OwnPage(trouble=f"{file.name} can't be read: {error.strerror}.")


@lru_cache(maxsize=512)
def _read(stamp: Stamp) -> OwnPage | None:
    file, size, _ = stamp
    if size > LARGEST_NOTEBOOK:
        return OwnPage(trouble=f"{file.name} is larger than {LARGEST_NOTEBOOK // 10**6} MB.")
    data = file.read_bytes()
    if file.suffix != ".ipynb":
        return _exercises(file.name, data)
    named = frozenset(name for name in games.NAMES if name.encode() in data.lower())
    try:
        notebook = json.loads(data)
        page = None if made_from(notebook) or _SHOWS_RESULTS.match(data) else _notebook(notebook)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        page = OwnPage(trouble=f"{file.name} is damaged, or is no notebook.")
    if page is None or (file.stem.startswith("Untitled") and not page.title):
        return None
    return page._replace(title=page.title or file.stem, games=named)


def _notebook(notebook: Mapping[str, Any]) -> OwnPage:
    cells = notebook["cells"]
    texts = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    title, blurb = next(
        (found.groups("") for found in map(_TITLE.search, texts) if found), ("", "")
    )
    outputs = (output.get("metadata", {}) for cell in cells for output in cell.get("outputs", ()))
    told = [each["tentacles"] for each in outputs if "stars" in each.get("tentacles", ())]
    steps = ((str(each["stars"]), each.get("task") == "function") for each in told)
    return _page(_plain(title)[:LONGEST_NAME], blurb, steps)


def _exercises(file: str, data: bytes) -> OwnPage | None:
    from tentacles_nb.course.exercise_files import holds_exercises, read_lesson

    try:
        lesson = read_lesson(file, data) if holds_exercises(data) else None
    except GameError as error:
        return OwnPage(trouble=str(error))
    if not lesson:
        return None
    steps = [(part.exercise.id, part.exercise.kind == "function") for part in lesson.parts]
    first = re.match(r".*?[.?!](?=\s|$)", lesson.about)
    page = _page(lesson.title, first[0] if first else "", steps)
    return page._replace(blurb=page.blurb or f"{counted(len(steps), 'exercise')}.", lesson=lesson)


def _page(title: str, blurb: str, steps: Iterable[tuple[str, bool]]) -> OwnPage:
    is_code = dict(steps)
    stars, code = (tuple(id for id in is_code if is_code[id] == kind) for kind in (False, True))
    fits = len(blurb) <= LONGEST_BLURB and not re.search(r"[$\[<]", blurb)
    return OwnPage(title, _plain(blurb) * fits, stars, code)


def _plain(markdown: str) -> str:
    return tidy(re.sub("[*`]", "", markdown))
