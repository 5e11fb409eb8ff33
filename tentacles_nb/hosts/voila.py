"""What our Voilà template needs of Python. Its conf.json names this preprocessor."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode

from tentacles_nb.hosts.pages.outline import outlined
from tentacles_nb.hosts.pages.outputs import sorted_outputs
from tentacles_nb.screens.html import asset, h


class AppPage(Preprocessor):
    """It comes before any cell is run, so those that the app leaves out never are."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
        resources["tentacles"] = {
            "include": _inline,
            "outputs": lambda cell, _: sorted_outputs(cell),
            "icon": f"data:image/svg+xml,{quote(asset('hosts/pages/static/pearl.svg'))}",
        }
        return outlined(nb, resources["metadata"]["name"]), resources


def _inline(path: str) -> Markup:
    return h("style" if PurePosixPath(path).suffix == ".css" else "script", Markup(asset(path)))
