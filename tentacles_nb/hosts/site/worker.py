"""The site's host, which runs in Pyodide. static/worker.js hands it one page after another."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tentacles_nb.hosts.pages.letters import Letters
from tentacles_nb.hosts.pages.runner import Cell, PageRun
from tentacles_nb.screens.visit import Visit

OWN_FILES = Path("/course")  # Those of a teacher's folder that its pages read.


class SiteVisit(Visit):
    shows_widgets = False
    runs_code = True


def go_to(folder: str) -> None:
    """A page's code finds the files and modules beside it, as in Jupyter."""
    (here := OWN_FILES / folder).mkdir(parents=True, exist_ok=True)
    os.chdir(here)
    sys.path[0] = str(here)


class Page:
    """Letters cross to JavaScript as JSON."""

    def __init__(self, host: str, post: Callable[[str, bytes | None], None]) -> None:
        def send(letter: Mapping[str, object], file: bytes | None) -> None:
            post(json.dumps(letter), file)

        given = json.loads(host)
        go_to(given["folder"])
        run = PageRun([Cell(*cell) for cell in given["cells"]], SiteVisit())
        self._letters = Letters(run, given["assets"], send)

    def receive(self, text: str, file: Any) -> None:
        letter = json.loads(text)
        self._letters.deliver(letter["place"], letter["message"], file.to_bytes() if file else b"")

    def close(self) -> None:
        self._letters.run.close()
