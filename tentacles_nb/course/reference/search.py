"""The search box above the rules. It filters them in the browser."""

from typing import Any

import anywidget
import traitlets

from tentacles_nb import games
from tentacles_nb.boards.html import asset


class Search(anywidget.AnyWidget):
    _esm = asset(__package__, "search.js")
    _css = asset(__package__, "search.css")
    game = traitlets.Unicode().tag(sync=True)
    examples = traitlets.Unicode().tag(sync=True)

    def __repr__(self) -> str:
        return f"<Search the rules of {games.title(self.game)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self)}, metadata


def search(game: str) -> Search:
    """A box that narrows the page's `rules(game)` as you type."""
    return Search(game=game, examples=games.part(game, "course.reference").SEARCHES)
