"""What our Voilà template needs of Python. Its conf.json names this preprocessor."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode, v4

from tentacles_nb.hosts.pages.outline import is_nav, outlined, saved
from tentacles_nb.hosts.pages.outputs import sorted_outputs
from tentacles_nb.screens.html import asset, h

SETTING = "tentacles-setting"  # In a notebook's metadata, where our own server can tell it.
_NAV = "from tentacles_nb.course.navigation import own_nav\nown_nav({!r})"


class AppPage(Preprocessor):
    """It comes before any cell is run, so those that the app leaves out never are."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
        resources["tentacles"] = {
            "include": _inline,
            "outputs": lambda cell, _: sorted_outputs(cell),
            "icon": f"data:image/svg+xml,{quote(asset('hosts/pages/static/pearl.svg'))}",
        }
        name, setting = resources["metadata"]["name"], nb.metadata.pop(SETTING, None)
        is_python = nb.metadata.get("kernelspec", {}).get("language", "python") == "python"
        page = outlined(nb, name, setting if is_python else None)
        if is_python and not (setting or saved(nb) or any(map(is_nav, page.cells))):
            # Only its Jupyter kernel knows where the notebook is, and so which pages stand by it.
            page.cells.append(v4.new_code_cell(_NAV.format(name)))
        return page, resources


def _inline(path: str) -> Markup:
    return h("style" if PurePosixPath(path).suffix == ".css" else "script", Markup(asset(path)))
