"""Builds HTML and SVG in which every plain string stays text."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeGuard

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
            _usual_attribute(key, value) if _is_usual(value) else _attribute(key, value)
            for key, value in attributes.items()
            if value is not None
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


def _attribute(key: str, value: object) -> str:
    name = "class" if key == "cls" else key.rstrip("_").replace("_", "-")
    if not isinstance(value, bool):
        return f' {name}="{escape(value if isinstance(value, Markup) else str(value))}"'
    if key.startswith("aria_"):
        return f' {name}="{str(value).lower()}"'
    return f' {name}=""' if value else ""


# A board has the same few hundred at each click, and escaping them would be half of its cost.
_usual_attribute = lru_cache(maxsize=4096, typed=True)(_attribute)


def _is_usual(value: object) -> TypeGuard[Hashable]:
    return isinstance(value, int) or (isinstance(value, str) and len(value) < 100)


def _flat(children: Iterable[object]) -> str:
    parts: list[str] = []
    for child in children:
        if child is None or child is False:
            continue
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, str) or not isinstance(child, Iterable):
            parts.append(escape(child))
        else:
            parts.append(_flat(child))
    return "".join(parts)
