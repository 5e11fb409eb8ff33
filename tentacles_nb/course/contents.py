"""The course that a folder holds: our pages and a teacher's own, in the teacher's order.

A teacher's pages stand in a game's folder or at the top, and `course.toml` orders and hides pages.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.words import quoted
from tentacles_nb.course.lesson_notebook import lesson_notebook, made_from
from tentacles_nb.course.own_pages import OwnPage, Stamp, own_page, stamp
from tentacles_nb.course.pages import HOME, ListedPage, pages
from tentacles_nb.files.writing import write

PLAN = "course.toml"
ADDED = "added"  # The section of a teacher's pages, and of ours that they have put in order.
MOST_PAGES = 200


class Plan(NamedTuple):
    title: str = "Added pages"
    order: Sequence[str] = ()
    hide: Sequence[str] = ()


class Contents(NamedTuple):
    listed: Sequence[ListedPage]  # In the order that Previous and Next follow.
    own: Mapping[ListedPage, OwnPage]  # Those of them that were added,
    sources: Mapping[ListedPage, Path]  # and their files.
    title: str  # Of the added section.
    troubles: Sequence[str]  # Each names a file that is left out, and why.


def root_of(folder: Path) -> Path:
    """The top of the course, from the folder of one of its pages."""
    return folder.parent if folder.name in games.NAMES else folder


def contents(root: Path, game: str) -> Contents:
    spec, troubles = games.get(game), list[str]()
    ours = list(pages(spec.name))
    if (root / spec.name / HOME).exists():  # In a copy of our pages, one may have been deleted.
        present = set(_names(root / spec.name))
        ours = [page for page in ours if page.file in present]
    found = dict(_added(root, spec.name, troubles))
    plan = Plan()
    for file in [root / spec.name / PLAN, *[root / PLAN] * (not spec.notice)]:
        if file.is_file():
            try:
                plan = _plan(stamp(file))
            except (GameError, OSError) as error:
                troubles.append(str(error))
            break
    everything = [*found, *ours]
    hidden = _named(plan.hide, everything, "hide", troubles)
    ordered = [*_named(plan.order, everything, "order", troubles), *found]
    first = [page._replace(section=ADDED) for page in dict.fromkeys(ordered) if page not in hidden]
    listed = [*first, *(page for page in ours if page not in (*ordered, *hidden))]
    own = {page: each for page, (each, _) in found.items() if page not in hidden}
    return Contents(listed, own, {page: found[page][1] for page in own}, plan.title, troubles)


def _names(folder: Path) -> list[str]:
    """In the order in which a person counts: week2 comes before week10."""
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208  # Paths would cost ten times as much.
        return sorted(names, key=_counting)
    return []


@lru_cache(maxsize=4096)
def _counting(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _files(root: Path, game: str) -> Iterator[Path]:
    """Those that may be added pages."""
    ours = {HOME, PLAN, *(page.file for page in pages(game))}
    for folder, taken in ((root, {HOME, PLAN}), (root / game, ours)):
        for name in _names(folder):
            is_page = name.endswith(".ipynb") or name.lower().endswith(".toml")
            if is_page and name[0] not in "._~" and name not in taken:
                yield folder / name


def _added(
    root: Path, game: str, troubles: list[str]
) -> Iterator[tuple[ListedPage, tuple[OwnPage, Path]]]:
    files = sorted(_files(root, game), key=lambda file: _counting(file.stem))
    if len(files) > MOST_PAGES:
        troubles.append(f"The folder has more than the limit of {MOST_PAGES} added pages.")
    read = {file: page for file in files[:MOST_PAGES] if (page := own_page(file))}
    read = {file: p for file, p in read.items() if file.parent != root or _game_of(p) == game}
    notebooks = {file: page for file, page in read.items() if file.suffix == ".ipynb"}
    in_notebooks = {id for page in notebooks.values() for id in (*page.stars, *page.code)}
    taken = {root / HOME, root / game / HOME, *(root / page.path for page in pages(game))}
    owners: dict[str, Path] = {}
    for file, page in read.items():
        ids, trouble = (*page.stars, *page.code), page.trouble
        if page.lesson:
            if file.with_suffix(".ipynb") in notebooks or in_notebooks.issuperset(ids):
                continue  # A notebook shows it.
            if file.with_suffix(".ipynb") in taken:
                trouble = f"{file.name} has the name of one of our pages. Give it another."
            if twin := next((id for id in ids if id in owners), None):
                clash = f"{owners[twin].name} has an exercise called {quoted(twin.split('/')[-1])}"
                trouble = f"{file.name}, in name: {clash} too, and they would share their stars."
            owners |= {} if trouble else dict.fromkeys(ids, file)
        if trouble:
            troubles.append(trouble)
        else:
            listed = ListedPage(game, ADDED, file.stem, page.title, page.blurb, file.parent == root)
            yield listed, (page, file)


def _game_of(page: OwnPage) -> str:
    """A page at the top is for all ages, unless it names a game that isn't."""
    by_age = sorted(games.having("lessons"), key=lambda spec: bool(spec.notice))
    return next((s for s in by_age if s.notice and s.name in page.games), by_age[0]).name


