"""Copying a server's games out to one file, and putting such a file back."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tentacles_nb.tables.database import FILE_NAME, VERSION, TableError


def back_up(folder: Path, target: Path) -> int:
    """It is safe while people play. Returns how many games the copy holds."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise TableError(f"there are no games in {folder}")
    if target.parent == folder and target.name.startswith(FILE_NAME):
        raise TableError("the backup needs a name of its own")
    if target.exists():
        with closing(_open(target)) as earlier:
            _count(earlier, target)  # Only an earlier backup is ever overwritten.
    with TemporaryDirectory(dir=target.parent) as scratch:
        with closing(sqlite3.connect(source)) as games:
            count = _copy(games, source, Path(scratch, FILE_NAME))
        Path(scratch, FILE_NAME).replace(target)
    return count


def restore(folder: Path, backup: Path) -> tuple[int, Path | None]:
    """Returns how many games came back, and where those that were there before now are."""
    target, aside = folder / FILE_NAME, None
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        with closing(_open(backup)) as games:
            count = _copy(games, backup, Path(scratch, FILE_NAME))
        if target.exists():
            _refuse_if_open(target)
            aside = folder / f"before-restore-{time.time_ns()}.sqlite3"
            target.rename(aside)
        # SQLite would replay a log that was left behind over whatever file it finds.
        for ending in ("-wal", "-shm"):
            if (left := Path(f"{target}{ending}")).exists():
                left.rename(f"{aside}{ending}") if aside else left.unlink()
        Path(scratch, FILE_NAME).rename(target)
    return count, aside


def _open(backup: Path) -> sqlite3.Connection:
    """Without writing beside it, unless it was copied together with its log."""
    if not backup.is_file():
        raise TableError(f"{backup} is not a file")
    mode = "mode=ro" if Path(f"{backup}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{backup.as_uri()}?{mode}", uri=True)


def _copy(games: sqlite3.Connection, source: Path, target: Path) -> int:
    count = _count(games, source)
    target.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(target)) as copy:
            games.backup(copy)
    except sqlite3.Error as error:
        raise TableError(f"{source} could not be copied: {error}") from error
    return count


def _count(games: sqlite3.Connection, path: Path) -> int:
    with suppress(sqlite3.Error):
        if games.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise TableError(f"{path} comes from a newer tentacles-nb")
        if games.execute("PRAGMA integrity_check").fetchone()[0] == "ok":
            return int(games.execute("SELECT count(*) FROM tables").fetchone()[0])
    raise TableError(f"{path} is not a whole file of games, so nothing was changed")


def _refuse_if_open(path: Path) -> None:
    """A page that is open knows its game by a number, which might then be another's."""
    with closing(sqlite3.connect(path, timeout=1)) as games:
        try:
            games.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:  # A damaged file is just what a restore is for.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise TableError("a game is open just now; stop the server first") from error
