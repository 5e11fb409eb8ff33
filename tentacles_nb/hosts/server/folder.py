"""The folder of notebooks that is served, and which of them are still as they were shipped."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from tentacles_nb import games
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.pages.outline import outlined
from tentacles_nb.hosts.pages.render import cells_of
from tentacles_nb.hosts.pages.runner import Cell

Stamp = tuple[Path, int, int]  # It changes whenever the file does.


class ShippedPage(NamedTuple):
    notebook: NotebookNode  # Outlined, and with our own saved outputs, never those of a copy.
    cells: list[Cell]
    version: str


class Folder:
    def __init__(self, root: Path, only: str | None) -> None:
        self.root, self.only = root, only

    @property
    def left_out(self) -> frozenset[str]:
        missing = {game for game in games.NAMES if not (self.root / game).is_dir()}
        return frozenset(notebooks.left_out(self.only) | missing)

    def serves(self, path: str) -> bool:
        """Whether this is a file of the folder, and neither hidden nor of a game left out."""
        parts = path.replace("\\", "/").split("/")
        if not all(part and part[0] != "." and ":" not in part for part in parts):
            return False
        with suppress(OSError, ValueError):
            left_out = [self.root / game for game in notebooks.left_out(self.only)]
            # By identity, since some file systems have several spellings for one folder.
            barred = any(f.exists() and f.samefile(self.root / parts[0]) for f in left_out)
            return (self.root / path).is_file() and not barred
        return False

    def shipped(self, path: str) -> ShippedPage | None:
        """None for any notebook that someone wrote or changed."""
        if path.endswith(".ipynb") and self.serves(path):
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                copy, original = _stamp(self.root / path), _stamp(notebooks.bundled() / path)
                return _shipped(copy, original, self.left_out)
        return None


def _stamp(file: Path) -> Stamp:
    status = file.stat()
    return file, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=256)
def _shipped(copy: Stamp, original: Stamp, left_out: frozenset[str]) -> ShippedPage | None:
    data = original[0].read_bytes()
    ours, theirs = (
        [cell for cell in notebooks.written(each) if left_out.isdisjoint(cell[2])]
        for each in (data, copy[0].read_bytes())
    )
    if ours != theirs:
        return None
    page = outlined(nbformat.reads(data, 4), PurePosixPath(original[0].name).stem, left_out)
    return ShippedPage(page, cells_of(page), hashlib.sha256(repr(ours).encode()).hexdigest()[:12])
