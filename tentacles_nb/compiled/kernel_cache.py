"""Makes numba's cache on disk safe to share, and safe to damage.

Numba runs whatever machine code it finds there, and every process that finds none compiles. So each
kernel's folder has a lock, and a checksum that is written last.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout

from tentacles_nb.core.progress import status_line

CHECKSUM = "checksum"
QUIET_SECONDS = 1  # Loading a kernel takes less, so a longer wait is for a compiler.
LONGEST_WAIT = 600  # The lock's holder may have been suspended.


@contextmanager
def sound_folder(folder: Path, enable: Callable[[], None], notice: str) -> Iterator[None]:
    """Calls `enable` only if this process has the folder to itself, and it is whole or empty."""
    with ExitStack() as leaving:
        with suppress(OSError, RuntimeError):  # Then the kernel is compiled, and not kept.
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(f"{folder}.lock")
            try:
                leaving.enter_context(lock.acquire(QUIET_SECONDS))
            except Timeout:
                with status_line() as show:
                    show(notice, None)
                    leaving.enter_context(lock.acquire(LONGEST_WAIT))
            if folder.exists() and not _is_whole(folder):
                shutil.rmtree(folder)
            folder.mkdir(exist_ok=True)
            TemporaryFile(dir=folder).close()  # If it can't write here, numba goes elsewhere.
            enable()
            leaving.callback(_seal, folder)
        yield


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.nb[ic]")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.digest()


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _seal(folder: Path) -> None:
    with suppress(OSError):
        if not _is_whole(folder):
            (folder / CHECKSUM).write_bytes(_checksum(folder))
