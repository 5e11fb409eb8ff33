"""What the server lends to one visitor's screens: its pool, and its tables."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from tentacles_nb.boards.match import Match
from tentacles_nb.hosts.server.pool import Pool
from tentacles_nb.hosts.server.server import Server
from tentacles_nb.hosts.server.tables.tables import Client, Tables
from tentacles_nb.screens.visit import Visit
from tentacles_nb.studio.links import is_local
from tentacles_nb.studio.tables import Link, Settings, Table, TableVisit

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def visit_to(server: Server, client: Client, origin: str, base_url: str) -> Visit:
    """`origin` is the server's, as this visitor reached it."""
    if not server.tables:
        return PooledVisit(server.pool)
    reachable = server.origin or origin if is_local(origin) else origin
    return ServerVisit(server.pool, server.tables, client, f"{reachable}{base_url}voila/render/")


class PooledVisit(Visit):
    shows_widgets = False

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._one_at_a_time = asyncio.Lock()  # So that no page can fill the pool's queue.

    async def work(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        async with self._one_at_a_time:
            return await self._pool.call(partial(function, *arguments))


class ServerVisit(PooledVisit, TableVisit):
    def __init__(self, pool: Pool, tables: Tables, client: Client, pages_url: str) -> None:
        super().__init__(pool)
        self._tables, self._client, self._pages_url = tables, client, pages_url
        self.device = client.device

    def store(self, match: Match, page: str, settings: Settings) -> Link:
        return self._tables.create(match, page, settings, self._client)

    async def open(self, secret: str, game: str) -> Link:
        return await self._tables.open(secret, game, self._client, self)

    async def rematch(self, link: Link) -> Link:
        secret = self._tables.rematch(link, self._client)
        return await self.open(secret, link.table.match.game.name)

    def change(self, table: Table, settings: Settings) -> None:
        self._tables.change(table, settings)

    def url(self, link: Link, secret: str) -> str:
        table = link.table
        return f"{self._pages_url}{table.match.game.name}/{table.page}.ipynb?seat={secret}"
