"""Standalone Voilà, cut down to what the app needs."""

import logging
import os
import signal
import socket
import tempfile
import threading
import webbrowser
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from tentacles_nb.app import network, notebooks
from tentacles_nb.app.settings import configure

ABANDONED_SECONDS = 90  # a kernel outlives a page that vanished without a goodbye by this long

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


class Page(TornadoVoilaHandler):  # type: ignore[misc]
    """A notebook, if there is room for one more visitor."""

    arriving = 0  # requests that were let in, and whose kernels aren't listed yet

    async def get(self, path: str | None = None) -> None:
        if len(self.kernel_manager) + Page.arriving >= self.settings["max_visitors"]:
            self.set_header("Retry-After", "60")
            self.set_status(503)
            self.finish(self.render_template("error.html", status_code=503))
            return
        Page.arriving += 1
        try:
            page = self.get_generator(path=path)
            html = await anext(page, None)  # the first piece comes once the kernel is listed
        finally:
            Page.arriving -= 1
        while html is not None:
            self.write(html)
            self.flush()
            html = await anext(page, None)


class ToHub(web.RequestHandler):
    def get(self, *_: str, **__: str) -> None:
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"{self.settings['base_url']}voila/render/{notebooks.HUB}{query}")


class Missing(Page):
    async def get(self, path: str | None = None) -> None:
        raise web.HTTPError(404)


class App(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]

    def init_handlers(self) -> list[Any]:
        routes: list[Any] = []
        for pattern, handler, *arguments in super().init_handlers():
            if handler is TornadoVoilaTreeHandler:
                routes.append((pattern, ToHub))
            elif handler is TornadoVoilaHandler:
                routes.append((pattern, Page, *arguments))
            elif handler is not VoilaContentsHandler:
                routes.append((pattern, handler, *arguments))
        return [
            *routes,
            (self.base_url.rstrip("/") or "/", ToHub),
            ("/", ToHub),
            ("/(.*)", Missing, {"voila_configuration": self.voila_configuration}),
        ]

    def listen(self) -> None:
        proxied = self.tornado_settings["proxied"]
        HTTPServer(self.app, xheaders=proxied).add_sockets(self.sockets)
        self.ioloop: Any = IOLoop.current()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), self.ask_to_stop)
        try:
            self.ioloop.start()
        finally:
            self.stop()

    def ask_to_stop(self, *_: object) -> None:
        self.ioloop.asyncio_loop.call_soon_threadsafe(self.ioloop.stop)


def serve(options: Options) -> None:
    """Serve until interrupted."""
    sockets = network.listen(options.host, options.port)
    bound, port = sockets[0].getsockname()[:2]
    base_url = options.base_url or "/"
    here = "127.0.0.1" if bound == "0.0.0.0" else "::1" if bound == "::" else bound
    address = network.origin(here, port) + base_url
    others = network.own_addresses() if network.is_wildcard(bound) else []

    # Kernels inherit these; tentacles_nb.tables.visit reads them.
    os.environ["TENTACLES_DATA"] = str(options.data)
    os.environ["TENTACLES_ONLY"] = options.only or ""
    os.environ["TENTACLES_ORIGIN"] = network.origin(others[0], port) if others else ""

    with ExitStack() as stack:
        root = options.notebooks
        if options.only:  # what isn't in the served folder can't be reached by any address
            root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tentacles-")))
            notebooks.copy(options.notebooks, root, without=notebooks.left_out(options.only))
        app = _build(root, options, local=network.is_loopback(bound))
        app.sockets = sockets

        if options.port not in (0, port):
            print(f"Port {options.port} is taken, so this is on port {port}.")
        print(f"tentacles-nb is at {address}")
        for other in others:
            print(f"On your network: {network.origin(other, port)}{base_url}")
        if not network.is_loopback(bound):
            print(OPEN_TO_NETWORK)
        print(f"Games are kept in {options.data}. Press Ctrl+C to stop.", flush=True)
        if options.open_browser:
            threading.Thread(target=_open_browser, args=(address,), daemon=True).start()
        app.start()


def _build(root: Path, options: Options, *, local: bool) -> App:
    config = Config()
    configure(config)
    config.MappingKernelManager.cull_idle_timeout = ABANDONED_SECONDS
    config.MappingKernelManager.cull_interval = 10
    # A restarted kernel would be empty. Declared dead, its page says so and can reload.
    config.KernelRestarter.restart_limit = 0
    config.KernelRestarter.time_to_dead = 1.0
    proxied = options.base_url is not None
    app: App = App.instance(
        config=config,
        root_dir=str(root),
        base_url=options.base_url or "/",
        config_file_paths=[],  # a stray voila.json must not change what is served
        log_level=logging.ERROR,
        tornado_settings={
            "max_visitors": options.max_visitors,
            "proxied": proxied,
            "allow_remote_access": proxied or not local,  # else refuse other sites' host names
            "log_function": lambda handler: None,  # an address can hold a seat's secret
            "headers": {"Referrer-Policy": "same-origin"},
        },
    )
    app.initialize([])
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    return app


def _open_browser(address: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(address, new=2)
