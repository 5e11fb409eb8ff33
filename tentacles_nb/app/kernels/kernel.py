"""One running kernel: it runs cells, and passes messages to and from its surfaces."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from queue import Empty
from typing import Any

import zmq.asyncio
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyter_server.utils import ApiPath
from nbclient.exceptions import CellExecutionComplete
from nbformat import NotebookNode
from traitlets.log import get_logger
from voila.execute import VoilaExecutor

START_SECONDS = 120
STATE = ("scene", "assets")
# Takes a surface's id, then one of its messages and any files, or None when it has been redrawn.
Listener = Callable[[str, object, Sequence[memoryview]], None]


class KernelLost(Exception):
    """It died, was stopped, or never started."""


@cache
def _sockets() -> zmq.asyncio.Context:
    """One context for all, as each has threads and five open files of its own."""
    context = zmq.asyncio.Context()
    context.setsockopt(zmq.RECONNECT_IVL, 10)  # We connect before the kernel listens.
    return context


class Kernel:
    """It starts at once. `ended` is done when it has gone, for whatever reason."""

    def __init__(
        self,
        manager: MappingKernelManager,
        name: str,
        folder: str,
        env: Mapping[str, str],
        listener: Listener,
    ) -> None:
        self.id = ""
        self.surfaces: dict[str, dict[str, str]] = {}
        self._manager, self._listener = manager, listener
        self._stopping, self._turn = False, asyncio.Lock()
        self._heard: asyncio.Future[None] = asyncio.Future()
        self._running: tuple[str, asyncio.Future[None]] | None = None
        self._reading: asyncio.Task[None] | None = None
        self.ended = asyncio.create_task(self._live(name, folder, env))

    async def run(self, source: str) -> list[NotebookNode]:
        """A cell's outputs."""
        async with self._turn:
            await self._until(self._heard)
            cell = NotebookNode(cell_type="code", outputs=[], metadata={})
            self._executor.nb.cells.append(cell)
            self._executor.clear_before_next_output = False
            request = self._client.execute(
                source, store_history=False, allow_stdin=False, stop_on_error=False
            )
            self._running = request, asyncio.Future()
            await self._until(self._running[1])
            return list(cell.outputs)

    def tell(self, surface: str, message: object, files: Sequence[bytes]) -> None:
        content = {"comm_id": surface, "data": {"method": "custom", "content": message}}
        if not (self._stopping or self.ended.done()):
            socket = self._client.shell_channel.socket
            self._client.session.send(socket, "comm_msg", content, buffers=list(files))

    def stop(self) -> None:
        self._stopping = True
        if self._reading:
            self._reading.cancel()

    async def _until(self, event: asyncio.Future[None]) -> None:
        await asyncio.wait([event, self.ended], return_when=asyncio.FIRST_COMPLETED)
        if self._stopping or self.ended.done():
            raise KernelLost

    async def _live(self, name: str, folder: str, env: Mapping[str, str]) -> None:
        await self._live_once(name, folder, env)
        if not self._stopping:  # Jupyter picks its ports ahead, so one may be taken meanwhile.
            await self._live_once(name, folder, env)
        self._stopping = True

    async def _live_once(self, name: str, folder: str, env: Mapping[str, str]) -> None:
        try:
            start = self._manager.start_kernel(
                kernel_name=name, path=ApiPath(folder), env=dict(env)
            )
            self.id = await ensure_async(start)
            if not self._stopping:
                self._reading = asyncio.create_task(self._read())
                with suppress(asyncio.CancelledError):
                    await self._reading
        except Exception:
            get_logger().exception("A page's kernel failed")
        self._stopping |= self._heard.done()
        if self.id in self._manager and not self._manager.get_kernel(self.id).shutting_down:
            await ensure_async(self._manager.shutdown_kernel(self.id, now=True))

    async def _read(self) -> None:
        process: Any = self._manager.get_kernel(self.id)
        await asyncio.shield(asyncio.wrap_future(process.ready))
        process.stop_restarter()  # A restarted kernel would be empty.
        self._client = client = process.client(context=_sockets())
        notebook = NotebookNode(cells=[])
        self._executor = VoilaExecutor(notebook, record_timing=False)
        self._executor.kc = client
        deadline = asyncio.get_running_loop().time() + START_SECONDS
        try:
            while True:
                if starting := not self._heard.done():
                    client.kernel_info()  # Its echo shows that nothing published will be missed.
                try:
                    self._take(await client.get_iopub_msg(timeout=0.1 if starting else 1))
                except Empty:
                    late = starting and asyncio.get_running_loop().time() > deadline
                    if late or not await ensure_async(process.is_alive()):
                        return
        finally:
            client.shell_channel.stop()
            client.iopub_channel.stop()

    def _take(self, message: dict[str, Any]) -> None:
        if not self._heard.done():
            self._heard.set_result(None)
        if message["msg_type"].startswith("comm"):
            self._take_from_widget(message)
        request, done = self._running or ("", self._heard)
        if not done.done() and message["parent_header"].get("msg_id") == request:
            cells = self._executor.nb.cells
            try:
                self._executor.process_message(message, cells[-1], len(cells) - 1)
            except CellExecutionComplete:
                done.set_result(None)

    def _take_from_widget(self, message: dict[str, Any]) -> None:
        id, data = message["content"]["comm_id"], message["content"].get("data") or {}
        state = data.get("state", {})
        if message["msg_type"] == "comm_open" and state.keys() >= {*STATE, "_esm"}:
            self.surfaces[id] = {}
        if id not in self.surfaces:
            return
        self.surfaces[id] |= {name: state[name] for name in STATE if name in state}
        if data.get("method") == "custom":
            self._listener(id, data["content"], message["buffers"])
        elif "scene" in state:
            self._listener(id, None, ())
