"""Where the notebooks are, and copying them."""

import json
from collections.abc import Iterator
from pathlib import Path

from tentacles_nb import games

HUB = "index.ipynb"


def bundled() -> Path:
    """The notebooks of this install: inside the package for a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def left_out(only: str | None) -> set[str]:
    """The games that `--only` leaves out: each is a folder of notebooks, and a tag on cells."""
    return set(games.NAMES) - {only} if only else set()


def files(folder: Path) -> Iterator[Path]:
    """Every file that belongs to the course, relative to `folder`, without checkpoints."""
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__")) for part in relative.parts):
            yield relative


def copy(source: Path, target: Path, only: str | None = None) -> list[Path]:
    """Copy what `target` lacks, and return the files kept there that differ from the source's."""
    others, kept = left_out(only), []
    for relative in files(target):
        if relative.parts[0] in others or _mentions(target / relative, others):
            raise ValueError(f"{target} already holds {relative}; for one game, use a new folder")
    for relative in files(source):
        if relative.parts[0] in others:
            continue
        content, duplicate = (source / relative).read_bytes(), target / relative
        if _mentions(source / relative, others):
            content = _without(content, others)
        if not duplicate.exists():
            duplicate.parent.mkdir(parents=True, exist_ok=True)
            duplicate.write_bytes(content)
        elif not duplicate.is_file() or duplicate.read_bytes() != content:
            kept.append(relative)
    return kept


def _mentions(file: Path, others: set[str]) -> bool:
    """The hub is the one notebook that belongs to every game."""
    return file.name == HUB and _names(file.read_bytes(), others)


def _names(text: bytes, others: set[str]) -> bool:
    return any(game.encode() in text.lower() for game in others)


def _without(notebook: bytes, others: set[str]) -> bytes:
    """Less each cell that so much as names one of these games, as a list of badges does."""
    read = json.loads(notebook)
    read["cells"] = [c for c in read["cells"] if not _names(json.dumps(c).encode(), others)]
    return json.dumps(read, indent=1, ensure_ascii=False).encode() + b"\n"
