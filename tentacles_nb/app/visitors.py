"""The pages that have a kernel, and who gets one when there are too many."""

import asyncio
import json
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from enum import IntEnum
from typing import Protocol

from traitlets.log import get_logger

from tentacles_nb.app import outputs
from tentacles_nb.app.kernels.kernel import Kernel, KernelLost, Listener
from tentacles_nb.app.outputs import Output
from tentacles_nb.app.pages import Page

UNCLAIMED_SECONDS = 30  # For a page that has been sent to open its socket.
DROPPED_SECONDS = 90  # For one that vanished without a goodbye to come back.
Frozen = Sequence[tuple[list[int], str]]  # Groups of slots, each with its pickle.


class Reason(IntEnum):
    """Why a page's socket is closed. live.js has the same numbers."""

    LOST = 4000
    FULL = 4001
    STALE = 4002
    ELSEWHERE = 4003


class Full(Exception):
    """There is no place for another kernel."""


class Browser(Protocol):
    def send(self, message: Mapping[str, object], file: bytes | None = None) -> None: ...
    def dismiss(self, reason: Reason) -> None: ...


class Visitor:
    """One page and its kernel. The page's surfaces are numbered in order: those are its slots."""

    def __init__(self, page: Page, start: Callable[[Listener], Kernel], seat: str = "") -> None:
        self.page, self.seat, self.token = page, seat, secrets.token_hex(16)
        self.slots: dict[int, str] = {}
        self.frozen: Frozen = ()
        self._assets: set[str] = set()  # Those that the browser has.
        self.browser: Browser | None = None
        self.alone_since: float | None = None
        self.has_ended = False
        self.cells = self._run()  # Each code cell's outputs, up to the first cell that fails.
        self._missed: deque[tuple[dict[str, object], bytes | None]] = deque(maxlen=20)
        self._timer: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()
        self.kernel = start(self._pass_on)
        self.kernel.ended.add_done_callback(lambda _: self.end())

    async def _run(self) -> AsyncIterator[list[Output]]:
        slot = 0
        for cell in self.page.code_cells:
            shown = list(outputs.sort(await self.kernel.run(cell.source), self.kernel.surfaces))
            for output in shown:
                if output.kind == "surface":
                    self.slots.setdefault(slot, output.id)
                    slot += 1
            yield shown
            if errors := [output.content for output in shown if output.kind == "error"]:
                get_logger().error("A cell of %s failed:\n%s", self.page.path, errors[0])
                if "raises-exception" not in cell.metadata.get("tags", ()):
                    return

    async def call(self, function: str, argument: object) -> object:
        """What a function of kernels/frozen.py prints, or None if it fails."""
        module = "__import__('importlib').import_module('tentacles_nb.app.kernels.frozen')"
        shown = list(outputs.sort(await self.kernel.run(f"{module}.{function}({argument!r})"), {}))
        if errors := [output.content for output in shown if output.kind == "error"]:
            get_logger().error("%s will run for each visitor:\n%s", self.page.path, errors[0])
            return None
        return json.loads("".join(output.content for output in shown).splitlines()[-1])

    async def tell(self, slot: int, message: object, files: Sequence[bytes]) -> None:
        """Pass a message to a surface. On a kept page, the first one brings the surface to life."""
        async with self._turn:
            if slot not in self.slots:
                before = set(self.slots)
                await self._wake(slot)
                for woken in self.slots.keys() - before:
                    self._show(woken)
        if slot not in self.slots:
            raise KernelLost
        self.kernel.tell(self.slots[slot], message, files)

    async def _wake(self, slot: int) -> None:
        for slots, pickle in self.frozen:
            if slot in slots and isinstance(ids := await self.call("thaw", pickle), list):
                self.slots |= zip(slots, ids, strict=True)
        if slot not in self.slots:
            async for _ in self.cells:
                if slot in self.slots and self.page.is_lesson:
                    break  # Its later steps can wait until they are shown.

    def note_assets(self, shown: Sequence[Output]) -> None:
        """These outputs' assets came with the page."""
        self._assets.update(name for output in shown for name in json.loads(output.assets))

    def attach(self, browser: Browser) -> None:
        if self.browser:
            self.browser.dismiss(Reason.ELSEWHERE)
        self.attend()
        self.browser = browser
        browser.send({"token": self.token})
        for slot in self.slots:
            self._show(slot)
        while self._missed:
            browser.send(*self._missed.popleft())

    def attend(self) -> None:
        self.alone_since = None
        if self._timer:
            self._timer.cancel()

    def leave_alone(self, seconds: float | None) -> None:
        """Nobody is waiting on it. It ends after this long, or sooner if its place is needed."""
        self.attend()
        self.browser, self.alone_since = None, time.monotonic()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.end)

    def end(self, reason: Reason = Reason.LOST) -> None:
        self.has_ended = True
        self.attend()
        self.kernel.stop()
        browser, self.browser = self.browser, None
        if browser:
            browser.dismiss(reason)

    def _show(self, slot: int) -> None:
        if self.browser:
            state = self.kernel.surfaces[self.slots[slot]]
            assets = {k: v for k, v in json.loads(state["assets"]).items() if k not in self._assets}
            self._assets.update(assets)
            self.browser.send({"slot": slot, "scene": state["scene"], "assets": assets})

    def _pass_on(self, surface: str, message: object, files: Sequence[memoryview]) -> None:
        for slot in (slot for slot, id in self.slots.items() if id == surface):
            letter = {"slot": slot, "message": message}, bytes(files[0]) if files else None
            if message is None:
                self._show(slot)
            elif self.browser:
                self.browser.send(*letter)
            else:
                self._missed.append(letter)


class Room:
    """It has `places` for anyone, and up to `most` once players of stored games are counted."""

    def __init__(self, places: int, most: int) -> None:
        self.places, self.most = places, most
        self._visitors: list[Visitor] = []

    @property
    def visitors(self) -> list[Visitor]:
        return [visitor for visitor in self._visitors if not visitor.has_ended]

    def find(self, token: str) -> Visitor | None:
        return next((each for each in self.visitors if each.token == token), None)

    def admit(self, page: Page, start: Callable[[Listener], Kernel], seat: str = "") -> Visitor:
        """`seat` is the secret of a player's link. May raise Full."""
        alone = [each for each in self.visitors if each.alone_since is not None]
        for each in sorted(alone, key=lambda each: each.alone_since or 0):
            if len(self.visitors) >= self.places:
                each.end()
        twins = [each for each in self.visitors if seat and each.seat == seat]
        if twins and len(self.visitors) >= self.places:
            twins[0].end(Reason.ELSEWHERE)
        elif len(self.visitors) >= (self.most if seat else self.places):
            raise Full
        visitor = Visitor(page, start, seat)
        self._visitors.append(visitor)
        visitor.kernel.ended.add_done_callback(lambda _: self._visitors.remove(visitor))
        return visitor

    async def empty(self) -> None:
        for visitor in self.visitors:
            visitor.browser = None  # Its socket just drops, so it waits for the server's return.
            visitor.end()
        await asyncio.gather(*(visitor.kernel.ended for visitor in self._visitors))
