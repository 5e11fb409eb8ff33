"""What answers the requests that Voilà's own handlers don't."""

import json
from pathlib import PurePosixPath
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from voila.static_file_handler import AllowListFileHandler

from tentacles_nb import games
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.pages.folder import ShippedPage
from tentacles_nb.hosts.pages.render import error_page, render
from tentacles_nb.hosts.pages.runner import PageRun
from tentacles_nb.hosts.server.server import ASSET_TYPES, Server, assets, assets_version
from tentacles_nb.hosts.server.tables.tables import Client
from tentacles_nb.hosts.server.visits import visit_to
from tentacles_nb.studio.tables import TableError

MOST_LISTED = 1000


class Ours(web.RequestHandler):
    """Its errors are pages of the app, and its log never shows a query, which may hold a secret."""

    @property
    def server(self) -> Server:
        server: Server = self.settings["tentacles"]
        return server

    def address(self, asset: str) -> str:
        return f"{self.settings['base_url']}voila/assets/{assets_version()}/{asset}"

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, web.HTTPError):
            self.settings["log"].error("%s failed", self.request.path, exc_info=error)

    def write_error(self, status_code: int, **_: Any) -> None:
        """A game's pages lead to its own hub, even when they are missing."""
        served = set(games.NAMES) - self.server.folder.left_out
        game = next((part for part in self.request.path.split("/") if part in served), None)
        home = self.settings["base_url"] + (f"voila/render/{game}/{notebooks.HUB}" if game else "")
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(error_page(status_code, self.address("hosts/pages/static/pearl.svg"), home))


class Handler(Ours, JupyterHandler):
    def begin_run(self, page: ShippedPage, device: str = "") -> PageRun:
        request = self.request
        client, origin = (
            Client(request.remote_ip or "", device),
            f"{request.protocol}://{request.host}",
        )
        visit = visit_to(self.server, client, origin, self.base_url)
        visit.folder = (self.server.folder.root / self.path_args[0]).parent
        return PageRun(page.cells, visit)

    def version_of(self, page: ShippedPage) -> str:
        return f"{assets_version()}-{page.version}"


class PageHandler(Handler):
    """A shipped page. It is the same for everyone: a game comes only over its socket."""

    def get(self, path: str) -> None:
        if not (page := self.server.folder.shipped(path)):
            raise web.HTTPError(404)
        steps = [n for n, cell in enumerate(page.notebook.cells) if cell.metadata.get("step")]
        names_game = not {"seat", "game"}.isdisjoint(self.request.arguments)

        def is_pictured(place: int) -> bool:
            cell = page.cells[place]
            if "screen" not in cell.tags:
                return "remake" not in cell.saved
            return "notice" in cell.tags or not (names_game or (steps and place > steps[0]))

        body = {"data-games": f"{self.base_url}voila/games"}
        host = {"script": "hosts/pages/static/socket.js", "version": self.version_of(page)}
        run = self.begin_run(page)
        try:
            places = [place for place, cell in enumerate(page.cells) if cell.has_session]
            scenes = {n: run.session(n).draw() if is_pictured(n) else None for n in places}
        finally:
            run.close()
        self.set_header("Cache-Control", "no-cache")
        self.finish(render(page.notebook, scenes, self.address, {**host, "body": body}))


class AssetHandler(Handler):
    def get(self, path: str) -> None:
        if path not in assets() or path.partition("/")[0] in notebooks.left_out(
            self.server.folder.only
        ):
            raise web.HTTPError(404)
        self.set_header("Content-Type", f"{ASSET_TYPES[PurePosixPath(path).suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.finish(assets()[path])


class GamesHandler(Handler):
    """A browser's list of games. Their secrets come in the body, which no log shows."""

    def check_xsrf_cookie(self) -> None:
        """Only someone who knows a secret can do anything with it, so no cookie is needed."""

    def post(self) -> None:
        tables = self.server.tables
        try:
            match json.loads(self.request.body):
                case {"game": str(game), "seats": list(seats)}:
                    secrets = [str(secret) for secret in seats[:MOST_LISTED]]
                    self.write({"found": tables.listing(game, secrets) if tables else []})
                case {"delete": str(secret)} if tables:
                    tables.give_up(secret)
                    self.write({"deleted": True})
                case _:
                    raise web.HTTPError(400)
        except TableError as error:
            self.write({"trouble": str(error)})
        except ValueError:
            raise web.HTTPError(400) from None


class ToStart(Handler):
    def get(self, *_: str, **__: str) -> None:
        only, query = self.server.folder.only, self.request.query
        page = notebooks.start_page(only)
        page = (
            page if self.server.folder.is_bare or self.server.folder.serves(page) else notebooks.HUB
        )
        self.redirect(f"{self.base_url}voila/render/{page}{'?' * bool(query)}{query}")


class Refusal(Handler):
    def initialize(self, status: int = 404) -> None:
        self.status = status

    def get(self, *_: str, **__: str) -> None:
        raise web.HTTPError(self.status)


class Files(Ours, AllowListFileHandler):  # type: ignore[misc]
    """The pictures beside the notebooks."""

    def get(self, path: str, include_body: bool = True) -> Any:
        if not self.server.folder.serves(path):
            raise web.HTTPError(404)
        return AllowListFileHandler.get(self, path, include_body)
