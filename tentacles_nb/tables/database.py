"""The SQLite file: its format, its transactions, and what to say when it fails."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from tentacles_nb.core.errors import GameError

FILE_NAME = "tables.sqlite3"
BUSY_SECONDS = 10
SETTLE_MILLISECONDS = 100

SCHEMA = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        start TEXT NOT NULL,                 -- a record of the game before its first move
        seats TEXT NOT NULL,                 -- JSON: a name and a bot, or null, for each
        shared INTEGER NOT NULL,             -- whether each person has their own screen
        assisted INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL,
        rewrites INTEGER NOT NULL DEFAULT 0, -- changes other than one more move, such as an undo
        over INTEGER NOT NULL,
        rematch INTEGER,                     -- the table at which the same people play again
        touched REAL NOT NULL                -- Unix time
    )""",
    """CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,             -- from 0
        player INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE links (
        secret TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        role TEXT NOT NULL,                  -- "host", "watch", or a seat's number
        remember INTEGER NOT NULL DEFAULT 1  -- the board's "remember for me"
    ) WITHOUT ROWID""",
    "CREATE INDEX links_by_table ON links (table_id)",
)
# What makes each format of the one before it. A new file goes through them all.
FORMATS = (
    SCHEMA,
    ("ALTER TABLE tables ADD COLUMN page TEXT NOT NULL DEFAULT 'play'",),  # where it is played
)
VERSION = len(FORMATS)

FULL = "The server's disk is full, so that could not be saved. Everything before it is kept."
BUSY = "The saved games are busy just now, so that could not be saved. Please try again."
DAMAGED = (
    f"The file of saved games, {FILE_NAME}, is damaged. It has been left as it is. Whoever runs "
    "the server can restore it, or move it out of the data folder to start afresh."
)
NEWER = (
    f"The file of saved games, {FILE_NAME}, comes from a newer tentacles-nb. "
    "It has been left as it is."
)
UNUSABLE = (
    "The server can't read or write its saved games: its disk may be full, or its data folder "
    "read-only. Nothing has been overwritten."
)


class TableError(GameError):
    """Something that a stored table can't do. Its text is for the visitor."""


class Database:
    """One process's connection. Every kernel has its own, and SQLite keeps them in step."""

    def __init__(self, folder: Path) -> None:
        with _explained():
            folder.mkdir(parents=True, exist_ok=True)
            path = folder / FILE_NAME
            if not path.exists():
                path.touch(mode=0o600)  # it holds every hand and link
            self.connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        db = self.connection
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")  # a move that was shown survives a power cut
        db.execute("PRAGMA fullfsync = ON")  # on macOS too
        version = self._version()
        self._use_wal()
        if version == VERSION:
            return
        with self.writing():  # and ask again, as another kernel may just have done this
            for statement in chain(*FORMATS[self._version() :]):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        """0 for an empty file. Raises if it holds anything but our own formats."""
        version, objects = self.connection.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if not 0 < version <= VERSION and (version or objects):
            raise TableError(NEWER if version > VERSION else DAMAGED)
        return int(version)

    def _use_wal(self) -> None:
        # This is the one statement for which SQLite doesn't wait its turn by itself.
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def reading(self, begin: str = "BEGIN") -> Iterator[sqlite3.Connection]:
        """A transaction: its reads see one state of the file."""
        with _explained(), self.connection as db:
            db.execute(begin)
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction with no other writer: all of it is on disk when it ends, or none."""
        with self.reading("BEGIN IMMEDIATE") as db:
            yield db
        try:
            asyncio.get_running_loop().call_soon(self.settle)  # Once the move has been shown.
        except RuntimeError:
            self.settle()

    def settle(self) -> None:
        """Empty SQLite's log into the file.

        The file alone then holds every game, and no log is left to override a restored copy.
        """
        with suppress(sqlite3.Error):  # If someone is reading, the next write will see to it.
            self.connection.execute(f"PRAGMA busy_timeout = {SETTLE_MILLISECONDS}")
            try:
                self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")

    def close(self) -> None:
        self.connection.close()


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TableError(UNUSABLE) from error
    except sqlite3.Error as error:
        message = {
            sqlite3.SQLITE_FULL: FULL,
            sqlite3.SQLITE_BUSY: BUSY,
            sqlite3.SQLITE_IOERR: UNUSABLE,
            sqlite3.SQLITE_CANTOPEN: UNUSABLE,
            sqlite3.SQLITE_READONLY: UNUSABLE,
            sqlite3.SQLITE_CORRUPT: DAMAGED,
            sqlite3.SQLITE_NOTADB: DAMAGED,
        }.get(_code(error), f"The saved games can't be used just now. SQLite says: {error}.")
        raise TableError(message) from error
