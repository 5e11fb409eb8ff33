"""Buttons and form fields, as HTML that a surface understands."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from markupsafe import Markup

from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import icon


def button(
    label: object,
    target: str | None,
    cls: str = "tn-button",
    *,
    lit: bool = True,
    primary: bool = False,
    picked: bool | None = None,
    marked: bool = False,
    **attributes: object,
) -> Markup:
    """One that isn't `lit` can still be pressed, to learn why not. A toggle gives `picked`."""
    return h(
        "button",
        label,
        cls=classes(cls, primary=primary, picked=picked, lit=lit, marked=marked),
        data_click=target,
        type="button",
        aria_pressed=picked,
        aria_description=None if lit else "not available now",
        **attributes,
    )


@cache
def tool(label: str, target: str | None, symbol: str, **attributes: Any) -> Markup:
    """A quiet button: a symbol of a sprite, over its word."""
    return button([icon(symbol), label], target, "tn-tool", **attributes)


def row(*children: object, **attributes: object) -> Markup:
    return h("div", children, cls="tn-row", **attributes)


def fold(title: str, state: object, *inside: object) -> Markup:
    """Closed, it still says how things stand."""
    summary = h("summary", h("b", title), h("span", state))
    return h("details", summary, h("div", inside, cls="tn-fields"), cls="tn-fold")


def alert(words: str) -> Markup:
    return h("p", words, role="alert", cls="tn-alert") if words else Markup()


def progress(words: str, part: float | None = None) -> Markup:
    bar = h("progress", value=None if part is None else f"{part:.2f}")
    return h("label", bar, words, cls="tn-busy")


def select(name: str, label: str, options: Mapping[str, str] | Iterable[int], value: str) -> Markup:
    named = options if isinstance(options, Mapping) else {str(n): str(n) for n in options}
    items = [h("option", words, value=key, selected=key == value) for key, words in named.items()]
    return h("label", h("span", label), h("select", items, name=name, aria_label=label))


def tick(name: str, label: str, checked: object) -> Markup:
    """Its field is "on" or empty."""
    return h("label", h("input", type="checkbox", name=name, checked=bool(checked)), label)


def text_field(name: str, label: str, value: str, **attributes: object) -> Markup:
    field = h("input", type="text", name=name, value=value, **attributes)
    return h("label", h("span", label), field)


def radios(name: str, label: str, options: Sequence[str], chosen: int | None) -> Markup:
    """Its field is an index into the options, as a slider's is."""
    items = [
        h("label", h("input", type="radio", name=name, value=n, checked=n == chosen), words)
        for n, words in enumerate(options)
    ]
    return h("fieldset", h("legend", label), items)


def chips(name: str, label: str, options: Mapping[str, str], value: str, *after: object) -> Markup:
    """A choice of a few, all in view. Unlike a list's, their words can wrap."""
    items = [
        h(
            "label",
            h("input", type="radio", name=name, value=key, checked=key == value),
            words,
            cls="tn-chip",
        )
        for key, words in options.items()
    ]
    return h("fieldset", h("legend", label), h("div", items, cls="tn-chips"), after)


def slider(name: str, label: str, options: Sequence[str], chosen: int) -> Markup:
    field = h(
        "input",
        type="range",
        name=name,
        max=len(options) - 1,
        value=chosen,
        aria_label=label,
        aria_valuetext=options[chosen],
        data_words=json.dumps(options),
    )
    return h("label", label, " " if label.endswith("?") else ": ", h("b", options[chosen]), field)


def upload(label: str, name: str, accept: str, limit: int) -> Markup:
    """The browser sends one byte more than `limit` at most, so a huge file is refused at once."""
    field = h("input", type="file", hidden=True, data_upload=name, data_limit=limit, accept=accept)
    return h("span", button(label, None, "tn-button tn-upload"), field)
