"""The app's addresses. They go before Voilà's own, and leave it the rest."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from tornado.httputil import HTTPServerRequest
from tornado.routing import PathMatches

from tentacles_nb.app.handlers import AssetHandler, PageHandler, UnfinishedHandler
from tentacles_nb.app.live import LiveHandler
from tentacles_nb.app.site import Site
from tentacles_nb.app.template import Template


def routes(site: Site, base_url: str, claims: Callable[[str], bool] = lambda _: True) -> list[Any]:
    """`claims` says whether a notebook is shown as a page of the app."""

    class Claimed(PathMatches):
        def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
            found = self.regex.match(request.path)
            return super().match(request) if found and claims(unquote(found[1])) else None

    shared, voila = {"site": site, "pages": Template(site.root, base_url)}, re.escape(base_url)
    return [
        (Claimed(f"{voila}voila/render/(.*)"), PageHandler, shared),
        (Claimed(f"{voila}voila/live/(.*)"), LiveHandler, shared),
        (f"{voila}voila/assets/(.*)", AssetHandler, shared),
        (f"{voila}voila/unfinished", UnfinishedHandler, shared),
    ]
