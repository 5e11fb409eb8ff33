"""Builds HTML and SVG in which every plain string stays text."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from markupsafe import Markup, escape

PALETTE, PROGRESS = "screens/palette.css", "screens/progress.js"
_VOID = frozenset({"br", "hr", "img", "input", "link"})


def h(tag: str, /, *children: object, **attributes: object) -> Markup:
    """An element. `cls` is its class, and `aria_label` its aria-label.

    Children may be nested in lists. A child or an attribute that is None or False is left out,
    but ARIA's states are spelt out.
    """
    opening = "".join(
        [
            f' {_name(key)}="{_value(key, value)}"'
            for key, value in attributes.items()
            if value is not None and (value is not False or key.startswith("aria_"))
        ]
    )
    if tag in _VOID:
        return Markup(f"<{tag}{opening}>")
    return Markup(f"<{tag}{opening}>{_flat(children)}</{tag}>")


def join(*children: object) -> Markup:
    return Markup(_flat(children))


def classes(*always: str | None, **when: object) -> str:
    return " ".join([*filter(None, always), *[name for name, on in when.items() if on]])


@cache
def asset(path: str) -> str:
    """A file of the package, such as "reef/board/art.svg"."""
    return files("tentacles_nb").joinpath(path).read_text(encoding="utf-8")


@cache
def _name(key: str) -> str:
    return "class" if key == "cls" else key.rstrip("_").replace("_", "-")


def _value(key: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower() if key.startswith("aria_") else ""
    return escape(value if isinstance(value, Markup) else str(value))


def _flat(children: Iterable[object]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, str):
            parts.append(escape(child))
        elif isinstance(child, Iterable):
            parts.append(_flat(child))
        elif child is not None and child is not False:
            parts.append(escape(child))
    return "".join(parts)
