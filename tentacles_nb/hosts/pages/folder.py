"""The folder that a host shows: its pages, and which of them the page runner can show.

A folder with no root page holds a teacher's own files alone, and our pages are laid under them.
"""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from tentacles_nb import games
from tentacles_nb.course.contents import Contents, contents, jupyter_notebooks
from tentacles_nb.course.lesson_notebook import lesson_notebook
from tentacles_nb.course.navigation import links_of
from tentacles_nb.course.own_pages import Stamp, own_page, stamp
from tentacles_nb.course.pages import ListedPage, pages, taught
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.pages.outline import Setting, outlined
from tentacles_nb.hosts.pages.render import cells_of
from tentacles_nb.hosts.pages.runner import Cell


class ShippedPage(NamedTuple):
    notebook: NotebookNode  # Outlined, and with our own saved outputs, never those of a copy.
    cells: list[Cell]
    version: str


class Folder:
    def __init__(self, root: Path, only: str | None, *, writes_code: bool = False) -> None:
        self.root, self.only, self.writes_code = root.absolute(), only, writes_code

    @property
    def is_bare(self) -> bool:
        return not (self.root / notebooks.HUB).exists()

    @property
    def left_out(self) -> frozenset[str]:
        held = notebooks.bundled() if self.is_bare else self.root
        missing = {game for game in games.NAMES if not (held / game).is_dir()}
        return frozenset(notebooks.left_out(self.only) | missing)

    def serves(self, path: str) -> bool:
        """Whether this is a file of the folder, and neither hidden nor of a game left out."""
        return self._holds(self.root, path)

    def _holds(self, root: Path, path: str) -> bool:
        parts = path.replace("\\", "/").split("/")
        if not all(part and part[0] != "." and ":" not in part for part in parts):
            return False
        with suppress(OSError, ValueError):
            left_out = [root / game for game in notebooks.left_out(self.only)]
            # By identity, since some file systems have several spellings for one folder.
            barred = any(f.exists() and f.samefile(root / parts[0]) for f in left_out)
            return (root / path).is_file() and not barred
        return False

    def _file(self, path: str) -> Path | None:
        roots = [self.root, *[notebooks.bundled()] * self.is_bare]
        return next((root / path for root in roots if self._holds(root, path)), None)

    def _courses(self) -> dict[str, Contents]:
        left_out = self.left_out
        return {game: contents(self.root, game) for game in taught() if game not in left_out}

    def paths(self) -> list[str]:
        """The address of every page. Ours that are hidden count, since others link to them."""
        found = [notebooks.HUB]
        for game, course in self._courses().items():
            ours = [f"{game}/{notebooks.HUB}", *(page.path for page in pages(game))]
            found += [*filter(self._file, ours), *(page.path for page in course.own)]
        return found

    def troubles(self) -> list[str]:
        return [trouble for course in self._courses().values() for trouble in course.troubles]

    def contents(self) -> dict[str, bytes]:
        """The files of every page by their paths, as Jupyter needs them."""
        ours = notebooks.contents(notebooks.bundled(), self.only)
        files = {path: file.read_bytes() for path in self.paths() if (file := self._file(path))}
        if self.shipped(notebooks.HUB):  # Without the door of a game that is left out.
            files[notebooks.HUB] = ours[notebooks.HUB]
        for course in self._courses().values():
            own = {file: file.read_bytes() for file in course.sources.values()}
            for file, data in (own | jupyter_notebooks(course)).items():
                files[file.relative_to(self.root).as_posix()] = data
        return files

    def shipped(self, path: str) -> ShippedPage | None:
        """One of ours, or an exercise file's. None for a notebook that someone wrote or changed."""
        if path.endswith(".ipynb"):
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                setting, source = self._place(path)
                if source and source.suffix != ".ipynb":
                    return _lesson(stamp(source), setting)
                if file := self._file(path):
                    return _shipped(stamp(file), stamp(notebooks.bundled() / path), setting)
        return None

    def outlined(self, notebook: NotebookNode, path: str) -> NotebookNode:
        """A notebook that someone wrote or changed, as a page of this folder's course."""
        return outlined(notebook, PurePosixPath(path).stem, self.setting(path))

    def setting(self, path: str) -> Setting:
        return self._place(path)[0]

    def _place(self, path: str) -> tuple[Setting, Path | None]:
        """Where a page stands in its game's course, and its file if it was added."""
        left_out, folder = self.left_out, path.rpartition("/")[0]
        setting = Setting(left_out, self.writes_code)
        for game in taught():
            if game in left_out or folder not in ("", game) or path == notebooks.HUB:
                continue
            course = contents(self.root, game)
            known: list[ListedPage] = [*course.own, *pages(game)]
            page = next((page for page in known if page.path == path), None)
            if page or folder:
                listed = {each.path for each in course.listed}
                hidden = frozenset(each.file for each in pages(game) if each.path not in listed)
                nav = str(links_of(page, course).html) if page else ""
                placed = setting._replace(game=game, at_top=not folder, hidden=hidden, nav=nav)
                return placed, course.sources.get(page) if page else None
        return setting, None


@lru_cache(maxsize=256)
def _shipped(copy: Stamp, original: Stamp, setting: Setting) -> ShippedPage | None:
    data = original[0].read_bytes()
    ours, theirs = (
        [cell for cell in notebooks.written(each) if setting.left_out.isdisjoint(cell[2])]
        for each in (data, copy[0].read_bytes())
    )
    return _page(nbformat.reads(data, 4), original[0].stem, setting) if ours == theirs else None


@lru_cache(maxsize=256)
def _lesson(source: Stamp, setting: Setting) -> ShippedPage | None:
    file = source[0]
    if (page := own_page(file)) and page.lesson:
        made = lesson_notebook(page.lesson, file.name, for_jupyter=False)
        return _page(nbformat.from_dict(made), file.stem, setting)
    return None


def _page(notebook: NotebookNode, name: str, setting: Setting) -> ShippedPage:
    page = outlined(notebook, name, setting)
    sources = json.dumps([cell.source for cell in page.cells]).encode()
    return ShippedPage(page, cells_of(page), hashlib.sha256(sources).hexdigest()[:12])
