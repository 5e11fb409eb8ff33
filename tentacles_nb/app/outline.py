"""What the page template needs to know of a notebook: its header's links, and a lesson's steps."""

import re
from typing import NamedTuple

from nbformat import NotebookNode

from tentacles_nb import games
from tentacles_nb.app.notebooks import HUB

# Pages whose game takes the whole screen once it is on.
GAME_PAGES = ("play", "puzzles", "replay", "workshop")
_EARNS = re.compile(r"""^(exercise|guided_game|quiz)\(["']([\w/-]+)["']""", re.MULTILINE)
_HEADING = re.compile(r"^(##?) (.+)\n*", re.MULTILINE)
_HOME = re.compile(r"^\[← Home\].*\n*")


class Step(NamedTuple):
    title: str
    anchor: str  # As Jupyter makes it of the heading, so that a link works in both.
    stars: str  # The id under which it earns stars, if it does.


def outline(notebook: NotebookNode, folder: str, name: str, served: list[str]) -> None:
    """Put the outline in the notebook's metadata, and mark each cell that begins a step."""
    game, up = (folder, "../") if folder in games.NAMES else (served[0], "")
    links = {
        "Home": f"{up}{HUB}",
        "Lessons": f"{up}{HUB}#{game}",
        "Play": f"{up}{game}/play.ipynb",
        "Rules": f"{up}{game}/rules.ipynb",
    }
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell in texts:
        cell.source = _HOME.sub("", cell.source)  # The header leads there.
    titles = (m[2] for cell in texts for m in _HEADING.finditer(cell.source) if m[1] == "#")
    title = re.sub("[*`]", "", next(titles, name)).strip()
    steps = _steps(notebook) if up and re.match(r"\d\d-", name) else []
    notebook.metadata["outline"] = {
        "title": title,
        "links": links,
        "kind": "lesson" if steps else "game" if up and name in GAME_PAGES else "text",
        "steps": [step._asdict() for step in steps],
        "course": _course(game) if steps else "",
    }


def _steps(notebook: NotebookNode) -> list[Step]:
    """A step runs from a `##` heading to the next. The page's own opening joins the first."""
    cells, steps = notebook.cells, []
    starts = [n for n, c in enumerate(cells) if c.cell_type == "markdown" and c.source[:3] == "## "]
    for start, stop in zip(starts, [*starts[1:], len(cells)], strict=False):
        title = cells[start].source[3:].partition("\n")[0].strip()
        earns = next((m for cell in cells[start:stop] if (m := _EARNS.search(cell.source))), None)
        stars = earns and (earns[2] if "/" in earns[2] else f"{earns[2]}/{earns[1]}")
        steps.append(Step(title, title.replace(" ", "-"), (stars or "").replace("_", "-")))
    if not any(step.stars for step in steps):
        return []
    for number, start in enumerate(starts):
        cells[start].metadata["step"] = number
        cells[start].source = cells[start].source.partition("\n")[2]
    opening = [cell for cell in cells[: starts[0]] if cell.cell_type == "markdown"]
    words = [_HEADING.sub("", cell.source) for cell in (*opening, cells[starts[0]])]
    cells[starts[0]].source = "\n\n".join(words)
    cells[-1].metadata["finish"] = cells[-1].source.startswith("nav(")
    notebook.cells = [cell for cell in cells if cell not in opening]
    return steps


def _course(game: str) -> str:
    """The ids of all that the game's lessons give stars for."""
    from tentacles_nb.course.catalogue import steps
    from tentacles_nb.course.pages import pages

    return " ".join(dict.fromkeys(id for page in pages(game) for id in steps(page)))
