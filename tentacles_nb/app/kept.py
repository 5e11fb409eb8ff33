"""A page's outputs, computed once with no visitor in it and kept on disk for everyone."""

import asyncio
import gzip
import json
import os
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import cast
from zlib import error as Damaged

from tentacles_nb.app.fingerprint import package_fingerprint
from tentacles_nb.app.kernels.kernel import KernelLost
from tentacles_nb.app.outputs import Output
from tentacles_nb.app.pages import Page
from tentacles_nb.app.visitors import Frozen, Visitor

MOST_IN_MEMORY, MOST_ON_DISK = 100, 500


class Rendering:
    """It can be followed while it is being made, by any number of visitors."""

    def __init__(self) -> None:
        self.cells: list[list[Output]] = []
        self.frozen: Frozen = ()
        self.maker: Visitor | None = None
        self._followers = 0
        self._grown = asyncio.Event()

    def shows(self, kind: str) -> bool:
        return any(output.kind == kind for cell in self.cells for output in cell)

    async def follow(self) -> AsyncIterator[list[Output]]:
        self._followers += 1
        sent = 0
        try:
            while self.maker or sent < len(self.cells):
                if sent < len(self.cells):
                    sent += 1
                    yield self.cells[sent - 1]
                elif self.maker:
                    self.maker.attend()
                    await self._grown.wait()
        finally:
            self._followers -= 1
            if self.maker and not self._followers:
                self.maker.leave_alone(None)

    async def make(self, maker: Visitor, first: str) -> None:
        try:
            await maker.kernel.run(first)
            async for outputs in maker.cells:
                self.cells.append(outputs)
                self._wake_followers()
            now = maker.kernel.surfaces  # A later cell may have changed an earlier one's.
            self.cells = [
                [
                    Output("surface", now[o.id]["scene"], now[o.id]["assets"]) if o.id else o
                    for o in cell
                ]
                for cell in self.cells
            ]
            if not (self.shows("error") or self.shows("rich")):
                frozen = await maker.call("freeze", list(maker.slots.values()))
                self.frozen = cast(Frozen, frozen or ())
        except KernelLost:
            self.cells.append([Output("error", "")])
        finally:
            self.maker = None
            maker.end()
            self._wake_followers()

    def _wake_followers(self) -> None:
        self._grown.set()
        self._grown = asyncio.Event()


class Kept:
    """Renderings by their page's version. A folder that can't be written costs only time."""

    def __init__(self, folder: Path, admit: Callable[[Page], Visitor]) -> None:
        self._folder, self._admit = folder, admit
        self._known: OrderedDict[str, Rendering] = OrderedDict()
        self.making: dict[str, asyncio.Task[None]] = {}

    def find(self, version: str) -> Rendering | None:
        if version not in self._known and (read := self._read(version)):
            self._remember(version, read)
        return self._known.get(version)

    def get(self, page: Page, first: str = "") -> Rendering:
        """If it is missing, start making it, with the code `first`. May raise Full."""
        if rendering := self.find(page.version):
            return rendering
        rendering = Rendering()
        rendering.maker = maker = self._admit(page)
        self._remember(page.version, rendering)
        self.making[page.version] = asyncio.create_task(self._make(rendering, maker, first))
        return rendering

    async def _make(self, rendering: Rendering, maker: Visitor, first: str) -> None:
        version, code = maker.page.version, package_fingerprint()
        await rendering.make(maker, first)
        del self.making[version]
        if rendering.shows("error") or code != package_fingerprint():
            self._known.pop(version, None)
        else:
            with suppress(OSError):
                self._write(version, rendering)

    def _remember(self, version: str, rendering: Rendering) -> None:
        self._known[version] = rendering
        if len(self._known) > MOST_IN_MEMORY:
            self._known.popitem(last=False)

    def _read(self, version: str) -> Rendering | None:
        path, rendering = self._folder / f"{version}.json.gz", Rendering()
        try:
            cells, rendering.frozen = json.loads(gzip.decompress(path.read_bytes()))
        except (OSError, EOFError, ValueError, Damaged):
            return None
        rendering.cells = [[Output(*output) for output in cell] for cell in cells]
        with suppress(OSError):
            path.touch()
        return rendering

    def _write(self, version: str, rendering: Rendering) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # A pickle is code.
        draft = self._folder / f"{version}.{os.getpid()}"
        text = json.dumps([rendering.cells, rendering.frozen])
        draft.write_bytes(gzip.compress(text.encode(), compresslevel=1))
        draft.replace(self._folder / f"{version}.json.gz")
        by_use = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime)
        for path in by_use[:-MOST_ON_DISK]:
            path.unlink()
