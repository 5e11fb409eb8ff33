"""The widget for what surrounds a table: links, notes, and the browser's own list of games."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from tentacles_nb.boards.html import asset


class Panel(anywidget.AnyWidget):
    """Shows `html`, and passes the browser's messages to `receive`.

    A button with `data-do` sends {"do": its value}. Setting `current` puts that secret into the
    page's address and the browser's list, and "" takes it out of the address. With `listing`, the
    browser sends its list as {"secrets": [...]}.
    """

    _esm = asset(__package__, "panel.js")
    _css = asset(__package__, "panel.css")
    html = traitlets.Unicode().tag(sync=True)
    current = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    listing = traitlets.Bool(False).tag(sync=True)

    def __init__(self, receive: Callable[[Any], None], *, listing: bool = False) -> None:
        super().__init__(listing=listing)
        self.on_msg(lambda _, message, __: receive(message))

    def __repr__(self) -> str:
        return "<Unfinished games>" if self.listing else "<Table>"
