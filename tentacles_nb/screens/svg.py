"""Pieces for SVG pictures that stand alone."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from tentacles_nb.screens.html import asset, h, join

_USED = re.compile(r'href="#([\w-]+)"')


def use(symbol: str, x: float, y: float, size: float, **attributes: object) -> Markup:
    return h("use", href=f"#{symbol}", x=x, y=y, width=size, height=size, **attributes)


@cache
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
    return _svg(title, width, height, h("defs", [Markup(symbols[name]) for name in wanted]), body)


def _svg(title: str, width: int, height: int, *children: object) -> str:
    return str(
        h(
            "svg",
            h("title", title),
            children,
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
    found = re.finditer(r'<(symbol|path) id="([\w-]+)".*?</\1>', asset(sprite), re.DOTALL)
    return {match[2]: re.sub(r">\s+<", "><", match[0]) for match in found}


def captioned(title: str, words: Sequence[str], picture: str) -> str:
    """A picture under some paragraphs, for a static viewer."""
    size = re.search(r'viewBox="0 0 (\d+) (\d+)"', picture)
    assert size
    inner, height = map(int, size.groups())
    width = max(inner, 560)
    lines = [line for part in words for line in textwrap.wrap(part, width // 8)]
    top = 20 * len(lines) + 16
    sized = re.sub(r' style="[^"]*"', f' y="{top}" height="{height}"', picture, count=1)
    caption = [text(line, 10, 23 + 20 * n, 15, fill="#1d1b2b") for n, line in enumerate(lines)]
    paper = h("rect", width=width, height=top, rx=8, fill="#edf6f7")
    return _svg(title, width, top + height, paper, caption, Markup(sized))
