"""The list of pages, and the links between them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.words import quoted

HOME = "index.ipynb"  # The game's own hub.
# Inline, because a notebook's HTML output has no style sheet of its own.
_BAR = (
    "display:flex;flex-wrap:wrap;gap:8px;justify-content:space-between;margin-top:32px;"
    "padding-top:16px;border-top:1px solid var(--jp-border-color2,#ddd);font-size:15px"
)
_LINK = (
    "padding:10px 16px;border:1px solid var(--jp-border-color1,#bbb);border-radius:22px;"
    "color:var(--jp-content-font-color1,#222);text-decoration:none;font-weight:600"
)


class ListedPage(NamedTuple):
    game: str
    section: str
    name: str
    title: str
    blurb: str

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def path(self) -> str:
        """From the root page."""
        return f"{self.game}/{self.file}"


@cache
def pages(game: str) -> tuple[ListedPage, ...]:
    spec = games.with_part(game, "lessons", "lessons")
    return tuple(
        ListedPage(spec.name, section, name, *words)
        for section, entries in package_data(f"{spec.package}.lessons", "pages.toml").items()
        for name, words in entries.items()
    )


def find_page(name: str) -> ListedPage:
    """The page called "reef/play", say."""
    for page in (page for game in games.having("lessons") for page in pages(game.name)):
        if name in (page.path, f"{page.game}/{page.name}"):
            return page
    raise SetupError(f"There is no page called {quoted(name)} in a lessons/pages.toml.")


@dataclass(frozen=True, repr=False)
class Html:
    """A cell's result that needs no kernel, so its links work wherever the notebook is read."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return self.text


def nav(name: str) -> Html:
    """Previous, Home and Next for a page such as "reef/play". They never lead to another game."""
    page = find_page(name)
    own = pages(page.game)
    ring = [("Home", HOME), *[(other.title, other.file) for other in own], ("Home", HOME)]
    before, _, after = ring[own.index(page) :][:3]
    links = [
        (f"← Previous: {before[0]}", before[1]),
        ("Home", HOME),
        (f"Next: {after[0]} →", after[1]),
    ]
    link = Markup('<a href="{}" style="{}">{}</a>')
    inside = Markup(" ").join(link.format(href, _LINK, label) for label, href in links)
    bar = Markup('<nav aria-label="Pages" style="{}">{}</nav>').format(_BAR, inside)
    return Html(bar, " | ".join(label for label, _ in links))
