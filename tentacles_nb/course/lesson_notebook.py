"""An exercise file as a notebook, so that every host shows it as it shows any lesson."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tentacles_nb.core.fields import tidy
from tentacles_nb.course.prose import Prose
from tentacles_nb.course.tasks import WrittenTask

if TYPE_CHECKING:
    from tentacles_nb.course.exercise_files import Lesson, Part

Cell = dict[str, Any]
_WIDGET = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_NOTE = """\
This notebook is made from `{}`, and follows that file for as long as you leave its cells as they \
are. To bring it to life, choose **Run ▸ Run All Cells**."""


def lesson_notebook(lesson: "Lesson", file: str, *, for_jupyter: bool) -> dict[str, Any]:
    """For Jupyter its cells read the file. Otherwise they hold its data, and need no file."""
    words = _without_html if for_jupyter else _as_html
    title = _without_html if for_jupyter else str  # The page template shows a title as text.
    imports = "from tentacles_nb.course import exercise" + (
        ", nav" if for_jupyter else "\nimport json"
    )
    cells = [
        _cell("markdown", f"# {title(lesson.title)}\n\n{words(lesson.about)}"),
        _cell("markdown", _NOTE.format(_without_html(file)), "lab-only"),
        _cell("code", imports, "setup"),
    ]
    for part in lesson.parts:
        heading = f"## {title(tidy(part.exercise.title))}\n\n{words(part.about)}"
        cells += [_cell("markdown", heading, "step"), _screen(part, file, for_jupyter)]
    cells.append(_cell("code", f"nav({file.rpartition('.')[0]!r})" * for_jupyter, "finish"))
    about = {"game": lesson.parts[0].exercise.game, "kind": "lesson", "from": file}
    return {
        "cells": [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": _KERNEL,
            "tentacles": {**about, "digest": _digest(cells)},
            "voila": {"template": "tentacles"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def made_from(notebook: Mapping[str, Any]) -> str:
    """The name of its exercise file, if it was made here and nobody has changed its cells."""
    about = notebook["metadata"].get("tentacles", {})
    return str(about["from"]) if about.get("digest") == _digest(notebook["cells"]) else ""


def _screen(part: "Part", file: str, for_jupyter: bool) -> Cell:
    exercise, told = part.exercise, {"stars": part.exercise.id}
    source = f"exercise(json.loads({json.dumps(part.fields, default=str)!r}))"
    if for_jupyter:
        source = f"exercise({', '.join(map(repr, filter(None, [file, part.key])))})"
    if isinstance(exercise, WrittenTask):
        told["task"] = exercise.kind
        if exercise.kind == "function" and for_jupyter:
            name = re.findall(r"(?m)^def (\w+)", exercise.starter)[-1]
            imports = "from tentacles_nb.course import exercise"
            source = f"{imports}\n\n\n{exercise.starter}\n\n\ntask = {source}\ntask.check({name})"
    # As if it had been run and saved, so that JupyterLab offers to bring it to life.
    widget = {"model_id": _digest([_cell("code", source)]), "version_major": 2, "version_minor": 0}
    data = {_WIDGET: widget, "text/plain": exercise.task} if for_jupyter else {}
    output = {"output_type": "display_data", "data": data, "metadata": {"tentacles": told}}
    return {**_cell("code", source, "screen"), "outputs": [output]}


def _cell(kind: str, source: str, *tags: str) -> Cell:
    more: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {"tags": list(tags)}, "source": source.strip(), **more}


def _as_html(words: str) -> str:
    """On one line, so that Markdown leaves it alone."""
    html = str(Prose(words).__html__()).replace("\n", "&#10;")
    return html if html.startswith("<div") or not html else f"<p>{html}</p>"


def _without_html(words: str) -> str:
    """Jupyter draws this Markdown itself, and would take a tag or a picture for one."""
    return re.sub(r"(<(?=[A-Za-z/!?])|!(?=\[))", r"\1 ", words)


def _digest(cells: list[Cell]) -> str:
    sources = [source for cell in cells if (source := "".join(cell["source"]).strip())]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]
