"""What the page template needs to know of a notebook: its header's links, and a lesson's steps.

It all follows from tags and metadata, which docs/architecture.md lists.
"""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from nbformat import NotebookNode

from tentacles_nb import games
from tentacles_nb.hosts.notebooks import HUB, tags

_HEADING = re.compile(r"^(#+) +(.+)\n*", re.MULTILINE)


class Step(NamedTuple):
    title: str
    anchor: str  # As Jupyter makes it of the heading, so that a link works in both.
    stars: str  # The id under which it earns stars, if it does.


def saved(part: Mapping[str, Any]) -> Mapping[str, Any]:
    """What a notebook, or the output of a plot or a screen, tells the app in its metadata."""
    found = part.get("metadata", {}).get("tentacles")
    return found if isinstance(found, Mapping) else {}


def outlined(notebook: NotebookNode, name: str, left_out: Collection[str] = ()) -> NotebookNode:
    """A copy with the cells that the app shows, and with an `outline` in its metadata."""
    dropped = {"lab-only", *left_out}
    cells = [
        NotebookNode(cell, metadata=NotebookNode(cell.metadata))
        for cell in notebook.cells
        if dropped.isdisjoint(tags(cell))
    ]
    about = saved(notebook)
    game, kind = about.get("game"), about.get("kind", "text")
    headings = (_HEADING.match(c.source) for c in cells if c.cell_type == "markdown")
    title = re.sub("[*`]", "", next((m[2] for m in headings if m and m[1] == "#"), name))
    _join_listings(cells)
    steps = _make_steps(cells) if kind == "lesson" else []
    outline = {
        "title": title.strip(),
        "links": _links(game, kind),
        "kind": "text" if kind == "lesson" and not steps else kind,
        "steps": [step._asdict() for step in steps],
        "course": _course(game) if steps and game in games.NAMES else "",
    }
    metadata = NotebookNode(notebook.metadata, outline=outline)
    return NotebookNode(notebook, cells=cells, metadata=metadata)


def _join_listings(cells: list[NotebookNode]) -> None:
    """Definitions that stand apart only to be `slow` are listed with the code that follows."""
    for cell, after in pairwise(cells):
        shows = {"fold-code", "show-code"}.intersection(tags(cell), tags(after))
        if shows and "slow" in tags(cell) and not cell.get("outputs"):
            listing = cell.metadata.get("listing", cell.source)
            cell.metadata["listing"], after.metadata["listing"] = (
                "",
                f"{listing}\n\n\n{after.source}",
            )


def _links(game: str | None, kind: str) -> dict[str, str]:
    """Within the page's own folder, so that no game leads to another."""
    if not game:
        return {} if kind == "hub" else {"Home": HUB}
    return {"Home": HUB, "Lessons": f"{HUB}#lessons", "Play": "play.ipynb", "Rules": "rules.ipynb"}


def _make_steps(cells: list[NotebookNode]) -> list[Step]:
    """Mark the cell that begins each step. The page's own opening joins the first."""
    starts = [n for n, cell in enumerate(cells) if "step" in tags(cell)]
    steps: list[Step] = []
    for start, stop in zip(starts, [*starts[1:], len(cells)], strict=False):
        heading = _HEADING.match(cells[start].source)
        title = heading[2].strip() if heading else f"Step {len(steps) + 1}"
        outputs = [saved(o) for cell in cells[start:stop] for o in cell.get("outputs", ())]
        stars = next((each["stars"] for each in outputs if "stars" in each), "")
        steps.append(Step(title, title.replace(" ", "-"), stars))
    if not any(step.stars for step in steps):
        return []
    for number, start in enumerate(starts):
        cells[start].metadata["step"] = number
        cells[start].source = _HEADING.sub("", cells[start].source, 1)
    opening = [cell for cell in cells[: starts[0]] if cell.cell_type == "markdown"]
    words = [_HEADING.sub("", cell.source) for cell in opening]
    cells[starts[0]].source = "\n\n".join([*words, cells[starts[0]].source])
    cells[:] = [cell for cell in cells if not any(cell is each for each in opening)]
    return steps


def _course(game: str) -> str:
    """The ids of all that the game's lessons give stars for."""
    from tentacles_nb.course.catalogue import steps
    from tentacles_nb.course.pages import pages

    return " ".join(dict.fromkeys(id for page in pages(game) for id in steps(page)))