@lru_cache(maxsize=16)
def _plan(stamp: Stamp) -> Plan:
    from tentacles_nb.course.exercise_files import naming, read_bytes, read_top

    top = read_top(PLAN, read_bytes(stamp[0]))
    with naming(PLAN):
        given = fields.mapping(top, "It", Plan._fields)
    with naming(f"{PLAN}, in title"):
        title = fields.label(given.get("title", Plan().title), "It")
    lists = []
    for field in ("order", "hide"):
        with naming(f"{PLAN}, in {field}"):
            value = given.get(field, ())
            names = [value] if isinstance(value, str) else sequence(value, "It", SetupError)
            lists.append(tuple(map(str, names)))
    return Plan(title, *lists)


def _named(
    names: Sequence[str], among: Sequence[ListedPage], field: str, troubles: list[str]
) -> list[ListedPage]:
    """A name is a page's file, with or without its ending, or its title, or one of our sections."""
    found: list[ListedPage] = []
    for name in names:
        stem = fields.fold(re.sub(r"(?i)^\w+/|\.(ipynb|toml)$", "", name.strip()))
        for key in ("name", "title", "section"):
            if these := [page for page in among if fields.fold(getattr(page, key)) == stem]:
                found += these
                break
        else:
            if not any(trouble.startswith(name.rpartition(".")[0] or name) for trouble in troubles):
                troubles.append(f"{PLAN}, in {field}: There is no page called {quoted(name)}.")
    return found


def jupyter_notebooks(found: Contents) -> dict[Path, bytes]:
    """The notebook that stands for each exercise file, by where it belongs."""
    return {
        file.with_suffix(".ipynb"): _dumped(lesson_notebook(lesson, file.name, for_jupyter=True))
        for page, file in found.sources.items()
        if (lesson := found.own[page].lesson)
    }


def write_notebooks(root: Path, game: str) -> Contents:
    """Jupyter opens notebooks alone, so make each exercise file's, and drop those that are spent.

    One that somebody has edited is a page of its own, and is never touched.
    """
    found = contents(root, game)
    wanted = jupyter_notebooks(found)
    for file in {*wanted, *(each for each in _files(root, game) if each.suffix == ".ipynb")}:
        if file.exists() and own_page(file):
            continue
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            old = json.loads(file.read_bytes()) if file.exists() else None
            if old and not made_from(old):
                continue
            if file in wanted:
                about = json.loads(wanted[file])["metadata"]["tentacles"]
                if not old or old["metadata"]["tentacles"] != about:
                    write(file, wanted[file], replace="always")
            elif old and not file.with_name(made_from(old)).exists():
                file.unlink()
    return found


def _dumped(notebook: object) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"
