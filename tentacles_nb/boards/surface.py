"""The one anywidget: it shows HTML that Python made, and reports clicks on it."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import anywidget
import traitlets
from markupsafe import Markup

from tentacles_nb.boards.html import asset
from tentacles_nb.core.errors import GameError

_log = logging.getLogger(__name__)


class Motion(NamedTuple):
    """Something that moves between the elements with these `data-at` names.

    With no `token`, the element at `end` itself slides in from `start`. Otherwise `copies`
    of that symbol of the sprite fly across.
    """

    start: str
    end: str
    token: str | None = None
    copies: int = 1


class Frame(NamedTuple):
    html: Markup
    motions: Sequence[Motion] = ()
    pause: float = 0  # Seconds for which it shows before the next frame.


class Surface(anywidget.AnyWidget):
    """A click on an element with `data-click` calls `on_click` with that value.

    Other attributes that it understands: `data-key`, a letter that clicks the element;
    `data-group`, a container that is one tab stop (arrow keys move between all targets);
    `data-flip`, a value whose change turns the element over; `data-at`, see `Motion`.
    """

    _esm = asset(__package__, "surface.js")
    _css = asset(__package__, "board.css")
    # One string, since ipywidgets walks every nested value that it sends.
    scene = traitlets.Unicode("{}").tag(sync=True)
    sheet = traitlets.Unicode().tag(sync=True)
    sprite = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        on_click: Callable[[str], None] | None = None,
        *,
        css: str = "",
        sprite: str = "",
        on_open: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(sheet=css, sprite=sprite)
        self._on_click, self._on_open = on_click, on_open
        self.anytime: Sequence[str] = ()  # Targets that count even under an old stamp.
        self._stamp = ""
        self._serial = 0
        self._opened = self._unrevealed = False
        self.on_msg(self._receive)

    def show(
        self,
        content: Markup | Sequence[Frame],
        *,
        announce: str = "",
        stamp: str = "",
        waiting: bool = False,
    ) -> None:
        """Draw HTML, or play frames in order. A click made under an older `stamp` is dropped.

        `announce` is read out by screen readers. While `waiting`, the page checks now and then
        that the kernel is still there.
        """
        frames = [Frame(content)] if isinstance(content, str) else content
        self._stamp = stamp
        self._serial += 1
        self.scene = json.dumps(
            {
                "frames": frames,
                "announce": announce,
                "stamp": stamp,
                "waiting": waiting,
                "serial": self._serial,
            }
        )

    def reveal(self) -> None:
        """Scroll it into view: now if it is on the page, or else as soon as it is."""
        self._unrevealed = not self._opened
        self.send({"reveal": True})

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Put an error on the page, where a callback's would otherwise vanish."""
        try:
            yield
        except GameError as error:
            self.send({"trouble": str(error)})
        except Exception as error:
            _log.exception("A board's callback failed")
            # The type alone: an unforeseen error's text might hold a hidden card.
            kind = type(error).__name__
            self.send({"trouble": f"Something went wrong ({kind}). The game is as you see it."})

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        serial = self._serial
        with self.guarded():
            target = message.get("click")
            self._opened = True
            if self._unrevealed:
                self.reveal()
            timely = message.get("stamp") == self._stamp or target in self.anytime
            if message.get("open") and self._on_open:
                self._on_open()
            elif isinstance(target, str) and timely and self._on_click:
                self._on_click(target)
        if serial == self._serial:
            self.send({"alive": True})

    def __repr__(self) -> str:
        return "<Surface>"
