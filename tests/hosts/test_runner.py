"""The page runner shows what a notebook's saved outputs hold, with far less run."""

import json
import re
import subprocess
import sys
from urllib.request import Request

import nbformat
import pytest

from support import browser as web
from support.documents import NOTEBOOK_NAMES, NOTEBOOKS
from support.visitor import Visitor
from tentacles_nb.hosts.lab import copies
from tentacles_nb.hosts.pages.folder import Folder
from tentacles_nb.hosts.pages.outline import outlined
from tentacles_nb.hosts.pages.outputs import WIDGET, sorted_outputs
from tentacles_nb.hosts.pages.render import cells_of
from tentacles_nb.hosts.pages.runner import Cell, PageRun, draw_slow_cell
from tentacles_nb.screens.visit import Visit


class Here(Visit):
    shows_widgets = False


def page_of(name):
    return outlined(nbformat.read(NOTEBOOKS / name, 4), name)


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_every_widget_of_a_page_has_a_session_with_its_saved_label(name):
    page = page_of(name)
    assert page.metadata.voila.template == "tentacles"
    run = PageRun(cells_of(page), Here())
    for place, cell in enumerate(page.cells):
        kinds = [output.kind for output in sorted_outputs(cell)]
        assert "rich" not in kinds, "only Voilà's front end could draw this"
        assert kinds.count("widget") == run.cells[place].has_session, cell.source
        if "screen" in run.cells[place].tags and "check(" not in cell.source:
            (data,) = (each.data for each in cell.outputs if WIDGET in each.get("data", ()))
            assert repr(run.session(place)) == data["text/plain"]


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_slow_cells_alone_draw_what_the_whole_notebook_saved(name):
    def words(html):
        return re.sub(r"(?s)<svg.*?</svg>", "", html)

    cells = [cell for cell in cells_of(page_of(name)) if "slow" in cell.tags]
    for count, cell in enumerate(cells, 1):
        if cell.has_session:
            drawn = draw_slow_cell(tuple(each.source for each in cells[:count]), {})
            assert words(drawn) == words(cell.saved["html"])


EVERY_SCREEN = """
import json, sys
from tentacles_nb.hosts.pages.runner import Cell, PageRun, Visit
class Here(Visit):
    shows_widgets = False
    async def work(self, *_):
        return {}
for cells in json.load(sys.stdin):
    run = PageRun([Cell(*cell) for cell in cells], Here())
    for place, cell in enumerate(run.cells):
        cell.has_session and run.session(place).draw()
print(*sys.modules)
"""


def test_making_every_screen_loads_nothing_of_jupyter_tornado_or_numba():
    pages = json.dumps([cells_of(page_of(name)) for name in NOTEBOOK_NAMES])
    loaded = subprocess.check_output([sys.executable, "-c", EVERY_SCREEN], input=pages, text=True)
    heavy = {"IPython", "ipywidgets", "anywidget", "traitlets", "tornado", "numba", "matplotlib"}
    assert heavy & set(loaded.split()) == set()


def test_each_visitor_has_their_own_names_and_only_tagged_cells_run():
    cells = [
        Cell("import random\nimport tentacles_nb as tn\ndice = random.Random()", ["setup"], {}),
        Cell("raise SystemError", [], {}),
        Cell("tn.board(tn.reef.new_game(seed=dice.getrandbits(64)))", ["screen"], {}),
    ]
    one, other = (PageRun(cells, Here()).session(2) for _ in range(2))
    assert one.game != other.game


def test_a_copy_is_ours_until_a_cell_changes_and_its_outputs_are_never_shown(tmp_path):
    copies.update(NOTEBOOKS, tmp_path, "reef")
    folder, file = Folder(tmp_path, None), tmp_path / "reef/rules.ipynb"
    assert folder.shipped("index.ipynb")
    notebook = nbformat.read(file, 4)
    notebook.cells[-1].outputs[0].data["text/html"] = "scribbled on"
    nbformat.write(notebook, file)
    assert "scribbled" not in str(folder.shipped("reef/rules.ipynb").notebook)
    notebook.cells.append(web.markdown("My note"))
    nbformat.write(notebook, file)
    assert not folder.shipped("reef/rules.ipynb")


def test_styles_and_scripts_are_compressed_and_sent_once(app):
    visitor = Visitor(app, "reef/01-offers.ipynb").open()
    assert set(visitor.scene["assets"]) <= set(visitor.host["assets"])
    url = app.url + re.search(r'href="/(voila/assets/[^"]*screens.css)', visitor.html)[1]
    with web.OPENER.open(Request(url, headers={"Accept-Encoding": "gzip"})) as answer:
        assert answer.headers["Content-Encoding"] == "gzip"
        assert "immutable" in answer.headers["Cache-Control"]
