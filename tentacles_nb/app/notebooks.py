"""Where the notebooks are, and copying them."""

import shutil
from collections.abc import Collection, Iterator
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


def copy(source: Path, target: Path, *, without: Collection[str] = ()) -> list[Path]:
    """Copy what `target` lacks, and return the files kept there that differ from the source's."""
    kept = []
    for relative in files(source):
        if relative.parts[0] in without:
            continue
        original, duplicate = source / relative, target / relative
        if not duplicate.exists():
            duplicate.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, duplicate)
        elif not duplicate.is_file() or duplicate.read_bytes() != original.read_bytes():
            kept.append(relative)
    return kept
