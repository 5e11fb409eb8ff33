"""The list of our own pages."""

import posixpath
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.words import quoted

HOME = "index.ipynb"  # The game's own hub.


class ListedPage(NamedTuple):
    game: str
    section: str
    name: str
    title: str
    blurb: str
    at_top: bool = False  # A teacher's page may stand beside the game's folder.

    @property
    def folder(self) -> str:
        return "" if self.at_top else self.game

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def path(self) -> str:
        """From the root page."""
        return posixpath.join(self.folder, self.file)


def link_to(path: str, folder: str) -> str:
    """The address of a page, from a folder. Both are given from the top of the course."""
    return quote(posixpath.relpath(f"/{path}", f"/{folder}"))


def taught(only: str | None = None) -> list[str]:
    """The names of the games that have pages, or `only` that one."""
    return [spec.name for spec in games.having("lessons") if only in (None, spec.name)]


@cache
def pages(game: str) -> tuple[ListedPage, ...]:
    spec = games.with_part(game, "lessons", "lessons")
    return tuple(
        ListedPage(spec.name, section, name, title, blurb)
        for section, entries in package_data(f"{spec.package}.lessons", "pages.toml").items()
        for name, (title, blurb) in entries.items()
    )


def find_page(name: str) -> ListedPage:
    """The page called "reef/play", say."""
    for page in (page for game in games.having("lessons") for page in pages(game.name)):
        if name in (page.path, f"{page.game}/{page.name}"):
            return page
    raise SetupError(f"There is no page called {quoted(name)} among ours, or in this folder.")


@dataclass(frozen=True, repr=False)
class Html:
    """A cell's result that needs no kernel, so its links work wherever the notebook is read."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return self.text
