"""What the page template needs to know of a notebook: its header's links, and a lesson's steps.

It all follows from tags and metadata, which docs/architecture.md lists.
"""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from nbformat import NotebookNode, v4

from tentacles_nb.course.catalogue import steps as steps_of
from tentacles_nb.course.navigation import NAV
from tentacles_nb.course.pages import pages, taught
from tentacles_nb.hosts.notebooks import HUB, tags

_HEADING = re.compile(r"^(#+) +(.+)\n*", re.MULTILINE)
_TITLE, _SUBTITLE = (re.compile(rf"^{marks} +(.+)\n*", re.MULTILINE) for marks in ("#", "##+"))
_SHOW = "from tentacles_nb.course.pages import Html\nHtml({!r}, '')"


class Setting(NamedTuple):
    """What a page's host and its folder add to it."""

    left_out: frozenset[str] = frozenset()  # Games.
    writes_code: bool = False
    game: str = ""  # Whose hub lists it.
    at_top: bool = False  # Whether it stands beside that game's folder, and not in it.
    hidden: frozenset[str] = frozenset()  # The files of our pages that the teacher has hidden.
    nav: str = ""  # Its Previous and Next.


class Step(NamedTuple):
    title: str
    anchor: str  # As Jupyter makes it of the heading, so that a link works in both.
    stars: str  # The id under which it earns stars, if it does.


def saved(part: Mapping[str, Any]) -> Mapping[str, Any]:
    """What a notebook, or the output of a plot or a screen, tells the app in its metadata."""
    found = part.get("metadata", {}).get("tentacles")
    return found if isinstance(found, Mapping) else {}


def outlined(notebook: NotebookNode, name: str, setting: Setting | None = None) -> NotebookNode:
    """A copy with the cells that the app shows, and with an `outline` in its metadata."""
    setting, about = setting or Setting(), saved(notebook)
    cells = [NotebookNode(cell, metadata=NotebookNode(cell.metadata)) for cell in notebook.cells]
    if setting.writes_code and about.get("kind") == "lesson":
        _keep_task_in_code(cells)
    cells = [cell for cell in cells if {"lab-only", *setting.left_out}.isdisjoint(tags(cell))]
    game, kind = setting.game or about.get("game"), about.get("kind")
    headings = (_TITLE.search(c.source) for c in cells if c.cell_type == "markdown")
    title = re.sub("[*`]", "", next((m[1] for m in headings if m), about.get("title", name)))
    if setting.nav:
        _put_nav(cells, setting.nav)
    if not kind and not any("step" in tags(cell) for cell in cells):
        cells = _with_steps(cells)
    _join_listings(cells)
    steps = _make_steps(cells) if kind in ("lesson", None) else []
    outline = {
        "title": title.strip(),
        "links": _links(game, kind, setting),
        "kind": "lesson" if steps else "text" if kind in ("lesson", None) else kind,
        "steps": [step._asdict() for step in steps],
        "course": _course(game) if steps and game in taught() else "",
    }
    metadata = NotebookNode(notebook.metadata, outline=outline)
    return NotebookNode(notebook, cells=cells, metadata=metadata)


def is_nav(cell: Mapping[str, Any]) -> bool:
    outputs = cell.get("outputs", ())
    return any(output.get("data", {}).get("text/html", "").startswith(NAV) for output in outputs)


def _put_nav(cells: list[NotebookNode], html: str) -> None:
    """In place of the Previous and Next that were saved, which knew nothing of this folder."""
    output = v4.new_output("display_data", {"text/html": html})
    if not any(map(is_nav, cells)):
        cells.append(v4.new_code_cell(outputs=[output]))
    for cell in filter(is_nav, cells):
        cell.update(source=_SHOW.format(html), outputs=[output])  # Voilà keeps no output.


def _keep_task_in_code(cells: list[NotebookNode]) -> None:
    """Where code can be written, a lesson's task in code stands on its last page."""
    at = [n for n, c in enumerate(cells) if "lab-only" in tags(c) and _told(c).get("task")]
    if at and "finish" in tags(cells[-1]):
        words, task = cells[at[-1] - 1 : at[-1] + 1]
        words.metadata.update(task=True, tags=["finish"])
        task.metadata.update(task=True, tags=["screen"])
        cells[-1].metadata["tags"] = []


def _told(cell: Mapping[str, Any]) -> Mapping[str, Any]:
    """What the exercise that a cell shows has saved of itself, if it shows one."""
    return next((each for each in map(saved, cell.get("outputs", ())) if "stars" in each), {})


def _with_steps(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A notebook with none of our tags gets a step for each exercise, with all that leads to it."""
    ends = {told["stars"]: n + 1 for n, cell in enumerate(cells) if (told := _told(cell))}
    if not ends:
        return cells
    stepped: list[NotebookNode] = []
    for number, (start, stop) in enumerate(pairwise([0, *sorted(ends.values())]), 1):
        own, title = cells[start:stop], _told(cells[stop - 1]).get("title")
        # The words down to its first picture or board lead the step.
        leading = list(takewhile(lambda cell: not cell.get("outputs"), own))
        words = "\n\n".join(cell.source for cell in leading if cell.cell_type == "markdown")
        words = words if stepped else _TITLE.sub("", words, 1)
        if heading := _SUBTITLE.search(words):
            title, words = heading[1], _SUBTITLE.sub("", words, 1)
        source = f"## {' '.join(str(title or f'Step {number}').split())}\n\n{words}"
        stepped.append(v4.new_markdown_cell(source, metadata={"tags": ["step"]}))
        stepped += [*(c for c in leading if c.cell_type != "markdown"), *own[len(leading) :]]
    last = v4.new_code_cell(metadata={"tags": ["finish"]})
    return [*stepped, last, *cells[max(ends.values()) :]]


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


def _links(game: str | None, kind: str | None, setting: Setting) -> dict[str, str]:
    """Within the game's own folder, so that no game leads to another."""
    if not game:
        return {} if kind == "hub" else {"Home": HUB}
    links = {"Home": HUB, "Lessons": f"{HUB}#lessons", "Play": "play.ipynb", "Rules": "rules.ipynb"}
    folder = f"{game}/" * setting.at_top
    return {label: folder + file for label, file in links.items() if file not in setting.hidden}


def _make_steps(cells: list[NotebookNode]) -> list[Step]:
    """Mark the cell that begins each step. The page's own opening joins the first."""
    starts = [n for n, cell in enumerate(cells) if "step" in tags(cell)]
    steps: list[Step] = []
    for start, stop in zip(starts, [*starts[1:], len(cells)], strict=False):
        heading = _HEADING.match(cells[start].source)
        title = heading[2].strip() if heading else f"Step {len(steps) + 1}"
        told = (_told(cell) for cell in cells[start:stop] if "task" not in cell.metadata)
        anchor = title.replace(" ", "-")
        while anchor in ("Finish", *(step.anchor for step in steps)):
            anchor += "-"
        steps.append(Step(title, anchor, next((each["stars"] for each in told if each), "")))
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
    return " ".join(dict.fromkeys(id for page in pages(game) for id in steps_of(page)))
