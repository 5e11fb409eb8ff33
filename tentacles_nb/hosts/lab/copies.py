"""A user's own copy of the notebooks. A newer version refreshes those that were never edited."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.course.contents import write_notebooks
from tentacles_nb.course.pages import taught
from tentacles_nb.files.writing import write
from tentacles_nb.hosts import notebooks

MANIFEST = ".tentacles-nb.json"
FORMAT = 1


class Copied(NamedTuple):
    only: str | None
    refreshed: list[str]
    kept: list[str]


class Manifest(NamedTuple):
    """What was last copied into a folder: for each path, a digest of its cells and of its bytes."""

    only: str | None
    files: dict[str, list[str]]


def update(source: Path, target: Path, only: str | None = None) -> Copied:
    """A folder that was made for one game stays so."""
    before = _read(target / MANIFEST)
    only = only or before.only
    _check_holds_only(target, only)
    copied = Copied(only, [], [])
    if target.exists() and target.samefile(source):
        return copied
    files = dict(before.files)
    for path, data in notebooks.contents(source, only).items():
        file, now = target / path, digests(data)
        if file.exists():
            ours = [each[0] for each in (now, files.get(path)) if each]
            if not file.is_file() or digests(own := file.read_bytes())[0] not in ours:
                copied.kept.append(path)
                continue
            # Its own outputs stay, for as long as the original is the same.
            if own == data or (files.get(path) == now and digests(own)[0] == now[0]):
                files[path] = now
                continue
            copied.refreshed.append(path)
        _write(file, data)
        files[path] = now
    if Manifest(only, files) != before:
        manifest = {"format": FORMAT, "only": only, "files": files}
        _write(target / MANIFEST, json.dumps(manifest).encode())
    for game in taught(only):
        write_notebooks(target.absolute(), game)
    return copied


def digests(data: bytes) -> list[str]:
    try:
        cells = json.dumps(notebooks.written(data)).encode()
    except (ValueError, LookupError, TypeError, AttributeError):
        cells = data  # It is no notebook.
    return [hashlib.sha256(each).hexdigest()[:32] for each in (cells, data)]


def _read(file: Path) -> Manifest:
    """Without a manifest that we can read, nothing is overwritten on its word."""
    try:
        stated = json.loads(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        stated = None
    match stated:
        case {"format": int(number)} if number > FORMAT:
            raise ValueError(f"a newer tentacles-nb made {file.parent}; it is left as it is")
        case {"only": only, "files": dict(files)} if only in (None, *games.NAMES):
            return Manifest(only, {p: each for p, each in files.items() if isinstance(each, list)})
    return Manifest(None, {})


def _check_holds_only(target: Path, only: str | None) -> None:
    others = notebooks.left_out(only)
    for path in notebooks.files(target) if others else ():
        if path.parts[0] in others or (
            path == Path(notebooks.HUB) and _offers(target / path, others)
        ):
            raise ValueError(f"{target} already holds {path}; for one game, use a new folder")


def _offers(root_page: Path, these: set[str]) -> bool:
    return any(game.encode() in root_page.read_bytes().lower() for game in these)


def _write(file: Path, data: bytes) -> None:
    """Only what the manifest shows to be unedited gets here."""
    file.parent.mkdir(parents=True, exist_ok=True)
    write(file, data, replace="always")
