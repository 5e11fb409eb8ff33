"""A teacher's words, which may hold Markdown and formulas. They never hold HTML of their own."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted
from tentacles_nb.screens.html import h

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MARKS = re.compile(r"[*_`$\[\\\n]")
# The stars of 2*3*4 are no emphasis, so a private character stands in for them meanwhile.
_PRODUCT, _TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])"), "\ue000"
# TeX can also ask for links, styles and classes, and those are left out.
_LAYOUT = re.compile(
    "display|displaystyle|mathvariant|mathsize|scriptlevel|stretchy|fence|form|separator|accent|"
    "linethickness|(min|max)size|[lr]space|width|height|depth|notation|(row|column)[a-z]+|"
    "movablelimits"
)


class Prose(str):
    """It is as it was typed, and `h` draws it as Markdown."""

    def __html__(self) -> str:
        """Raises SetupError for a formula that can't be read."""
        return _html(str(self)) if _MARKS.search(self) else escape(str(self))


@lru_cache(maxsize=1024)
def _html(text: str) -> str:
    html = _markdown()(_PRODUCT.sub(_TIMES, text)).replace(_TIMES, "*").strip()
    if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1:
        return h("span", Markup(html[3:-4]), cls="tn-prose")
    return h("div", Markup(html), cls="tn-prose")


@cache
def _markdown() -> Callable[[str], Any]:
    import mistune

    class Renderer(mistune.HTMLRenderer):
        def image(self, text: str, url: str, title: str | None = None) -> str:
            return text  # A page asks no other host for anything.

        def inline_math(self, tex: str) -> str:
            return str(mathml(tex))

        def block_math(self, tex: str) -> str:
            return str(mathml(tex, display=True))

    return mistune.create_markdown(renderer=Renderer(escape=True), plugins=["math", "table"])


def mathml(tex: str, display: bool = False) -> Markup:
    """A formula that a browser draws by itself. Raises SetupError if it can't be read."""
    from latex2mathml.converter import convert_to_element

    try:
        return _element(
            convert_to_element(tex.replace(_TIMES, "*"), display="block" if display else "inline")
        )
    except Exception:  # It has no error class in common.
        raise SetupError(f"The formula {quoted(tex)} can't be read as TeX.") from None


def _element(node: "Element") -> Markup:
    words = unescape(node.text or "")
    if node.tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", words):
        raise ValueError("An unknown command.")
    layout = {name: value for name, value in node.attrib.items() if _LAYOUT.fullmatch(name)}
    return h(node.tag, words, map(_element, node), **layout)
