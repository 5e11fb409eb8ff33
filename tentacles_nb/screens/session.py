"""One place on a page: it takes a browser's messages, and gives the scenes of its screens.

It doesn't know what carries them. That is a widget, a socket, or a worker's messages.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from markupsafe import escape

from tentacles_nb.core.errors import GameError
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import PALETTE, h, join
from tentacles_nb.screens.screen import Frame, Scene, Screen
from tentacles_nb.screens.visit import current_visit

S = TypeVar("S", bound="Session")
Message = Mapping[str, Any]  # JSON. surface.js lists the kinds.
Send = Callable[[Message, bytes | None], None]  # A message, and a file that goes with it.

BASE = (PALETTE, "screens/screens.css")
BACK = "back"
DEEPEST = 12  # Screens on top of each other.


class Session:
    """It shows the last of its `screens`, with a way back to the one before."""

    # An unforeseen error's text might hold a hidden card, so this must not lead to the browser.
    log: "logging.Logger | logging.LoggerAdapter[Any]" = logging.getLogger("tentacles_nb")

    def __init__(self, screen: Screen) -> None:
        self.visit = current_visit()
        self.screens: list[Screen] = []
        self._send: Send | None = None
        self._scene = Scene([])
        self._serial = self._shown = 0  # How many scenes, and how many screens, there have been.
        self._is_open = self._holding = False
        self._awaited: list[asyncio.Task[None]] = []
        self.open_screen(screen)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def connect(self, send: Send) -> None:
        """From now on every scene goes this way, the present one first."""
        self._send = send
        self.redraw()

    def send(self, message: Message, file: bytes | None = None) -> None:
        if self._send:
            self._send(message, file)

    def receive(self, message: Message, file: bytes = b"") -> None:
        """Act on a browser's message. Each gets one `answered`, whatever happens."""
        self._awaited = []
        with self.guarded():
            if "open" in message:
                self._open(message)
            elif self._is_timely(message):
                with self.one_scene():
                    self._act(message, file)
        answered = {"answered": True}
        if self._awaited:
            work = asyncio.gather(*self._awaited, return_exceptions=True)
            work.add_done_callback(lambda _: self.send(answered))
        else:
            self.send(answered)

    def answer_after(self, task: asyncio.Task[None]) -> None:
        self._awaited.append(task)

    def _open(self, message: Message) -> None:
        if not self._is_open and isinstance(message.get("stored"), str):
            with self.one_scene():
                self.screens[0].restore(message["stored"])
        first, self._is_open = not self._is_open, True
        self.screen.opened()
        if first and isinstance(message.get("game"), dict):
            self._await(self.screen.reopen(message["game"]))

    def _act(self, message: Message, file: bytes) -> None:
        screen = self.screen
        if "fields" in message:
            screen.edit({name: str(value) for name, value in message["fields"].items()})
        if "upload" in message:
            self._await(screen.upload(str(message["upload"]), str(message["name"]), file))
        if isinstance(message.get("game"), dict):
            self._await(screen.reopen(message["game"]))
        if message.get("click"):
            self.click(str(message["click"]))
        elif message.get("drag"):
            screen.drag([str(target) for target in message["drag"]])

    def _await(self, work: Awaitable[None]) -> None:
        async def then_draw() -> None:
            try:
                await work
            finally:
                screen.changed()

        screen = self.screen
        screen.run(then_draw(), awaited=True)

    def _is_timely(self, message: Message) -> bool:
        """A click counts only on a control that is still shown, for the question it was under."""
        target = message.get("click")
        targets = message.get("drag") if target is None else [target]
        if message.get("screen") != self._shown or not targets:
            return message.get("screen") == self._shown
        html = self._scene.frames[-1].html
        shown = all(f'data-click="{escape(each)}"' in html for each in targets)
        current = message.get("stamp") == self._scene.stamp
        return shown and (current or target in self.screen.anytime)

    def click(self, target: str) -> None:
        """Do what a click on this target does."""
        with self.one_scene():
            if target == BACK and self.screens[1:]:
                self.screens.pop().close()
                self._shown += 1
                self.screen.uncovered()
            else:
                self.screen.click(target)

    def open_screen(self, screen: Screen, *, replacing: Screen | None = None) -> None:
        """Show a screen on top, or in place of another and of all on top of that."""
        while replacing in self.screens:
            self.screens.pop().close()
        if len(self.screens) == DEEPEST:
            self.screens.pop(1).close()
        screen.session = self
        self.screens.append(screen)
        self._shown += 1
        self.redraw()
        if self._is_open:
            screen.opened()

    def redraw(self) -> None:
        if self._send and not self._holding:
            self.send({"scene": self.draw()})

    def draw(self) -> Message:
        """The scene, as a browser is sent it."""
        with self.visit.entered():
            scene = self.screen.draw()
        scene = Scene([Frame(scene)]) if isinstance(scene, str) else scene
        if self.screens[1:]:
            back = h("div", button(f"← {self.screens[-2].way_back}", BACK), cls="tn-back")
            frames = [frame._replace(html=join(back, frame.html)) for frame in scene.frames]
            scene = scene._replace(frames=frames)
        self._serial += 1
        self._scene = scene
        return {
            **scene._asdict(),
            "serial": self._serial,
            "screen": self._shown,
            "assets": list(dict.fromkeys(filter(None, [*BASE, *self.screen.assets]))),
            "storage_key": self.screens[0].storage_key,
            "owns_address": self.screens[0].owns_address,
            "needs_python": self.screen.needs_python,
        }

    def download(self, title: str, kind: str, data: bytes | str) -> None:
        """A file travels as a message, never as state, which every browser would be sent."""
        stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "cards"
        self.send({"save": f"{stem}.{kind}"}, data.encode() if isinstance(data, str) else data)

    def store(self, text: str) -> None:
        """Have the browser store this for the first screen's `restore`, over a reload."""
        self.send({"store": text})

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Act for this visitor, and put any error on their page and on nobody else's."""
        try:
            with self.visit.entered():
                yield
        except GameError as error:
            self.send({"trouble": str(error)})
        except Exception as error:
            self.log.exception("A screen failed")
            kind = type(error).__name__
            self.send({"trouble": f"Something went wrong ({kind}). All is as you see it."})

    @contextmanager
    def one_scene(self) -> Iterator[None]:
        """Draw once, at the end, however much changes meanwhile."""
        held, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = held
            self.redraw()

    def close(self) -> None:
        self._send = None
        for screen in self.screens:
            screen.close()

    def __repr__(self) -> str:
        return str(self.screens[0])


def shown(session: S) -> S:
    """What a notebook's cell is given: in a Jupyter kernel, a widget that stands for it."""
    if not session.visit.shows_widgets:
        return session
    from tentacles_nb.screens.widget import Widget

    return cast(S, Widget(session))
