"""The one widget: it shows the HTML that a screen draws, and passes on what is done to it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets
from markupsafe import escape
from traitlets.log import get_logger

from tentacles_nb.core.errors import GameError
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import PALETTE, asset, h, join
from tentacles_nb.screens.screen import Frame, Scene, Screen

BASE = (PALETTE, "screens/screens.css")
BACK = "back"


class Surface(anywidget.AnyWidget):
    """It shows the last of its `screens`, with a way back to the one before.

    The attributes that it understands: `data-click`, a target; `data-key`, a key that clicks it;
    `data-repeat`, a target that is meant to be pressed again and again; `data-group`, a container
    that is one tab stop; `data-flip`, a value whose change turns the element over; `data-at`, see
    `Motion`; `data-own`, an element whose script looks after its inside.
    """

    _esm = asset("screens/surface.js")

    # Both are JSON, since ipywidgets walks every nested value that it sends.
    scene = traitlets.Unicode("{}").tag(sync=True)
    assets = traitlets.Unicode("{}").tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        self.screens: list[Screen] = []
        self._assets: dict[str, str] = {}
        self._serial = self._shown = 0  # How many scenes, and how many screens, there have been.
        self._is_open = self._holding = False
        super().__init__()
        self.on_msg(self._receive)
        self.open_screen(screen)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def open_screen(self, screen: Screen, *, replacing: Screen | None = None) -> None:
        """Show a screen on top, or in place of another and of all on top of that."""
        while replacing in self.screens:
            self.screens.pop().close()
        screen.surface = self
        self.screens.append(screen)
        self._assets |= {path: asset(path) for path in (*BASE, *screen.assets)}
        self.assets = json.dumps(self._assets)
        self._shown += 1
        self.redraw()
        if self._is_open:
            screen.opened()

    def click(self, target: str) -> None:
        """Do what a click on this target does."""
        with self._one_scene():
            if target == BACK and self.screens[1:]:
                self.screens.pop().close()
                self._shown += 1
            else:
                self.screen.click(target)

    def redraw(self) -> None:
        if self._holding:
            return
        scene = self.screen.draw()
        scene = Scene([Frame(scene)]) if isinstance(scene, str) else scene
        if self.screens[1:]:
            back = h("div", button(f"← {self.screens[-2].way_back}", BACK), cls="tn-back")
            frames = [frame._replace(html=join(back, frame.html)) for frame in scene.frames]
            scene = scene._replace(frames=frames)
        self._serial += 1
        self._scene = scene
        self.scene = json.dumps(
            {
                **scene._asdict(),
                "serial": self._serial,
                "screen": self._shown,
                "kept_as": self.screens[0].kept_as,
                "needs_python": self.screen.needs_python,
            }
        )

    def download(self, title: str, kind: str, data: bytes | str) -> None:
        """A file travels as a message, never as state, which every browser would be sent."""
        stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "cards"
        self.send({"save": f"{stem}.{kind}"}, [data.encode() if isinstance(data, str) else data])

    def keep(self, text: str) -> None:
        """Have the browser keep this for the first screen's `restore`, over a reload."""
        self.send({"keep": text})

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Put an error on the page, where a callback's would otherwise vanish."""
        try:
            yield
        except GameError as error:
            self.send({"trouble": str(error)})
        except Exception as error:
            # An unforeseen error's text might hold a hidden card. The kernel's own logger is
            # the one that writes to the server's log, and not to the browser.
            get_logger().exception("A board's callback failed")
            kind = type(error).__name__
            self.send({"trouble": f"Something went wrong ({kind}). All is as you see it."})

    @contextmanager
    def _one_scene(self) -> Iterator[None]:
        held, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = held
            self.redraw()

    def _receive(self, _: object, message: Mapping[str, Any], files: Sequence[memoryview]) -> None:
        with self.guarded():
            screen, target = self.screen, message.get("click")
            if "open" in message:
                self._open(message.get("kept"))
            elif message.get("screen") == self._shown and self._is_timely(target, message):
                with self._one_scene():
                    if "upload" in message:
                        data = bytes(files[0]) if files else b""
                        screen.upload(str(message["upload"]), str(message["name"]), data)
                    if "fields" in message:
                        screen.edit({name: str(v) for name, v in message["fields"].items()})
                    if target:
                        self.click(str(target))
        self.send({"answered": True})

    def _open(self, kept: object) -> None:
        if isinstance(kept, str) and not self._is_open:
            with self._one_scene():
                self.screens[0].restore(kept)
        self._is_open = True
        self.screen.opened()

    def _is_timely(self, target: object, message: Mapping[str, object]) -> bool:
        """A click counts only on a control that is still shown, for the question it was under."""
        if target is None:
            return True
        shown = f'data-click="{escape(target)}"' in self._scene.frames[-1].html
        current = message.get("stamp") == self._scene.stamp
        return shown and (current or target in self.screen.anytime)

    def close(self) -> None:
        for screen in getattr(self, "screens", ()):
            screen.close()
        if self.comm:
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        data = {**data, "text/plain": repr(self), **self.screen.still()}
        if "image/png" in data:
            metadata = {**metadata, "image/png": {"alt": repr(self), "width": 500}}
        return data, metadata

    def __repr__(self) -> str:
        return self.screens[0].label
