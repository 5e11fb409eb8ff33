"""A copy of the package, with one game deleted and a tiny one added."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import browser as web
from support.visitor import Visitor

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    without = shutil.ignore_patterns("consentacle")
    shutil.copytree(web.ROOT / "tentacles_nb", folder / "tentacles_nb", ignore=without)
    shutil.copytree(web.ROOT / "notebooks", folder / "notebooks", ignore=without)
    shutil.copytree(HERE / "pebbles", folder / "tentacles_nb/pebbles")
    return folder


PROGRAM = """
import importlib, pathlib
import tentacles_nb as tn
from support.boards import tap, words

for file in pathlib.Path("tentacles_nb").rglob("[!_]*.py"):
    if not {"fast", "compiled"} & {*file.parts}:
        importlib.import_module(".".join(file.with_suffix("").parts))
print(tn.games.NAMES, tn.board(tn.reef.new_game(), ["greedy", "human"]).view.player)
board = tn.board(tn.pebbles.new_game(5), ["human", lambda view: "take 1"])
tap(board, "take 2", "take 2")
print("Crab wins" in words(board), board._repr_mimebundle_()[0]["text/plain"])
assert tn.files.read_cards("likes,pearls\\nred,2").game == "reef" and tn.course.exercises()
assert tn.adapters.openspiel.register() and tn.course.nav("reef/play")
assert tn.course.reference.rules("reef")
for feature in (tn.studio.play_page, tn.bots.names, tn.course.hub, tn.coach.puzzle_panel):
    try:
        feature("pebbles")
    except tn.SetupError as error:
        print(error)
"""


def test_the_rest_works_the_new_game_plays_and_it_says_what_it_lacks(copy):
    program = f"import sys; sys.path.append({str(HERE.parent)!r})\n{PROGRAM}"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=copy, text=True)
    assert printed.splitlines() == [
        "('pebbles', 'reef') 1",
        "True <Pebbles board>",
        "Pebbles has no play page, replay viewer or workshop.",
        "Pebbles has no bots.",
        "Pebbles has no lessons.",
        "Pebbles has no coach.",
    ]


def test_the_app_serves_what_is_left(copy):
    with web.serve(cwd=copy) as app:
        assert "consentacle" not in web.fetch(app.url)[2].lower()
        assert "Inky" in Visitor(app, "reef/play.ipynb").open().click("start:bot").shows()
