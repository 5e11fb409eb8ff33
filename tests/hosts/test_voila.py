"""The app under unmodified Voilà, with no settings: alone, as on Binder, and on a JupyterHub."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support import browser as web
from support.boards import click, make_move
from support.course import accept_notice, board_of, solve
from support.documents import NOTEBOOKS, SAMPLES

FIRST, SECOND = tn.course.exercises("reef")[:2]
LESSON = f"reef/{FIRST.lesson}.ipynb"
PROXY = "configurable-http-proxy@5.1.0"


def bare(home):
    return dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"), str(home))


@pytest.fixture(scope="module")
def voila(tmp_path_factory):
    line = [sys.executable, "-m", "voila", NOTEBOOKS, "--no-browser", f"--port={web.free_port()}"]
    line += ["--Voila.ip=127.0.0.1"]
    with web.running(line, r"(http://\S+/)\n", env=bare(tmp_path_factory.mktemp("voila"))) as found:
        yield web.Server(found[2][1], found[0], found[1], NOTEBOOKS)


def learn(page):
    expect(page.locator(".page-step:visible")).to_have_count(1)
    expect(page.get_by_text("Run All Cells")).to_have_count(0)
    solve(board_of(page, FIRST.id), FIRST)
    page.mouse.move(0, 0)
    page.get_by_role("link", name="Next →").click()
    solve(board_of(page, SECOND.id), SECOND)
    expect(page.locator(".page-steps i[data-is-done]")).to_have_count(2)


def play_and_reload(page):
    expect(page.get_by_text("separate screens")).to_have_count(0)
    click(page, "start:together")
    make_move(page, tn.reef.new_game().view(0), "pass")
    page.reload()
    expect(web.wait_for_page(page).get_by_role("button", name="show my")).to_contain_text("Coral")
    stored = page.evaluate("JSON.stringify(localStorage)")
    assert "sealed" in stored and "deal" not in stored


def test_from_the_root_to_a_lesson_one_step_at_a_time_with_no_kernel_left(voila, page):
    voila.open(page, "index.ipynb").get_by_role("link", name="Go to Reef Friends").click()
    page.wait_for_url("**/reef/index.ipynb")
    web.wait_for_page(page).get_by_role("link", name="Offers and chains").click()
    page.wait_for_url(f"**/{LESSON}*")
    learn(web.wait_for_page(page))
    page.goto("about:blank")
    web.wait_until(lambda: not voila.kernels(), "the pages' kernels to stop")


def test_a_game_outlives_a_reload_and_is_listed(voila, new_page):
    page = new_page(color_scheme="dark")
    play_and_reload(voila.open(page, "reef/play.ipynb"))
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 17, 17)"
    expect(voila.open(page, "reef/index.ipynb").get_by_text("Carry on")).to_be_visible()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test move the data folder")
def test_a_game_that_a_jupyter_server_stored_moves_to_the_browser(voila, page):
    folder = Path(os.environ["XDG_DATA_HOME"], "tentacles-nb/jupyter")
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as db:
        db.executescript((SAMPLES / "tables-2.sql").read_text(encoding="utf-8"))
    page.goto(voila.url + "voila/static/nothing")
    page.evaluate("localStorage.setItem('tentacles-nb:tables:1', JSON.stringify(['a'.repeat(32)]))")
    page.problems.clear()
    voila.open(page, "reef/play.ipynb").get_by_role("link", name="Open: A game").click()
    page.wait_for_url("**?game=*")
    expect(page.locator("#page")).to_contain_text("a1")
    expect(voila.open(page, "reef/play.ipynb").locator(".tn-games li")).to_have_text(
        [re.compile("Coral.*1 move")]
    )


@pytest.mark.parametrize(
    ("name", "target", "words"),
    [
        ("consentacle/07-whole-game", "yes", "Keep"),
        ("reef/puzzles", "answer", "The answer"),
        ("reef/replay", "step:home", "Move 0 of"),
        ("reef/workshop", "play", "Against a bot"),
        ("reef/unit-2-information", "hint", "Hint"),
        ("reef/rules", None, "The finale"),
        ("reef/print", None, "Paper"),
    ],
)
def test_each_other_kind_of_page_answers(voila, page, name, target, words):
    voila.open(accept_notice(page), f"{name}.ipynb")
    if target:
        click(page, target)
    expect(page.locator("#page")).to_contain_text(words)
    expect(page.locator(".page-error")).to_have_count(0)


def test_a_question_page_takes_a_guess_and_follows_a_slider(voila, page):
    voila.open(page, "reef/shapes.ipynb").get_by_role("button", name="That's my guess").click()
    expect(page.locator(".tn-answer")).to_contain_text("You guessed")
    page.get_by_role("slider", name="Columns").press("ArrowLeft")
    expect(page.locator(".tn-study [role=img]")).to_have_attribute(
        "aria-label", re.compile("3 by 3")
    )


def test_as_a_server_extension_it_leaves_other_notebooks_as_they_are(lab):
    web.write_notebook(lab.notebooks / "essay.ipynb", web.markdown("# Mine", "lab-only"))
    ours, theirs = (
        web.fetch(lab.page_url(name), Authorization="token test")[2]
        for name in ("reef/rules.ipynb", "essay.ipynb")
    )
    assert "data-page" in ours
    assert "Mine" in theirs and "data-page" not in theirs


@pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub doesn't run on Windows")
def test_a_lesson_and_a_game_on_a_real_jupyterhub(npm, page, tmp_path):
    subprocess.run([npm, "install", "--silent", "--prefix", tmp_path, PROXY], check=True)
    shutil.copytree(NOTEBOOKS, tmp_path / "inky/tentacles")
    front, proxy, hub = (f"http://127.0.0.1:{web.free_port()}" for _ in range(3))
    settings = {
        "JupyterHub": {
            **{"authenticator_class": "dummy", "spawner_class": "simple"},
            **{"bind_url": front, "hub_bind_url": hub},
        },
        "Authenticator": {"allow_all": True},
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "Spawner": {"args": ["--allow-root"], "http_timeout": 300, "start_timeout": 300},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{tmp_path}/{{username}}"},
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    programs = [Path(sys.executable).parent, tmp_path / "node_modules/.bin", os.environ["PATH"]]
    env = {"PATH": os.pathsep.join(map(str, programs))}
    line = [sys.executable, "-m", "jupyterhub", "-f", "hub.json"]
    with web.running(line, r"is now running at (\S+)", env=env, cwd=tmp_path):
        pages = f"{front}/user/inky/voila/render/tentacles/"
        page.goto(f"{front}/hub/user-redirect/voila/render/tentacles/{LESSON}")
        page.get_by_label("Username").fill("inky")
        page.get_by_label("Password").press("Enter")
        page.wait_for_url(f"{pages}**", timeout=300_000)
        page.problems.clear()  # Those of the hub's own pages.
        learn(web.wait_for_page(page))
        page.get_by_role("link", name="Play", exact=True).click()
        page.wait_for_url(f"{pages}reef/play.ipynb")
        play_and_reload(web.wait_for_page(page))
        page.goto("about:blank")


def test_a_board_is_drawn_whenever_its_model_arrives(voila, page):
    """Here it arrives during the last of the naps in which the widget manager waits for it."""
    page.add_init_script("""const later = setTimeout;
        window.setTimeout = (then, ms, ...rest) => later(then, ms === 100 ? 5000 : ms, ...rest);""")
    click(voila.open(page, "reef/play.ipynb"), "start:together")
    expect(page.locator(".rf-table")).to_be_visible()
