"""The Voilà application: its routes, and its life from the first line printed to Ctrl+C."""

import asyncio
import gc
import logging
import mimetypes
import re
import shutil
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.routing import PathMatches
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from tentacles_nb import games
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.core.errors import GameError
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.jupyter import use_own_python
from tentacles_nb.hosts.pages.folder import Folder
from tentacles_nb.hosts.server import handlers, limits, network, pool
from tentacles_nb.hosts.server.live import LiveHandler
from tentacles_nb.hosts.server.server import ASSET_TYPES, Server
from tentacles_nb.hosts.server.tables.store import InUse, Store
from tentacles_nb.hosts.server.tables.tables import Tables
from tentacles_nb.hosts.voila import SETTING

ABANDONED_KERNEL_SECONDS = 90
IDLE_CONNECTION_SECONDS = 120

OPEN_TO_NETWORK = """\
This is open to your network. Anyone who can reach this machine can take the lessons and start
games, with no password. They can't run code, or see a hand without that seat's link. Traffic is
not encrypted, so use a network that you trust."""
SECOND_SERVER = """\
Another tentacles-nb has the data folder, so here each game is for one screen, and its browser keeps
it. For games on separate screens, give this one a folder of its own with --data."""


@dataclass(frozen=True)
class Options:
    notebooks: Path
    data: Path
    host: str
    port: int
    base_url: str | None  # given only behind a proxy
    only: str | None
    max_visitors: int
    open_browser: bool
    prepare: bool
    keep_days: int | None


class _When(PathMatches):
    """An address whose last part passes a test."""

    def __init__(self, pattern: str, test: Callable[[str], object]) -> None:
        super().__init__(pattern)
        self.test = test

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        found = self.regex.match(request.path)
        return super().match(request) if found and self.test(unquote(found[1])) else None


class App(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    options: Options
    server: Server

    def init_handlers(self) -> list[Any]:
        """Ours come first. A notebook that none of them takes goes to Voilà's own handler."""
        self.app.settings |= {"tentacles": self.server, "log": self.log}
        folder, voila = self.server.folder, f"{re.escape(self.base_url)}voila"
        page = f"{voila}/render/(.*)"

        def is_one_too_many(path: str) -> bool:
            most = min(limits.MOST_KERNELS, self.options.max_visitors)
            return path.endswith(".ipynb") and len(self.kernel_manager) >= most

        ours = [
            (_When(page, folder.shipped), handlers.PageHandler),
            (_When(page, lambda path: not folder.serves(path)), handlers.Refusal),
            (_When(page, is_one_too_many), handlers.Refusal, {"status": 503}),
            (f"{voila}/live/(.*)", LiveHandler),
            (f"{voila}/assets/[0-9a-f]+/(.*)", handlers.AssetHandler),
            (f"{voila}/games", handlers.GamesHandler),
        ]
        replaced: dict[type, Callable[[list[Any]], tuple[Any, ...]]] = {
            TornadoVoilaTreeHandler: lambda _: (handlers.ToStart,),
            VoilaContentsHandler: lambda _: (handlers.Refusal,),
            AllowListFileHandler: lambda arguments: (handlers.Files, *arguments),
        }
        its_own = [
            (pattern, *(replaced[handler](rest) if handler in replaced else (handler, *rest)))
            for pattern, handler, *rest in super().init_handlers()
        ]
        starts = [(self.base_url.rstrip("/") or "/", handlers.ToStart), ("/", handlers.ToStart)]
        return [*ours, *its_own, *starts, ("/.*", handlers.Refusal)]

    def listen(self) -> None:
        self.app.add_transform(web.GZipContentEncoding)
        proxied = self.options.base_url is not None
        server = HTTPServer(
            self.app, xheaders=proxied, idle_connection_timeout=IDLE_CONNECTION_SECONDS
        )
        server.add_sockets(self.sockets)
        gc.freeze()  # A collection that went through Jupyter's modules would hold up every click.
        try:
            IOLoop.current().run_sync(lambda: self._serve(server))
        finally:
            shutil.rmtree(self.connection_dir)

    async def _serve(self, server: HTTPServer) -> None:
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(
                    getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopped.set)
                )
        PeriodicCallback(lambda: None, 500).start()  # Windows hears Ctrl+C only when it wakes.
        preparing = asyncio.create_task(self._prepare())
        self._announce()
        await stopped.wait()
        server.stop()
        preparing.cancel()
        await self.kernel_manager.shutdown_all(now=True)

    async def _prepare(self) -> None:
        """Compile the kernels in one worker, and then have every worker load them."""
        names = [name for name in games.NAMES if name not in self.server.folder.left_out]
        job = partial(_warm_up, [name for name in names if games.has(name, "fast")])
        if self.options.prepare:
            with suppress(GameError):
                await self.server.pool.call(job)
                await asyncio.gather(*(self.server.pool.call(job) for _ in range(pool.SIZE)))

    def _announce(self) -> None:
        bound, port = self.sockets[0].getsockname()[:2]
        here = "127.0.0.1" if bound == "0.0.0.0" else "::1" if bound == "::" else bound
        address, options = network.origin(here, port) + self.base_url, self.options
        if options.port not in (0, port):
            print(f"Port {options.port} is taken, so this is on port {port}.")
        print(f"tentacles-nb is at {address}")
        for origin in _origins(self.sockets[0]):
            print(f"On your network: {origin}{self.base_url}")
        if not network.is_loopback(bound):
            print(OPEN_TO_NETWORK)
        if self.server.room.places < options.max_visitors:
            places = self.server.room.places
            print(f"The system's limit on open files leaves room for {places} visitors.")
        for trouble in self.server.folder.troubles():
            print(trouble)
        kept = f"Games are kept in {options.data}." if self.server.tables else SECOND_SERVER
        print(f"{kept} Press Ctrl+C to stop.", flush=True)
        if options.open_browser:
            threading.Thread(target=_open_browser, args=(address,), daemon=True).start()


