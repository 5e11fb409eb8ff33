"""Pieces that the reference pages share."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from tentacles_nb.core.protocol import Game
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.course.pages import Html
from tentacles_nb.screens.html import PALETTE, asset, classes, h, join

STYLES = (PALETTE, "course/reference/reference.css")


def page(label: str, *children: object, css: str = "", sprite: str = "", cls: str = "") -> Html:
    """Plain HTML with its own styles and art, so that it reads and prints without a kernel."""
    style = h("style", [Markup(asset(path)) for path in (*STYLES, css) if path])
    art = sprite and h("div", Markup(asset(sprite)), cls="tn-ref-art", aria_hidden="true")
    body = h("div", *children, cls=classes("tn-ref", "mathjax_ignore", "tex2jax_ignore", cls))
    return Html(join(style, art, body), f"<{label}>")


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """A table whose first column names its rows."""
    body = [
        h("tr", h("th", first, scope="row"), [h("td", c) for c in rest]) for first, *rest in rows
    ]
    head = h("thead", h("tr", [h("th", words, scope="col") for words in heads]))
    return h("table", head, h("tbody", body))


def box(title: str, *children: object, wide: bool = False) -> Markup:
    """One part of a player aid."""
    return h("section", h("h2", title), *children, cls=classes("tn-ref-box", wide=wide))


def points(*items: tuple[object, str], tag: str = "ul") -> Markup:
    """A list of reminders, each with the ids of its rules."""
    return h(tag, [h("li", words, " ", h("small", ids)) for words, ids in items])


def lead(strong: object, rest: str) -> Markup:
    return join(h("b", strong), " ", rest)


def house_rules_in_force(spec: GameSpec, game: Game) -> Markup:
    """Empty under the printed rules."""
    rules = [(rule.words, rule.rule) for rule in spec.house_rules(game)]
    return points(*rules) if rules else Markup()
