"""All that the handlers share: the folder, the pool, the tables and the open pages."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tentacles_nb
from tentacles_nb.hosts.pages.folder import Folder
from tentacles_nb.hosts.server.pool import Pool
from tentacles_nb.hosts.server.room import Room
from tentacles_nb.hosts.server.tables.tables import Tables

PACKAGE = Path(tentacles_nb.__file__).parent
ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class Server:
    folder: Folder
    pool: Pool
    room: Room
    tables: Tables | None  # None while another server has the data folder.
    origin: str  # Its address on the network, if it has one.


@cache
def assets() -> dict[str, bytes]:
    """The package's styles, scripts and art, by path."""
    found = sorted(path for path in PACKAGE.rglob("*") if path.suffix in ASSET_TYPES)
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in found}


@cache
def assets_version() -> str:
    """One for all, so that modules can import each other by relative addresses."""
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]