def serve(options: Options) -> None:
    """Serve until interrupted."""
    room = limits.room_for(options.max_visitors)
    sockets = network.listen(options.host, options.port)
    for suffix, kind in ASSET_TYPES.items():  # Some Windows registries call a script plain text.
        mimetypes.add_type(kind, suffix)
    with ExitStack() as stack:
        tables = None
        with suppress(InUse):
            store = stack.enter_context(closing(Store(options.data)))
            tables = Tables(store, options.keep_days)
        folder, workers = (
            Folder(options.notebooks, options.only),
            stack.enter_context(closing(pool.Pool())),
        )
        app = _build(options, folder, local=network.is_loopback(sockets[0].getsockname()[0]))
        app.sockets, app.options = sockets, options
        app.server = Server(folder, workers, room, tables, next(iter(_origins(sockets[0])), ""))
        app.start()


def _warm_up(names: list[str]) -> None:
    import pandas  # noqa: F401  # As a slider will.

    from tentacles_nb.analysis import plots  # noqa: F401

    for name in names:
        fast_of(name).warm()


def _origins(listener: socket.socket) -> list[str]:
    """Its addresses on the network, if it listens on them all."""
    bound, port = listener.getsockname()[:2]
    addresses = network.own_addresses() if network.is_wildcard(bound) else []
    return [network.origin(address, port) for address in addresses]


def _build(options: Options, folder: Folder, *, local: bool) -> App:
    def place(request: web.RequestHandler, notebook: NotebookNode, cwd: str) -> None:
        notebook.metadata[SETTING] = folder.setting(request.path_args[0])
        left_out = notebooks.left_out(folder.only)
        notebook.cells = [c for c in notebook.cells if left_out.isdisjoint(notebooks.tags(c))]

    config = Config()
    use_own_python(config)
    config.VoilaConfiguration.update(
        template="tentacles", allow_template_override="NOTEBOOK", prelaunch_hook=place
    )
    config.MappingKernelManager.update(cull_idle_timeout=ABANDONED_KERNEL_SECONDS, cull_interval=30)
    roomy = limits.can_keep_connections(options.max_visitors)
    app: App = App.instance(
        config=config,
        root_dir=str(options.notebooks),
        base_url=options.base_url or "/",
        config_file_paths=[],  # a stray voila.json must not change what is served
        log_level=logging.ERROR,
        tornado_settings={
            # Else refuse other sites' host names.
            "allow_remote_access": options.base_url is not None or not local,
            "log_function": lambda handler: None,  # an address can hold a seat's secret
            "headers": {
                "Referrer-Policy": "same-origin",
                **({} if roomy else {"Connection": "close"}),
            },
        },
    )
    app.initialize([])
    logging.getLogger("tentacles_nb").addHandler(logging.StreamHandler())
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    return app


def _open_browser(address: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(address, new=2)
