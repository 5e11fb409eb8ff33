"""Every table of a server: starting one, finding one by its link, and the limits."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tentacles_nb.core.protocol import Game
from tentacles_nb.tables.database import Database, TableError
from tentacles_nb.tables.stored_game import (
    HOST,
    WATCH,
    Seat,
    StoredGame,
    read_seats,
    readable,
    start_of,
    write_moves,
)

MOST_TABLES = 1000
KEPT_DAYS = 90  # after a table's last move

SECRET_BYTES = 16
PLAY = "play"
NO_SUCH_LINK = (
    "This link leads to no game. Check that all of it was copied. "
    f"Games are kept for {KEPT_DAYS} days after their last move."
)
NO_ROOM = (
    "Sorry, this server already keeps as many unfinished games as it can. "
    "There will be room again as soon as one of them ends."
)


class Summary(NamedTuple):
    game: str
    role: str
    seats: tuple[Seat, ...]
    shared: bool
    moves: int
    over: bool
    touched: float
    page: str


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)

    def create(
        self,
        game: Game,
        seats: Sequence[Seat],
        shared: bool = False,
        assisted: bool = False,
        page: str = PLAY,
    ) -> StoredGame:
        """Store a game, and return it as its host's link holds it."""
        with self.database.writing() as db:
            secret = _secret(db, _insert(db, game, seats, shared, assisted, page), HOST)
        return self.open(secret)

    def rematch(self, table: StoredGame, game: Game) -> StoredGame:
        """The same link at the next table. Whoever asks first deals `game`; the others join it."""
        with self.database.writing() as db:
            query = "SELECT next.id FROM tables old JOIN tables next ON next.id = old.rematch"
            found = db.execute(f"{query} WHERE old.id = ?", (table.number,)).fetchone()
            if found and table.shared:
                number = found["id"]
            else:
                number = _insert(db, game, table.seats, table.shared, False, table.page)
                db.execute("UPDATE tables SET rematch = ? WHERE id = ?", (number, table.number))
            secret = _secret(db, number, table.role)
        return self.open(secret)

    def open(self, secret: str, game: str | None = None) -> StoredGame:
        """The table behind a link. With `game`, a link to another game is refused."""
        row = self._find(secret)
        if row is None:
            raise TableError(NO_SUCH_LINK)
        if game not in (None, row["game"]):
            raise TableError("This link is for another game. The start page lists your games.")
        return StoredGame(self.database, row["id"], row["role"], row["secret"])

    def summary(self, secret: str) -> Summary | None:
        """What a list of games says about a link's table, without replaying it."""
        if (row := self._find(secret)) is None:
            return None
        with readable():
            seats = read_seats(row["seats"])
        shared, over = bool(row["shared"]), bool(row["over"])
        return Summary(
            row["game"], row["role"], seats, shared, row["moves"], over, row["touched"], row["page"]
        )

    def _find(self, secret: str) -> sqlite3.Row | None:
        # A chat app may add a full stop to a link, and a QR reader may change its case.
        found = re.fullmatch(rf"\W*([0-9a-f]{{{2 * SECRET_BYTES}}})\W*", secret.lower())
        if not found:
            return None
        with self.database.reading() as db:
            row: sqlite3.Row | None = db.execute(
                "SELECT * FROM links JOIN tables ON id = table_id WHERE secret = ? AND touched > ?",
                (found[1], _oldest_kept()),
            ).fetchone()
        return row

    def close(self) -> None:
        self.database.close()


def _insert(
    db: sqlite3.Connection,
    game: Game,
    seats: Sequence[Seat],
    shared: bool,
    assisted: bool,
    page: str,
) -> int:
    _make_room(db)
    number = db.execute(
        "INSERT INTO tables (game, start, seats, shared, assisted, page, moves, over, touched)"
        " VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0)",
        (game.name, start_of(game), json.dumps(list(seats)), shared, assisted, page),
    ).lastrowid
    assert number is not None
    write_moves(db, number, game, 0)
    people = [str(player) for player, seat in enumerate(seats) if seat.bot is None]
    links = [(secrets.token_hex(SECRET_BYTES), number, role) for role in (HOST, WATCH, *people)]
    db.executemany("INSERT INTO links (secret, table_id, role) VALUES (?, ?, ?)", links)
    return number


def _secret(db: sqlite3.Connection, table: int, role: str) -> str:
    query = "SELECT secret FROM links WHERE table_id = ? AND role = ?"
    return str(db.execute(query, (table, role)).fetchone()[0])


def _oldest_kept() -> float:
    return time.time() - KEPT_DAYS * 24 * 60 * 60


def _make_room(db: sqlite3.Connection) -> None:
    """Drop expired tables, then if need be the oldest finished one; never a game in play."""
    db.execute("DELETE FROM tables WHERE touched <= ?", (_oldest_kept(),))
    if db.execute("SELECT count(*) FROM tables").fetchone()[0] < MOST_TABLES:
        return
    oldest_finished = "SELECT id FROM tables WHERE over ORDER BY touched LIMIT 1"
    if not db.execute(f"DELETE FROM tables WHERE id = ({oldest_finished})").rowcount:
        raise TableError(NO_ROOM)
