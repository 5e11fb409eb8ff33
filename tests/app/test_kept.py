"""Which outputs are kept for everyone, for how long, and what each visitor has to themselves."""

import re
import shutil
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import browser as web
from support.browser import code, fetch, markdown, wait_until, write_notebook
from support.visitor import Dismissed, Visitor
from tentacles_nb import reef
from tentacles_nb.app.fingerprint import PACKAGE
from tentacles_nb.app.visitors import Reason
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import Seat

DICE = "import secrets\nprint('threw', secrets.token_hex(8))"
STUDY = """
import matplotlib
from tentacles_nb.analysis.questions import Guess, sliders
print(end=".", file=open(".runs", "a"), flush=True)
guess, factor = Guess("How many?", range(10)), 7
guess"""


def for_all(source):
    return code(source, "same-for-all")


def thrown(app, address):
    return re.search(r"threw (\w+)", fetch(app.page_url(address))[2])[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server with a cache of its own, and a copy of the package that can be changed."""
    home = tmp_path_factory.mktemp("site")
    shutil.copytree(PACKAGE, home / "tentacles_nb")
    for name in ("notebooks", "mine"):
        shutil.copytree(web.ROOT / "notebooks", home / name)
    env = {"XDG_CACHE_HOME": str(home / "cache"), "PYTHONPATH": str(home), "HOME": str(home)}
    options = {"notebooks": home / "mine", "env": env, "cwd": home}
    with web.serve(**options) as server:
        server.home, server.options = home, options
        yield server


def test_someone_else_s_notebook_runs_for_each_visitor(site):
    write_notebook(site.notebooks / "reef/dice.ipynb", DICE)
    assert thrown(site, "reef/dice.ipynb") != thrown(site, "reef/dice.ipynb")
    wait_until(lambda: not site.kernels(), "a page that needs no kernel to give it up", 10)


def test_kept_outputs_go_stale_with_the_code_the_cards_and_the_package_alone(site):
    page, name = site.notebooks / "own/page.ipynb", "own/page.ipynb"
    words = "from tentacles_nb.core import words\nprint(getattr(words, 'NEW', 'as it was'))"
    write_notebook(page, markdown("Before"), for_all(DICE), words)
    seen = [thrown(site, name)]
    write_notebook(page, markdown("After"), for_all(DICE), words)
    assert thrown(site, f"{name}?theme=dark") == seen[0]
    assert "After" in fetch(site.page_url(name))[2]
    waiting = Visitor(site, name)

    module = site.home / "tentacles_nb/core/words.py"
    for change in (
        lambda: write_notebook(page, for_all(DICE + " "), words),
        lambda: (page.parent / "cards.csv").write_text("pearls"),
        lambda: module.write_text(module.read_text(encoding="utf-8") + "NEW = 'changed'", "utf-8"),
    ):
        change()
        seen.append(thrown(site, name))
        assert thrown(site, name) == seen[-1]
    assert len(set(seen)) == 4
    assert "changed" in fetch(site.page_url(name))[2]
    with pytest.raises(Dismissed, match=str(int(Reason.STALE))):
        waiting.connect()


def test_they_are_made_in_the_background_and_outlast_the_server_unless_damaged(site, tmp_path):
    write_notebook(tmp_path / "index.ipynb", for_all(DICE))
    kept = site.home / "cache/tentacles-nb/pages"
    before = set(kept.glob("*.gz"))
    with web.serve(**{**site.options, "notebooks": tmp_path}, eager=True) as other:
        (file,) = wait_until(lambda: set(kept.glob("*.gz")) - before, "the page to be made")
        first = thrown(other, "index.ipynb")
        (compiler,) = wait_until(other.kernels, "the engines to be compiled")
        wait_until(compiler.nice, "it to give way")
    write_notebook(site.notebooks / "same/page.ipynb", for_all(DICE))
    assert thrown(site, "same/page.ipynb") == first
    file.write_bytes(file.read_bytes()[:-9])
    with web.serve(**{**site.options, "notebooks": tmp_path}) as other:
        assert thrown(other, "index.ipynb") != first


def test_binder_s_build_computes_them_ahead_and_fails_if_a_page_does(tmp_path):
    mark = "open('.ran', 'a').write('.')"
    write_notebook(tmp_path / "index.ipynb", for_all(f"{mark}  # {tmp_path} {time.time()}"))
    write_notebook(tmp_path / "broken.ipynb", for_all("1 / 0"))
    line = [sys.executable, "-m", "tentacles_nb.app.prepare", tmp_path]
    run = subprocess.run(line, capture_output=True, text=True, timeout=600)
    assert (run.returncode, run.stderr.splitlines()[-1]) == (1, "These failed: broken.ipynb")
    assert (tmp_path / ".ran").read_text() == "."


def test_a_page_that_fails_is_not_kept(site):
    write_notebook(site.notebooks / "fails.ipynb", for_all(DICE), "1 / 0")
    assert thrown(site, "fails.ipynb") != thrown(site, "fails.ipynb")


def test_visitors_share_one_run_and_each_has_their_own_guess_and_sliders(site):
    slider = "sliders(lambda n: f'{n * factor} pearls', n=('N', range(9), 1))"
    write_notebook(site.notebooks / "study/page.ipynb", for_all(STUDY), "guess.verdict(3)", slider)
    with ThreadPoolExecutor() as pool:
        ada, bo, _ = pool.map(lambda _: Visitor(site, "study/page.ipynb"), range(3))
    assert "7 pearls" in ada.shows(2)
    wait_until(lambda: not site.kernels(), "the one run to end")

    ada.open().ask(click="guess", fields={"guess": "9"})
    assert "too high" in ada.shows(1)
    (kernel,) = site.kernels()
    assert not [each for each in kernel.memory_maps() if re.search("numpy|matplotlib", each.path)]
    bo.open(1).ask(2, fields={"n": "6"})
    assert "42 pearls" in bo.shows(2) and "too high" not in bo.shows(1)
    assert (site.notebooks / "study/.runs").read_text() == "."
    ada.leave(), bo.leave()


def test_a_page_that_cannot_be_pickled_runs_again_instead(site):
    slider = "import threading\nlock = threading.Lock()\n"
    slider += "sliders(lambda n: f'{n * factor} {lock.locked()}', n=('N', range(9), 1))"
    write_notebook(site.notebooks / "locked/page.ipynb", for_all(STUDY), slider)
    visitor = Visitor(site, "locked/page.ipynb").open(1).ask(1, fields={"n": "6"})
    assert "42 False" in visitor.shows(1)
    visitor.leave()


def test_a_shuffle_is_fresh_for_each_visitor_and_no_game_is_kept_in_a_page(site):
    store = Store(site.data)
    table = store.create(reef.new_game(), [Seat("Zebedee"), Seat("Bo")], shared=True)
    secret = table.links()["0"]
    assert "Zebedee" in Visitor(site, f"reef/play.ipynb?seat={secret}").html
    deals, quizzes = set(), set()
    for _ in range(2):
        player = Visitor(site, "reef/play.ipynb")
        assert secret not in player.html and "Zebedee" not in player.html
        player.open().ask(click="start:bot").leave()
        deals.add(store.open(re.search(r'seat="(\w+)"', player.shows())[1]).game.setup)
        learner = Visitor(site, "reef/07-whole-game.ipynb").open(1)
        learner.send(1, click="start")
        quizzes.add(wait_until(lambda v=learner: v.receive().get("message", {}).get("keep")))
        learner.leave()
    store.close()
    assert len(deals) == len(quizzes) == 2


def test_styles_and_scripts_are_compressed_and_sent_once(site):
    html = Visitor(site, "reef/01-offers.ipynb").html
    linked = re.findall(r'<(?:link rel="stylesheet" href|script src)="/(.*?)"', html)
    assert len(linked) == len(set(linked)) > 5
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.addheaders = [("Accept-Encoding", "gzip")]
    with opener.open(site.url + linked[0]) as answer:
        assert answer.headers["Content-Encoding"] == "gzip"
        assert "immutable" in answer.headers["Cache-Control"]
