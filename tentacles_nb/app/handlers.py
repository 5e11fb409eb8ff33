"""What answers a page's requests, on the standalone server and on a Jupyter server alike."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from tentacles_nb.app import template
from tentacles_nb.app.kept import Rendering
from tentacles_nb.app.kernels.kernel import KernelLost
from tentacles_nb.app.outputs import Output
from tentacles_nb.app.pages import Page
from tentacles_nb.app.site import Site
from tentacles_nb.app.visitors import UNCLAIMED_SECONDS, Full, Visitor
from tentacles_nb.screens.controls import alert
from tentacles_nb.tables.database import TableError

HEARTBEAT_SECONDS = 10
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Handler(JupyterHandler):
    def initialize(self, site: Site, pages: template.Template) -> None:
        self.site, self.pages = site, pages

    def _request_summary(self) -> str:
        return f"{self.request.method} {self.request.path}"  # A query can hold a seat's secret.

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, web.HTTPError):
            self.log.error("%s failed", self._request_summary(), exc_info=error)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish(self.pages.error(status_code))

    def find_page(self, path: str) -> Page:
        if not self.site.serves(path):
            raise web.HTTPError(404)
        return self.site.page(path)

    def admit(self, page: Page, query: str) -> Visitor:
        """The kernel is told of the request as Voilà tells it."""
        request, path = self.request, f"{self.base_url}voila/render/{page.path}"
        url = f"{request.protocol}://{request.host}{path}{'?' * bool(query)}{query}"
        port = request.host.removeprefix(request.host_name).lstrip(":")
        told = {"SCRIPT_NAME": path, "SERVER_NAME": request.host_name, "SERVER_PORT": port}
        told |= {"SERVER_SOFTWARE": "voila", "VOILA_BASE_URL": self.base_url}
        return self.site.admit(page, url, told)


class PageHandler(Handler):
    """A notebook: with its kept outputs if it may have them, or else as it runs for this visit."""

    _sending: asyncio.Task[None] | None = None
    _visitor: Visitor | None = None
    _rendering: Rendering | None = None

    @web.authenticated
    async def get(self, path: str) -> None:
        if not path.lower().endswith(".ipynb"):
            return self.redirect(self.request.path.replace("/voila/render/", "/voila/files/", 1))
        page = self.find_page(path)
        self.set_header("Cache-Control", "no-cache")
        try:
            outputs = self._outputs(page)
        except Full:
            self.set_status(503)
            self.set_header("Retry-After", "5")
            return self.write_error(503)
        self._sending = asyncio.create_task(self._send(page, outputs))
        try:
            with suppress(asyncio.CancelledError):
                await self._sending
        finally:
            if self._visitor and self._visitor.alone_since is None:
                self._visitor.end()
        return None

    def on_connection_close(self) -> None:
        if self._sending:
            self._sending.cancel()

    def _outputs(self, page: Page) -> AsyncIterator[list[Output]]:
        if page.version and "seat" not in self.request.arguments:
            rendering = self.site.kept.get(page)
            if not rendering.shows("rich"):
                self._rendering = rendering
                return rendering.follow()
        self.set_header("Cache-Control", "no-store")
        self._visitor = self.admit(page, self.request.query)
        return self._visitor.cells

    async def _send(self, page: Page, outputs: AsyncIterator[list[Output]]) -> None:
        shown: list[Output] = []

        async def patiently() -> AsyncIterator[list[Output]]:
            """What is written goes out before any wait, and proxies hear something meanwhile."""
            while True:
                coming = asyncio.ensure_future(anext(outputs, None))
                try:
                    await asyncio.wait([coming], timeout=0.005)
                    while not coming.done():
                        self.flush()
                        await asyncio.wait([coming], timeout=HEARTBEAT_SECONDS)
                        if not coming.done():
                            self.write("<script>tentaclesPage.heartbeat()</script>")
                    cell = coming.result()
                except KernelLost:
                    cell = [Output("error", "")]
                finally:
                    coming.cancel()
                if cell is None:
                    return
                shown.extend(cell)
                yield cell

        async def ending() -> dict[str, object]:
            async for _ in cells:  # A rendering is complete only some time after its last cell.
                pass
            return self._ending(page, shown)

        cells = patiently()
        async for piece in self.pages.render(page, cells, ending):
            self.write(piece)

    def _ending(self, page: Page, shown: list[Output]) -> dict[str, object]:
        rich = page.has_formulas or any(output.kind == "rich" for output in shown)
        if self._rendering:
            lazy = bool(self._rendering.frozen)
            return {"live": {"version": page.version, "lazy": lazy}, "again": rich}
        visitor = self._visitor
        assert visitor
        if not (rich or any(output.needs_kernel for output in shown)):
            return {"live": {}}
        visitor.note_assets(shown)
        visitor.leave_alone(UNCLAIMED_SECONDS)
        return {"live": {"token": visitor.token}, "voila": rich and self._voila(visitor)}

    def _voila(self, visitor: Visitor) -> dict[str, object]:
        """The settings of Voilà's own front end."""
        _ = self.xsrf_token  # Its requests need the cookie that this sets.
        voila = VoilaConfiguration(extension_denylist=["jupyterlab_pygments"])
        config = get_page_config(self.base_url, self.settings, self.log, voila)
        # Without a MathJax address, Voilà uses its own copy and not a CDN's.
        own = {"kernelId": visitor.kernel.id, "fullMathjaxUrl": None, "mathjaxConfig": None}
        return {**config, **own, "jupyterLabTheme": voila.theme}


class AssetHandler(Handler):
    @web.authenticated
    def get(self, address: str) -> None:
        if address not in template.linked:
            raise web.HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[PurePosixPath(address).suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.finish(template.linked[address])


class UnfinishedHandler(Handler):
    """A browser's list of games. Their secrets come in a header, which no log shows."""

    @web.authenticated
    def get(self) -> None:
        from tentacles_nb.studio.unfinished import listing

        secrets = self.request.headers.get("Tentacles-Games", "").split()
        page_of = self.get_argument("game", "")
        self.set_header("Cache-Control", "no-store")
        try:
            with self.site.store() as store:
                self.finish(listing(store, secrets, self.site.host.only, page_of) if store else "")
        except TableError as error:
            self.finish(alert(str(error)))
