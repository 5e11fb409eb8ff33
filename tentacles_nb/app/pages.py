"""A notebook as the app shows it, and whether its outputs can be kept for every visitor."""

import glob
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

import nbformat
from nbformat import NotebookNode

from tentacles_nb import games
from tentacles_nb.app import notebooks
from tentacles_nb.app.fingerprint import Stamp, digest, package_fingerprint, stamp
from tentacles_nb.app.outline import outline

SAME_FOR_ALL = "same-for-all"
_FORMULA = re.compile(r"\$[^$]+\$|\\begin\{")


@dataclass(frozen=True)
class Page:
    path: str  # From the served folder.
    notebook: NotebookNode
    version: str = ""  # Of all that its outputs follow from. Empty if each visitor needs a run.
    has_formulas: bool = False

    @property
    def code_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.notebook.cells if is_run(cell)]

    @property
    def is_lesson(self) -> bool:
        return bool(self.notebook.metadata.outline["steps"])

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]


def is_run(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "skip-execution" not in cell.metadata.get("tags", ())


def load(root: Path, path: str, only: str | None, setting: object) -> Page:
    """`setting` stands for what the server tells every kernel. May raise OSError or ValueError."""
    file, relative = root / path, PurePosixPath(path)
    notebook = _shown(stamp(file), only)
    code = _code(notebook)
    has_formulas = any(
        _FORMULA.search(cell.source) for cell in notebook.cells if cell.cell_type == "markdown"
    )
    # Anyone else's code might show the time, a throw of dice, or something of its visitor's.
    ours = notebooks.bundled().glob(f"**/{glob.escape(relative.name)}")
    tagged = any(SAME_FOR_ALL in cell.metadata.get("tags", ()) for cell in notebook.cells)
    version = ""
    if not has_formulas and (tagged or any(code == _code(_shown(stamp(o), only)) for o in ours)):
        version = digest(code, _files_beside(file), setting, package_fingerprint())
    cells = [NotebookNode(cell, metadata=NotebookNode(cell.metadata)) for cell in notebook.cells]
    notebook = NotebookNode(cells=cells, metadata=NotebookNode(notebook.metadata))
    outline(notebook, relative.parent.name, relative.stem, [only] if only else list(games.NAMES))
    return Page(path, notebook, version, has_formulas)


@lru_cache(maxsize=256)
def _shown(file: Stamp, only: str | None) -> NotebookNode:
    """Without saved outputs, or the cells that the app neither runs nor shows."""
    notebook: NotebookNode = nbformat.read(file[0], 4)
    dropped = {"lab-only", *notebooks.left_out(only)}
    notebook.cells = [c for c in notebook.cells if dropped.isdisjoint(c.metadata.get("tags", ()))]
    for cell in notebook.cells:
        cell.pop("outputs", None)
    return notebook


def _code(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if is_run(cell)]


def _files_beside(notebook: Path) -> list[object]:
    """Cards, say, or a module, which its code may read."""
    found = sorted(notebook.parent.glob("[!.]*"))
    return [(f.name, *stamp(f)[1:]) for f in found if f.suffix != ".ipynb" and f.is_file()]
