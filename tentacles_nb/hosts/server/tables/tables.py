"""The server's tables. While any page shows one it is in memory, once, for all its seats."""

import json
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.hosts.server.tables.store import Store, readable
from tentacles_nb.screens.visit import Visit
from tentacles_nb.studio.my_games import about
from tentacles_nb.studio.parts import rematch
from tentacles_nb.studio.tables import HOST, WATCH, Link, Settings, Table, TableError

QUICK_TO_REPLAY = 500  # Moves.
MOST_DEVICES = 10
HOUR = 60 * 60
# New games in an hour. An address has room for a whole school behind it.
MOST_A_DEVICE, MOST_AN_ADDRESS = 120, 3000

NO_SUCH_LINK = (
    "This link leads to no game. Check that all of it was copied. It may have been deleted."
)
TOO_MANY = "Too many games have been started from here in the last hour to store another."


class Client(NamedTuple):
    address: str
    device: str  # What its browser calls itself.


class _Journal(NamedTuple):
    store: Store
    number: int
    people: tuple[int, ...]

    def add(self, player: int, move: Move, after: Game) -> None:
        self.store.add_move(self.number, player, move, after, player in self.people)

    def replace(self, game: Game, assisted: bool) -> None:
        self.store.write_game(self.number, game, assisted)


class Tables:
    def __init__(self, store: Store, keep_days: int | None = None) -> None:
        self.store, self.keep_days = store, keep_days
        self._open: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._started: deque[tuple[float, Client]] = deque()
        self._expired_at = 0.0

    def create(self, match: Match, page: str, settings: Settings, client: Client) -> Link:
        self._count_new_game(client)
        number = self.store.insert(match, page, settings)
        return Link(self._lay(number, match, page, settings, has_rematch=False), HOST)

    async def open(self, secret: str, game: str, client: Client, visit: Visit) -> Link:
        self._expire()
        if not (row := self.store.find(secret)):
            raise TableError(NO_SUCH_LINK)
        if row["game"] != game:
            raise TableError("This link is for another game.")
        link = Link(self._open.get(row["id"]) or await self._load(row, visit), row["role"])
        with suppress(TableError):  # A game can still be looked at while the disk is full.
            if row["given_up"]:
                self.store.give_up(row, False)
            self._note_device(link, client.device)
        return link

    async def _load(self, row: sqlite3.Row, visit: Visit) -> Table:
        rows = self.store.rows(row)
        record = rows.record() if rows.made < QUICK_TO_REPLAY else await visit.work(rows.record)
        if table := self._open.get(row["id"]):  # Another seat has come meanwhile.
            return table
        links = self.store.links(row["id"])
        forgetful = frozenset(link["role"] for link in links if not link["remember"])
        with readable():
            devices = {link["role"]: tuple(json.loads(link["devices"])) for link in links}
        settings = Settings(bool(row["shared"]), row["known"], forgetful, devices)
        match = Match.from_record(record)
        return self._lay(row["id"], match, row["page"], settings, bool(row["next"]))

    def _lay(
        self, number: int, match: Match, page: str, settings: Settings, has_rematch: bool
    ) -> Table:
        secrets = {link["role"]: link["secret"] for link in self.store.links(number)}
        match.journal, match.first_move = _Journal(self.store, number, match.people), 0
        table = self._open[number] = Table(number, match, page, secrets, settings, has_rematch)
        return table

    def _note_device(self, link: Link, device: str) -> None:
        settings = link.table.settings
        seen = settings.devices.get(link.role, ())
        if link.role.isdigit() and device not in seen and len(seen) < MOST_DEVICES:
            devices = {**settings.devices, link.role: (*seen, device)}
            settings = settings._replace(devices=devices)
            link.table.settings = settings  # The others are told even if it can't be stored.
            link.table.tell()
            self.store.write_settings(link.table.number, settings)

    def change(self, table: Table, settings: Settings) -> None:
        self.store.write_settings(table.number, settings)
        table.settings = settings
        table.tell()

    def rematch(self, link: Link, client: Client) -> str:
        """The secret of the same link at the next table."""
        table, row = link.table, self.store.find(link.secret)
        if row and row["next"] and not link.is_alone:
            return str(row["next"])
        if link.role == WATCH:
            raise TableError(NO_SUCH_LINK)
        self._count_new_game(client)
        match, settings = table.match, table.settings._replace(known="", devices={})
        again = Match(rematch(match), match.seats, match.names)
        number = self.store.insert(again, table.page, settings, after=table.number)
        table.has_rematch = True
        table.tell()
        return str({each["role"]: each["secret"] for each in self.store.links(number)}[link.role])

    def is_players(self, secret: str) -> bool:
        with suppress(TableError):
            return bool((row := self.store.find(secret)) and row["role"] != WATCH)
        return False

    def listing(self, game: str, secrets: Sequence[str]) -> list[dict[str, object]]:
        """What games.js needs of each link to a table of this game. None is replayed."""
        self._expire()
        rows = [row for row in map(self.store.find, secrets) if row and row["game"] == game]
        with readable():
            return [_listed(row) for row in rows]

    def give_up(self, secret: str) -> None:
        if row := self.store.find(secret):
            self.store.give_up(row)

    def _count_new_game(self, client: Client) -> None:
        now, started = time.monotonic(), self._started
        while started and started[0][0] < now - HOUR:
            started.popleft()
        nearby = [each for _, each in started if each.address == client.address]
        if len(nearby) >= MOST_AN_ADDRESS or nearby.count(client) >= MOST_A_DEVICE:
            raise TableError(TOO_MANY)
        started.append((now, client))

    def _expire(self) -> None:
        if time.time() > self._expired_at + HOUR:
            self._expired_at = time.time()
            with suppress(TableError):
                self.store.expire(self.keep_days)


def _listed(row: sqlite3.Row) -> dict[str, object]:
    names = [name for name, _ in json.loads(row["seats"])]
    scores = json.loads(row["scores"] or "[]") if row["over"] else None
    role, shared = row["role"], bool(row["shared"])
    told = about(row["game"], row["page"], names, row["moves"], scores, role, shared)
    rematch = row["next"] if shared else None
    return {"seat": row["secret"], "about": told, "touched": row["touched"], "rematch": rematch}
