"""Pieces for SVG pictures that stand alone."""

import re
from functools import cache

from markupsafe import Markup

from tentacles_nb.boards.html import h, join

_USED = re.compile(r'href="#([\w-]+)"')


def use(symbol: str, x: float, y: float, size: float, **attributes: object) -> Markup:
    return h("use", href=f"#{symbol}", x=x, y=y, width=size, height=size, **attributes)


def icon(symbol: str, cls: str = "tn-icon") -> Markup:
    """A symbol of the sprite, as decoration in HTML."""
    return h("svg", h("use", href=f"#{symbol}"), cls=cls, aria_hidden="true")


def text(words: object, x: float, y: float, size: int, **attributes: object) -> Markup:
    return h("text", words, x=x, y=y, font_size=size, **attributes)


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def document(title: str, width: int, height: int, sprite: str, *children: object) -> str:
    """A whole SVG file, holding only the symbols that it uses."""
    body = join(*children)
    wanted, symbols = list(dict.fromkeys(_USED.findall(body))), _symbols(sprite)
    for name in wanted:  # The list grows, as symbols use each other.
        wanted.extend(n for n in dict.fromkeys(_USED.findall(symbols[name])) if n not in wanted)
    return str(
        h(
            "svg",
            h("title", title),
            h("defs", [Markup(symbols[name]) for name in wanted]),
            body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            role="img",
            font_family="system-ui, sans-serif",
            style="max-width:100%;height:auto",
        )
    )


@cache
def _symbols(sprite: str) -> dict[str, str]:
    found = re.finditer(r'<(symbol|path) id="([\w-]+)".*?</\1>', sprite, re.DOTALL)
    return {match[2]: re.sub(r">\s+<", "><", match[0]) for match in found}
