"""Puts a site into its folder, in place of an earlier one. A user's work there is never lost."""

import hashlib
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from tentacles_nb.files.writing import write

# The digests of what we wrote at each path. It stays with the site, which may move to another
# computer. Version 0.2 wrote a list of the paths alone.
LIST = ".tentacles-nb-site.json"
_log = logging.getLogger(__name__)

Written = dict[str, list[str]]


def earlier_site(folder: Path) -> Written:
    """Any folder but a site that we built must be new, or look empty."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"the site needs a folder, and {folder} is a file")
    with suppress(FileNotFoundError, ValueError, TypeError):
        stated = json.loads((folder / LIST).read_bytes())
        inside = (p for p in stated if (folder / p).resolve().is_relative_to(folder.resolve()))
        return {path: list(stated[path]) if isinstance(stated, dict) else [] for path in inside}
    if found := next(folder.glob("[!.]*"), None):
        raise ValueError(
            f"{folder} holds {found.name}, and is not a site that this command made. "
            "Give a new or an empty folder."
        )
    return {}


def publish(folder: Path, site: Mapping[str, bytes]) -> None:
    """A file that the user added or edited stays, or is moved aside if the site needs its name."""
    earlier, built = earlier_site(folder), {path: [_digest(d)] for path, d in site.items()}
    if unknown := [p for p, digests in earlier.items() if not digests and (folder / p).is_file()]:
        _set_aside(folder, unknown)
    # Either version is ours for now, so that a run that is cut short can be repeated.
    either = {path: earlier.get(path, []) + built.get(path, []) for path in earlier | built}
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / LIST, json.dumps(either), replace="always")
    for path, ours in either.items():
        file = folder / path
        there = _digest(file.read_bytes()) if file.is_file() else None
        is_users = there and there not in ours
        if path in site and [there] != built[path]:
            file.parent.mkdir(parents=True, exist_ok=True)
            write(file, site[path], replace="never" if is_users else "always")
        elif is_users:
            _log.warning("%s may hold your own work, so it was left there.", file)
        elif there and path not in site:
            file.unlink()
    for inner in sorted({up for path in earlier for up in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / inner).rmdir()  # Only if it is empty.
    write(folder / LIST, json.dumps(built), replace="always")


def _set_aside(folder: Path, paths: list[str]) -> None:
    """Outside the site, since a host would serve them."""
    names = (Path(f"{folder.resolve()}.old-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for path in paths:
        (aside / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).rename(aside / path)
    _log.warning("The earlier site may hold your own edits, so its files were kept in %s.", aside)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
