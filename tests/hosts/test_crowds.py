"""A server that is full, short of files, or given work that fails."""

import asyncio
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from support import browser as web
from support.boards import click
from support.browser import fetch
from support.visitor import Dismissed, Visitor, share
from tentacles_nb import SetupError, reef
from tentacles_nb.core.errors import GameError
from tentacles_nb.hosts.server.live import Dismissal
from tentacles_nb.hosts.server.pool import Pool

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a shell's ulimit")
LESSON = "reef/01-offers.ipynb"


def limited(option):
    return ("sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *web.COMMAND)


def dismissed(why):
    return pytest.raises(Dismissed, match=str(int(why)))


@posix
def test_with_few_files_no_crawler_class_or_one_client_keeps_anyone_out(page):
    with web.serve("--base-url", "/", command=limited("-n")) as app:
        places = int(app.output().partition("leaves room for ")[2].split()[0])
        seat = f"reef/play.ipynb?seat={share(app, reef.new_game())['0']}"
        pages = [app.page_url(page) for page in ("index.ipynb", LESSON, "reef/play.ipynb")]
        with ThreadPoolExecutor(70) as crawler:
            assert {status for status, *_ in crawler.map(fetch, (pages * 24)[:70])} == {200}
        for _ in range(places):
            Visitor(app, LESSON).connect().vanish()

        learners = [Visitor(app, LESSON).open() for _ in range(places)]
        with dismissed(Dismissal.FULL):
            Visitor(app, LESSON).connect()
        tabs = [Visitor(app, seat).open() for _ in range(2)]
        assert "Ada" in tabs[1].click("pass").shows()
        with dismissed(Dismissal.GAVE_WAY):
            tabs[0].until("never")
        Visitor(app, LESSON, headers={"X-Real-IP": "192.0.2.7"}).open()
        with dismissed(Dismissal.GAVE_WAY):
            learners.pop(0).receive()

        for learner in learners:
            learner.click("hint").leave()
        click(app.open(page, LESSON), "hint")
        assert "Traceback" not in app.output()
        assert not app.kernels()


@posix
def test_a_full_page_starts_by_itself_on_a_machine_with_odd_settings(page, tmp_path):
    """A low soft limit on files, scripts registered as text, and a swept temporary folder."""
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nmimetypes.add_type('text/plain', '.js')"
    )
    (tmp_path / "tmp").mkdir()
    env = {"PYTHONPATH": str(tmp_path), "TMPDIR": str(tmp_path / "tmp")}
    with web.serve("--max-visitors", "1", command=limited("-Sn"), env=env) as app:
        other = Visitor(app, LESSON).open()
        shutil.rmtree(tmp_path / "tmp")
        page.goto(app.page_url(LESSON))
        expect(page.locator("#page-lost")).to_contain_text("We're full")
        expect(page.locator("body")).not_to_have_attribute("data-page", "ready")
        other.leave()
        click(web.wait_for_page(page), "hint")
        expect(page.locator("#page-lost")).to_be_hidden()
        assert (
            page.request.get(f"{app.url}voila/static/voila.js")
            .headers["content-type"]
            .startswith("text/javascript")
        )
        if sys.platform == "linux":
            assert psutil.Process(app.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256


def test_a_browser_can_do_nothing_on_its_socket_but_talk_to_its_sessions(app):
    run = {"msg_type": "execute_request", "content": {"code": "1"}}
    places = [json.dumps({"place": place, "message": {}}) for place in (-1, 0, 99)]
    for letter in (json.dumps(run), "{", *places):
        visitor = Visitor(app, "reef/play.ipynb").open()
        visitor.socket.send(letter)
        with dismissed(Dismissal.CONFUSED):
            visitor.receive()
    visitor.host["version"] = "earlier"
    with dismissed(Dismissal.STALE):
        visitor.connect()


def test_a_second_server_on_the_same_data_leaves_games_to_the_browser(app):
    with web.serve(data=app.data) as second:
        assert "Another tentacles-nb has the data folder" in second.output()
        visitor = Visitor(second, "reef/play.ipynb").open()
        assert "separate screens" not in visitor.shows()
        assert any(
            "sealed" in (each.get("game") or ()) for each in visitor.click("start:bot").heard
        )


def test_work_that_fails_or_ends_its_process_harms_no_other(tmp_path):
    flag = tmp_path / "go on"

    def wait():
        while not Path(flag).exists():
            pass
        return os.getpid()

    async def work(pool):
        waiting = asyncio.create_task(pool.call(wait))
        with pytest.raises(GameError, match="too much for the server"):
            await pool.call(partial(os._exit, 1))
        with pytest.raises(SetupError, match="players"):
            await pool.call(partial(reef.new_game, 9))
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await pool.call(lambda: 1 / 0)
        flag.touch()
        return await waiting

    with closing(Pool()) as pool:
        worker = psutil.Process(asyncio.run(work(pool)))
        assert worker.pid != os.getpid()
    assert not worker.is_running()
