"""A notebook as a page of the site, from what a rehearsal found."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from nbformat import NotebookNode

from tentacles_nb.hosts.pages.render import cells_of, render
from tentacles_nb.hosts.pages.runner import Cell
from tentacles_nb.hosts.site import runtime
from tentacles_nb.hosts.site.rehearsal import Trial, failed
from tentacles_nb.hosts.site.stills import has_widget, shown_still

MANIFEST = "manifest.webmanifest"
_LINK = re.compile(
    r'(?<= href=")([^":?#]+)\.ipynb(?=["?#])'
)  # links.js does those that come later.


@dataclass(frozen=True)
class Layout:
    """Where things are, from the site's root. A name that has a version in it never changes."""

    version: str
    stdlib: str

    @property
    def assets(self) -> str:
        return f"app/{self.version}"

    @property
    def packages(self) -> str:
        return f"{self.assets}/packages.zip"

    def offline(self, game: str) -> str:
        """The list of what a game needs offline. That of "" is for the root page."""
        return f"{self.assets}/offline-{game or 'all'}.json"


@dataclass(frozen=True)
class Page:
    path: str  # Of its notebook.
    notebook: NotebookNode  # Outlined.
    game: str  # Empty for the root page.
    is_written: bool  # Whether a teacher wrote or changed it.

    @property
    def address(self) -> str:
        """A file host would offer an .ipynb as a download."""
        return self.path.removesuffix(".ipynb") + ".html"

    @property
    def is_hub(self) -> bool:
        return bool(self.notebook.metadata.outline["kind"] == "hub")

    def cells(self) -> list[Cell]:
        return [_for_browser(cell) for cell in cells_of(self.notebook)]

    def has_pictures(self, trial: Trial) -> bool:
        live = dict(trial["scenes"])
        return any(has_widget(c) and n not in live for n, c in enumerate(self.notebook.cells))

    def html(self, trial: Trial, layout: Layout) -> str:
        scenes, cells = dict(trial["scenes"]), self.cells()
        for number, why in trial["failures"]:
            cells[number] = failed(cells[number], why)
        root = "../" * self.path.count("/") or "./"
        host = {
            "script": "hosts/site/static/site.js",
            "body": {"data-writes-code": ""},
            "version": layout.version,
            "root": root,
            "offline": layout.offline(self.game),
            "python": [runtime.FOLDER, runtime.SMALL_WASM, layout.stdlib, layout.packages],
            "folder": self.path.rpartition("/")[0],
            "cells": cells[: max(scenes, default=-1) + 1],
        }
        shown = [shown_still(cell, n in scenes) for n, cell in enumerate(self.notebook.cells)]
        made = render(
            NotebookNode(self.notebook, cells=shown),
            scenes,
            lambda asset: f"{root}{layout.assets}/{asset}",
            host,
            "site.html.j2",
            manifest=root + str(PurePosixPath(self.game, MANIFEST)),
            notebook=not self.is_hub and f"{root}notebooks/index.html?path={quote(self.path)}&edit",
        )
        return _LINK.sub(r"\1.html", made)


def _for_browser(cell: Cell) -> Cell:
    """As much of it as the site's Python needs. Sliders make no screen there."""
    is_run = {"setup", "screen"} & {*cell.tags}
    is_saved = {"remake", "assets"} & {*cell.saved} and "slow" not in (*cell.tags, *cell.saved)
    return Cell(cell.source if is_run else "", cell.tags, cell.saved if is_saved else {})
