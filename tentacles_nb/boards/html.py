"""Builds HTML and SVG in which every plain string stays text."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from markupsafe import Markup, escape

_VOID = frozenset({"br", "hr", "img", "input"})


def h(tag: str, /, *children: object, **attributes: object) -> Markup:
    """An element. `cls` is its class, and `aria_label` its aria-label.

    Children may be nested in lists. A child or an attribute that is None or False is left out.
    """
    opening = "".join(
        [
            f' {_name(key)}="{"" if value is True else escape(value)}"'
            for key, value in attributes.items()
            if value is not None and value is not False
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
def asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


@cache
def _name(key: str) -> str:
    return "class" if key == "cls" else key.rstrip("_").replace("_", "-")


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
