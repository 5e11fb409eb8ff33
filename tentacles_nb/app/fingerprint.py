"""Names for exactly this code, so that nothing made by other code is ever shown."""

import hashlib
import os
import sys
from functools import cache, lru_cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
Stamp = tuple[str, int, int]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def stamp(path: str | Path) -> Stamp:
    """It changes whenever the file does."""
    status = os.stat(path)  # noqa: PTH116
    return str(path), status.st_size, status.st_mtime_ns


def package_fingerprint() -> str:
    """Of the package's files as they are now, and of the libraries beside it."""
    stamps = []
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = set(inner) - {"__pycache__", "notebooks"}
        stamps += [stamp(f"{folder}/{name}") for name in names if name[0] != "."]
    return _contents(tuple(sorted(stamps)))


@lru_cache(maxsize=1)
def _contents(stamps: tuple[Stamp, ...]) -> str:
    paths = [Path(path) for path, *_ in stamps]
    files = [(path.relative_to(PACKAGE).parts, path.read_bytes()) for path in paths]
    return digest(files, _libraries())


@cache
def _libraries() -> object:
    installed = {found.name for folder in sys.path for found in Path(folder).glob("*.dist-info")}
    return sys.version, os.environ.get("PYTHONPATH"), sorted(installed)
