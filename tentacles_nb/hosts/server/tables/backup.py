"""Copying a server's games out to one file, and putting such a file back."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tentacles_nb.files.writing import drafting
from tentacles_nb.hosts.server.tables.database import FILE_NAME, VERSION
from tentacles_nb.hosts.server.tables.store import lock
from tentacles_nb.studio.tables import TableError

LOGS = ("-wal", "-shm")


def back_up(folder: Path, target: Path) -> int:
    """It is safe while people play. Returns how many games the copy holds."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise TableError(f"there are no games in {folder}")
    if target.name.startswith(FILE_NAME):
        raise TableError(f"{FILE_NAME} is the name of a server's own file; give the backup another")
    if any(Path(f"{target}{ending}").exists() for ending in LOGS):
        raise TableError(f"{target} is a database in use; give the backup another name")
    # A later backup may lack a game that an earlier one has, so none is ever replaced.
    with (
        drafting(target, replace="never", private=True) as draft,
        closing(sqlite3.connect(source)) as games,
    ):
        return _copy(games, source, draft)


def restore(folder: Path, backup: Path) -> tuple[int, Path | None]:
    """Returns how many games came back, and where those that were there before now are."""
    if not backup.is_file():
        raise TableError(f"{backup} is not a file")
    target, aside, held = folder / FILE_NAME, None, lock(folder)
    try:
        with TemporaryDirectory(dir=folder) as scratch:
            # SQLite reads a copy, as it may write beside a file, and can't open every share.
            given, checked = Path(scratch, "given"), Path(scratch, FILE_NAME)
            for ending in ("", "-wal"):
                if Path(f"{backup}{ending}").exists():
                    shutil.copyfile(f"{backup}{ending}", f"{given}{ending}")
            checked.touch(mode=0o600)
            with closing(sqlite3.connect(given)) as games:
                count = _copy(games, backup, checked)
            if any(Path(f"{target}{ending}").exists() for ending in ("", "-wal")):
                aside = folder / f"before-restore-{time.time_ns()}.sqlite3"
            # SQLite would replay a log that was left behind over whatever file it finds.
            for ending in ("", *LOGS):
                if (old := Path(f"{target}{ending}")).exists():
                    old.rename(f"{aside}{ending}") if aside else old.unlink()
            checked.rename(target)
    finally:
        held.release()
    return count, aside if aside and aside.exists() else None


def _copy(games: sqlite3.Connection, source: Path, target: Path) -> int:
    count = _count(games, source)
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
