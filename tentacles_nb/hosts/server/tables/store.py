"""The tables' rows in SQLite. It takes the data folder's lock, so the file has one writer."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.protocol import Game, Move, play_all
from tentacles_nb.files.records import MOST_MOVES, Record, from_record, to_record
from tentacles_nb.hosts.server.tables.database import Database
from tentacles_nb.studio.tables import HOST, WATCH, Settings, TableError

SECRET_BYTES = 16
DAY = 24 * 60 * 60
UNPLAYED_DAYS = 90  # For a table at which no person has moved.
GONE = "This game has been deleted."
UNREADABLE = "This saved game is damaged and can't be replayed. It has been left as it is."


class InUse(TableError):
    """A running server has the data folder."""


class Rows(NamedTuple):
    """A table as it is stored. Replaying a long one is slow, so another process may do that."""

    start: str
    moves: list[tuple[int, str]]
    made: int
    seats: str
    assisted: bool

    def record(self) -> Record:
        with readable():
            game = play_all(from_record(json.loads(self.start)), self.moves)
            names, bots = zip(*json.loads(self.seats), strict=True)
        if game.moves_made != self.made or len(names) != game.players:
            raise TableError(UNREADABLE)
        return Record(game, names, self.assisted, tuple(bot or HUMAN for bot in bots))


def lock(folder: Path) -> FileLock:
    """Raises InUse. A folder that can't be written is left to its first game to complain of."""
    held = FileLock(folder / "tables.lock", timeout=0)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held.acquire()
        except Timeout:
            raise InUse("a server is using these games; stop it first") from None
    return held


class Store:
    def __init__(self, folder: Path) -> None:
        self._lock, self.database = lock(folder), Database(folder)

    def insert(self, match: Match, page: str, settings: Settings, after: int | None = None) -> int:
        """The new table's number. `after` is the table whose rematch it is."""
        game = match.game
        bots = [None if seat == HUMAN else str(seat) for seat in match.seats]
        seats = json.dumps(list(zip(match.names, bots, strict=True)))
        with self.database.writing() as db:
            number = db.execute(
                "INSERT INTO tables"
                " (game, start, seats, shared, page, moves, over, touched, played)"
                " VALUES (?, '', ?, 0, ?, 0, 0, 0, ?)",
                (game.name, seats, page, game.moves_made > 0),
            ).lastrowid
            assert number is not None
            roles = HOST, WATCH, *map(str, match.people)
            links = [(secrets.token_hex(SECRET_BYTES), number, role) for role in roles]
            db.executemany("INSERT INTO links (secret, table_id, role) VALUES (?, ?, ?)", links)
            db.execute("UPDATE tables SET rematch = ? WHERE id = ?", (number, after))
            _write_game(db, number, game, match.assisted)
            _write_settings(db, number, settings)
        return number

    def add_move(self, number: int, player: int, move: Move, after: Game, by_hand: bool) -> None:
        if after.moves_made > MOST_MOVES:
            raise TableError(f"A game can't go on past {MOST_MOVES:,} moves.")
        with self.database.writing() as db:
            _write_progress(db, number, after)
            row = number, after.moves_made - 1, player, str(move)
            db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", row)
            db.execute("UPDATE tables SET played = played OR ? WHERE id = ?", (by_hand, number))

    def write_game(self, number: int, game: Game, assisted: bool) -> None:
        with self.database.writing() as db:
            _write_game(db, number, game, assisted)

    def write_settings(self, number: int, settings: Settings) -> None:
        with self.database.writing() as db:
            _write_settings(db, number, settings)

    def find(self, secret: str) -> sqlite3.Row | None:
        """A link and its table, with `next`, the same link at any rematch."""
        # A chat app may add a full stop to a link, and a QR reader may change its case.
        found = re.fullmatch(rf"\W*([0-9a-f]{{{2 * SECRET_BYTES}}})\W*", secret.lower())
        if not (found and self.database.path.exists()):
            return None
        with self.database.reading() as db:
            row: sqlite3.Row | None = db.execute(
                "SELECT own.*, tables.*, next.secret AS next FROM links own"
                " JOIN tables ON id = own.table_id"
                " LEFT JOIN links next ON next.table_id = rematch AND next.role = own.role"
                " WHERE own.secret = ?",
                (found[1],),
            ).fetchone()
        return row

    def rows(self, table: sqlite3.Row) -> Rows:
        with self.database.reading() as db:
            query = "SELECT player, move FROM moves WHERE table_id = ? ORDER BY number"
            moves = [(player, move) for player, move in db.execute(query, (table["id"],))]
        return Rows(table["start"], moves, table["moves"], table["seats"], bool(table["assisted"]))

    def links(self, number: int) -> list[sqlite3.Row]:
        with self.database.reading() as db:
            return db.execute("SELECT * FROM links WHERE table_id = ?", (number,)).fetchall()

    def give_up(self, link: sqlite3.Row, given_up: bool = True) -> None:
        """A table goes once all who might come back to it have given it up."""
        with self.database.writing() as db:
            db.execute("UPDATE links SET given_up = ? WHERE secret = ?", (given_up, link["secret"]))
            db.execute(
                "DELETE FROM tables WHERE id = ? AND NOT EXISTS ("
                " SELECT 1 FROM links WHERE table_id = id AND NOT given_up AND role != ?"
                " AND (role = ? OR devices != '[]' OR (shared AND played)))",
                (link["id"], WATCH, HOST),
            )

    def expire(self, keep_days: int | None) -> None:
        """What was played goes only if the host asked for that."""
        if self.database.path.exists():
            with self.database.writing() as db:
                now = time.time()
                db.execute(
                    "DELETE FROM tables WHERE touched < ? OR (touched < ? AND NOT played)",
                    (now - keep_days * DAY if keep_days else 0, now - UNPLAYED_DAYS * DAY),
                )

    def close(self) -> None:
        self.database.close()
        self._lock.release()


def _write_game(db: sqlite3.Connection, number: int, game: Game, assisted: bool) -> None:
    _write_progress(db, number, game)
    start = json.dumps(to_record(game.setup.start()))
    db.execute("UPDATE tables SET start = ?, assisted = ? WHERE id = ?", (start, assisted, number))
    db.execute("DELETE FROM moves WHERE table_id = ?", (number,))
    moves = [(number, at, player, str(move)) for at, (player, move) in enumerate(game.history)]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)


def _write_progress(db: sqlite3.Connection, number: int, game: Game) -> None:
    scores = json.dumps(game.scores) if game.is_over else None
    if not db.execute(
        "UPDATE tables SET moves = ?, over = ?, scores = ?, touched = ? WHERE id = ?",
        (game.moves_made, game.is_over, scores, time.time(), number),
    ).rowcount:
        raise TableError(GONE)


def _write_settings(db: sqlite3.Connection, number: int, settings: Settings) -> None:
    shared, known, forgetful, devices = settings
    db.execute("UPDATE tables SET shared = ?, known = ? WHERE id = ?", (shared, known, number))
    for (role,) in db.execute("SELECT role FROM links WHERE table_id = ?", (number,)).fetchall():
        db.execute(
            "UPDATE links SET remember = ?, devices = ? WHERE table_id = ? AND role = ?",
            (role not in forgetful, json.dumps(devices.get(role, ())), number, role),
        )


@contextmanager
def readable() -> Iterator[None]:
    """A reader's own message could quote a hidden card, so it is never shown."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise TableError(UNREADABLE) from error
