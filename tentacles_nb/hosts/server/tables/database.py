"""The SQLite file: its format, its transactions, and what to say when it fails."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from tentacles_nb.screens.visit import is_watched
from tentacles_nb.studio.tables import TableError

FILE_NAME = "tables.sqlite3"
BUSY_SECONDS = 0.1  # Only a backup ever shares the file, and nobody should wait for it.
SETTLE_SECONDS = 1.0

SCHEMA = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        start TEXT NOT NULL,                 -- a record of the game before its first move
        seats TEXT NOT NULL,                 -- JSON: a name and a bot, or null, for each
        shared INTEGER NOT NULL,             -- whether each person has their own screen
        assisted INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL,
        rewrites INTEGER NOT NULL DEFAULT 0, -- not used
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
    (
        "ALTER TABLE tables ADD COLUMN scores TEXT",  # JSON, once it is over
        "ALTER TABLE tables ADD COLUMN played INTEGER NOT NULL DEFAULT 1",  # whether a person moved
        "ALTER TABLE tables ADD COLUMN known TEXT NOT NULL DEFAULT ''",  # see `Settings`
        "ALTER TABLE links ADD COLUMN devices TEXT NOT NULL DEFAULT '[]'",  # JSON
        "ALTER TABLE links ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0",  # its holder deleted it
    ),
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


class Database:
    """The server's one connection. It opens when first needed, and is tried again after a fault."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._settling: asyncio.TimerHandle | None = None

    @property
    def connection(self) -> sqlite3.Connection:
        if not self._connection:
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds every hand and link.
            db = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            try:
                _prepare(db)
            except BaseException:
                db.close()
                raise
            self._connection = db
        return self._connection

    @contextmanager
    def reading(self, begin: str = "BEGIN") -> Iterator[sqlite3.Connection]:
        """A transaction: its reads see one state of the file."""
        with _explained(), self.connection as db:
            db.execute(begin)
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, all of which is on disk when it ends, or none."""
        with self.reading("BEGIN IMMEDIATE") as db:
            yield db
        if is_watched() and not self._settling:
            self._settling = asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._settle)

    def _settle(self) -> None:
        """Empty SQLite's log into the file, so that a copy of the file alone holds every game."""
        self._settling = None
        with suppress(sqlite3.Error):  # If a backup is reading, the next write will see to it.
            self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        if self._settling:
            self._settling.cancel()
        if self._connection:
            self._connection.close()


def _prepare(db: sqlite3.Connection) -> None:
    db.row_factory = sqlite3.Row
    version, objects = db.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if not 0 < version <= VERSION and (version or objects):
        raise TableError(NEWER if version > VERSION else DAMAGED)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # A move that was shown survives a power cut.
    db.execute("PRAGMA fullfsync = ON")  # On macOS too.
    db.execute("PRAGMA journal_mode = WAL")
    if version < VERSION:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement in chain(*FORMATS[version:]):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {VERSION}")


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
