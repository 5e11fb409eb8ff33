"""HTML that knows the visitor's progress, which stays in their browser."""

from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import asset
from tentacles_nb.course.pages import HOME

CSS = asset(__package__, "course.css")


def script(*names: str) -> str:
    """These scripts, after the ones that every widget of the course needs."""
    return "".join(asset(__package__, name) for name in ("progress.js", "links.js", *names))


class Panel(anywidget.AnyWidget):
    """Shows `html`, or the plain `still` in a static viewer.

    The browser fills in the elements marked `data-stars` (a tally of exercises), `data-go-on`
    (a link to the first one unsolved) and `data-gate` (whether a notice has been accepted).
    """

    _esm = script("panel.js")
    _css = CSS
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, html: str = "", *, label: str = "", still: str = "") -> None:
        super().__init__(html=str(html))
        self._label, self._still = label, still

    def __repr__(self) -> str:
        return f"<{self._label}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        still = {"text/html": str(self._still)} if self._still else {}
        return {**data, "text/plain": repr(self), **still}, metadata


def notice_text(game: str) -> str:
    """What a visitor is told before this game, if anything."""
    return str(getattr(games.part(game, module="rules"), "NOTICE", ""))


def notice_card(game: str, *choices: Markup) -> Markup:
    return Markup(
        '<div class="tn-notice"><h2>For adults</h2><p>{}</p><div class="tn-row">'
        '<button type="button" class="tn-go" data-accept="{}">I am an adult: continue</button>'
        "{}</div></div>"
    ).format(notice_text(game), game, Markup().join(choices))


def notice(game: str) -> Panel:
    """A game's notice. In the app, the rest of the page waits until it is accepted."""
    leave = Markup('<a class="tn-plain" href="{}">No thanks</a>').format(HOME)
    gate = Markup('<div class="tn-gate" data-gate="{}">{}</div>')
    still = Markup("<blockquote><strong>For adults.</strong> {}</blockquote>")
    return Panel(
        gate.format(game, notice_card(game, leave)),
        label=notice_text(game),
        still=still.format(notice_text(game)),
    )
