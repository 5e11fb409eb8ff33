"""The one writer of files. A file is written whole or not at all, and a user's work is never lost.

A file that is in the way is replaced only if it is exactly what we last wrote there. Any other is
moved aside, and a line on standard error says where it went.
"""

import errno
import hashlib
import logging
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Literal

from tentacles_nb.core.browser import IN_BROWSER

FilePath = str | os.PathLike[str]
# When a file that is in the way may go: if it is our unchanged output; always, for a file that is
# the program's own, such as a cache; or never, for one that a later one can't make up for.
Replace = Literal["unchanged", "always", "never"]


def write(
    path: FilePath, data: bytes | str, *, replace: Replace = "unchanged", private: bool = False
) -> None:
    """Text is written as UTF-8, with its line ends as they are. Raises OSError."""
    with drafting(path, replace=replace, private=private) as draft, _naming(path):
        draft.write_bytes(data.encode() if isinstance(data, str) else data)


@contextmanager
def drafting(
    path: FilePath, *, replace: Replace = "unchanged", private: bool = False
) -> Iterator[Path]:
    """An empty file to fill and close, which becomes `path` if the block ends with no error.

    A path that can't be written is refused before the block runs. Only its owner can read a
    `private` file.
    """
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    with _naming(path):
        _check_replaceable(target)
        draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with suppress(OSError):  # There is no old file, or the disk has no permissions.
            if not private:
                shutil.copymode(target, draft)
        yield draft
        with _naming(path):
            _put(draft, target, replace)
    finally:
        draft.unlink(missing_ok=True)


def is_unchanged(path: FilePath) -> bool:
    """Whether this file is exactly what we last wrote there."""
    target = Path(path).expanduser().resolve()
    try:
        return _receipt(target).read_bytes() == _digest(target)
    except OSError:
        return False


def was_moved_aside(file: Path, path: Path) -> bool:
    """Whether `file` has a name that is given to the earlier versions of `path`."""
    name = rf"{re.escape(path.stem)}\.old-\d+{re.escape(path.suffix)}"
    return file.parent == path.parent and bool(re.fullmatch(name, file.name))


def _check_replaceable(target: Path) -> None:
    if target.is_dir():
        raise OSError(errno.EISDIR, "This is a folder, not a file")
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "This is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "This file is read-only")


def _put(draft: Path, target: Path, replace: Replace) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if replace == "always":
        draft.replace(target)
        return
    digest = _digest(draft)
    if target.exists() and _digest(target) != digest:
        if replace == "never":
            _move_aside(target, "was already there")
        elif not is_unchanged(target):
            _move_aside(target, "may hold your own work")
    draft.replace(target)
    with suppress(OSError):  # Without a receipt, the file is moved aside next time.
        receipt = _receipt(target)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(digest)


def _move_aside(target: Path, why: str) -> None:
    for number in count(1):
        aside = target.with_name(f"{target.stem}.old-{number}{target.suffix}")
        with suppress(FileExistsError):
            aside.touch(exist_ok=False)  # Takes the name, even from another process.
            break
    try:
        target.replace(aside)
    except OSError:
        aside.unlink()
        raise
    logging.getLogger(__name__).warning("%s %s, so it was kept as %s.", target, why, aside.name)


def _receipt(target: Path) -> Path:
    """Where the digest of what we wrote is kept. It is not beside the file, to leave no litter."""
    if IN_BROWSER:
        folder = Path(tempfile.gettempdir())
    else:
        from platformdirs import user_cache_path

        folder = user_cache_path("tentacles-nb", appauthor=False)
    return folder / "written" / hashlib.sha256(os.fsencode(target)).hexdigest()[:32]


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _naming(path: FilePath) -> Iterator[None]:
    """An error names the user's path, and not the draft's."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
