"""Ordinary controls that the viewer and the workshop share."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

import anywidget
import ipywidgets as widgets
import traitlets

from tentacles_nb.boards.html import asset
from tentacles_nb.tables import visit
from tentacles_nb.tables.page import play_page


class Heading(anywidget.AnyWidget):
    """Scrolls itself into view, since what a button opens is often off the screen."""

    _esm = asset(__package__, "heading.js")
    text = traitlets.Unicode().tag(sync=True)


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, _dom_classes=["tn-tools", "tn-studio-row"])


def button(
    label: str,
    action: Callable[[], None],
    guarded: Callable[[], AbstractContextManager[None]],
    primary: bool = False,
) -> widgets.Button:
    def run(_: object) -> None:
        with guarded():
            action()

    made = widgets.Button(description=label, button_style="primary" if primary else "")
    made.on_click(run)
    return made


def choice(
    label: str, options: Sequence[tuple[str, object]], value: object = None
) -> widgets.Dropdown:
    return widgets.Dropdown(description=label, options=options, value=value)


def resume_below(box: widgets.VBox, game: str) -> None:
    """A game begun on this page puts its secret in the address, and a reload comes back to it."""
    if visit.data_folder() and visit.secret():
        show_below(box, "Your game", play_page(game))


def show_below(box: widgets.VBox, heading: str = "", panel: widgets.Widget | None = None) -> None:
    """Replace what is in the box. The old board is closed, or its bots would play on unseen."""
    old, box.children = box.children, (Heading(text=heading), panel) if panel else ()
    for widget in old:
        widget.close()
