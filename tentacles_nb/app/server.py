"""Standalone Voilà, cut down to what the app needs."""

import asyncio
import logging
import mimetypes
import shutil
import signal
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from traitlets.config import Config
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from tentacles_nb.app import limits, network, notebooks
from tentacles_nb.app.handlers import TYPES, Handler
from tentacles_nb.app.kernels.launcher import Kernels, Nursery, NurseryKernelManager
from tentacles_nb.app.prepare import prepare
from tentacles_nb.app.routes import routes
from tentacles_nb.app.settings import use_own_python
from tentacles_nb.app.site import Site
from tentacles_nb.app.visitors import Room
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.visit import Host

IDLE_CONNECTION_SECONDS = 120

OPEN_TO_NETWORK = """\
This is open to your network. Anyone who can reach this machine can take the lessons and start
games, with no password. They can't run code, or see a hand without that seat's link. Traffic is
not encrypted, so use a network that you trust."""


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


class ToHub(web.RequestHandler):
    def get(self, *_: str, **__: str) -> None:
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"{self.settings['base_url']}voila/render/{notebooks.HUB}{query}")


class Missing(Handler):
    def get(self) -> None:
        raise web.HTTPError(404)


class Files(AllowListFileHandler):  # type: ignore[misc]
    """The pictures beside the notebooks."""

    async def get(self, path: str, include_body: bool = True) -> None:
        if not self.settings["tentacles"].serves(path):
            raise web.HTTPError(404)
        await super().get(path, include_body)


class Goodbye(web.RequestHandler):
    """Voilà's front end asks to stop its kernel, which the page's own socket sees to."""

    def post(self, _: str) -> None:
        self.set_status(204)


class App(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    options: Options
    room: Room
    host: Host

    def init_handlers(self) -> list[Any]:
        self.site = Site(self.options.notebooks, self.kernel_manager, self.room, self.host)
        self.app.settings["tentacles"] = self.site
        ours = routes(self.site, self.base_url)
        replaced = {
            TornadoVoilaHandler: None,
            VoilaContentsHandler: None,
            TornadoVoilaTreeHandler: ToHub,
            VoilaShutdownKernelHandler: Goodbye,
        }
        voila: list[Any] = []
        for pattern, handler, *arguments in super().init_handlers():
            if handler not in replaced:
                voila.append(
                    (pattern, {AllowListFileHandler: Files}.get(handler, handler), *arguments)
                )
            elif replaced[handler]:
                voila.append((pattern, replaced[handler]))
        others = [(self.base_url.rstrip("/") or "/", ToHub), ("/", ToHub)]
        return [*ours, *voila, *others, ("/.*", Missing, ours[0][2])]

    def listen(self) -> None:
        self.app.add_transform(web.GZipContentEncoding)
        proxied = self.options.base_url is not None
        server = HTTPServer(
            self.app, xheaders=proxied, idle_connection_timeout=IDLE_CONNECTION_SECONDS
        )
        server.add_sockets(self.sockets)
        shutil.rmtree(self.connection_dir)  # Each kernel has a file of its own instead.
        IOLoop.current().run_sync(lambda: self._serve(server))

    async def _serve(self, server: HTTPServer) -> None:
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(
                    getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopped.set)
                )
        PeriodicCallback(lambda: None, 500).start()  # Windows hears Ctrl+C only when it wakes.
        preparing = asyncio.create_task(prepare(self.site)) if self.options.prepare else None
        self._announce()
        await stopped.wait()
        server.stop()
        if preparing:
            preparing.cancel()
        await self.room.empty()
        with suppress(TableError), self.site.store() as store:
            if store:
                store.database.settle()  # A kernel may have been stopped before it could.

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
        if self.room.places < options.max_visitors:
            print(f"The system's limit on open files leaves room for {self.room.places} visitors.")
        print(f"Games are kept in {options.data}. Press Ctrl+C to stop.", flush=True)
        if options.open_browser:
            threading.Thread(target=_open_browser, args=(address,), daemon=True).start()


def serve(options: Options) -> None:
    """Serve until interrupted."""
    room = limits.room_for(options.max_visitors)
    sockets = network.listen(options.host, options.port)
    for suffix, kind in TYPES.items():  # Some Windows registries call a script plain text.
        mimetypes.add_type(kind, suffix)
    with closing(Nursery()) as NurseryKernelManager.source:
        app = _build(options, local=network.is_loopback(sockets[0].getsockname()[0]))
        app.sockets, app.options, app.room = sockets, options, room
        app.host = Host(options.data, options.only, next(iter(_origins(sockets[0])), ""))
        app.start()


def _origins(listener: socket.socket) -> list[str]:
    """Its addresses on the network, if it listens on them all."""
    bound, port = listener.getsockname()[:2]
    addresses = network.own_addresses() if network.is_wildcard(bound) else []
    return [network.origin(address, port) for address in addresses]


def _build(options: Options, *, local: bool) -> App:
    config = Config()
    use_own_python(config)
    config.VoilaConfiguration.multi_kernel_manager_class = Kernels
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
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    return app


def _open_browser(address: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(address, new=2)
