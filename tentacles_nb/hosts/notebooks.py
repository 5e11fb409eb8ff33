"""Where the notebooks are, and what they hold."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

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


def contents(folder: Path, only: str | None = None) -> dict[str, bytes]:
    """Each file by its path, with nothing of a game that is left out."""
    others = left_out(only)
    found = {
        path.as_posix(): (folder / path).read_bytes()
        for path in files(folder)
        if path.parts[0] not in others
    }
    if others and HUB in found:  # The one notebook that belongs to every game.
        root = json.loads(found[HUB])
        root["cells"] = [cell for cell in root["cells"] if others.isdisjoint(tags(cell))]
        found[HUB] = json.dumps(root, indent=1, ensure_ascii=False).encode() + b"\n"
    return found


def start_page(only: str | None) -> str:
    return f"{only}/{HUB}" if only else HUB


def tags(cell: Mapping[str, Any]) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def written(notebook: bytes) -> list[tuple[str, str, list[str]]]:
    """The kind, source and tags of each cell that isn't empty. Running and saving changes none."""
    cells = [
        (cell["cell_type"], "".join(cell["source"]), tags(cell))
        for cell in json.loads(notebook)["cells"]
    ]
    return [cell for cell in cells if cell[1].strip()]


def extension_settings(shipped: Mapping[str, bytes], *, in_browser: bool) -> dict[str, object]:
    """What our JupyterLab extension reads in the page: the notebooks that may run unasked."""
    cells = {path: written(data) for path, data in shipped.items() if path.endswith(".ipynb")}
    return {"tentaclesNb": {"shipped": cells, "inBrowser": in_browser}}
