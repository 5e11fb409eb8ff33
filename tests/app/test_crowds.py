"""A server that is full, short of files, or left by its visitors in every way."""

import asyncio
import json
import os
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from support import browser as web
from support.boards import click
from support.browser import fetch, wait_until
from support.visitor import Dismissed, Visitor
from tentacles_nb import reef
from tentacles_nb.app.kernels.launcher import Nursery
from tentacles_nb.app.visitors import Reason
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import Seat

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a shell's ulimit")
LESSON = "reef/01-offers.ipynb"


def seat_at(app, role="0"):
    with closing(Store(app.data)) as store:
        table = store.create(reef.new_game(), [Seat("Ada"), Seat("Bo")], shared=True)
        return f"reef/play.ipynb?seat={table.links()[role]}"


def limited(option):
    return ("sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *web.COMMAND)


def give_up_on(url):
    """Ask for a page, and hang up at its first bytes."""
    parts = urlsplit(url)
    with socket.create_connection((parts.hostname, parts.port)) as line:
        line.sendall(f"GET {parts.path}?{parts.query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        line.recv(1)


def test_with_few_files_a_crawler_and_an_impatient_class_keep_nobody_out(page):
    with web.serve(command=limited("-n")) as app:
        places = int(app.output().partition("leaves room for ")[2].split()[0])
        seat, watch = seat_at(app), seat_at(app, "watch")
        pages = [app.page_url(page) for page in ("index.ipynb", LESSON, "reef/play.ipynb")]
        with ThreadPoolExecutor(70) as crawler:
            assert {status for status, *_ in crawler.map(fetch, (pages * 24)[:70])} == {200}
        wait_until(lambda: not app.kernels(), "the crawler to have left no kernel", 10)

        for _ in range(8):
            give_up_on(app.page_url(seat))
            Visitor(app, LESSON).connect().leave()
        wait_until(lambda: not app.kernels(), "the reloads to have left no kernel", 10)

        for _ in range(places):
            Visitor(app, LESSON).connect().vanish()
        learners = [Visitor(app, LESSON).open() for _ in range(places)]
        with pytest.raises(Dismissed, match=str(int(Reason.FULL))):
            Visitor(app, LESSON).connect()
        assert (Visitor(app, watch).status, fetch(app.url)[0]) == (503, 200)

        tabs = [Visitor(app, seat).open() for _ in range(3)]
        assert "Ada" in tabs[-1].ask(click="pass").shows()
        with pytest.raises(Dismissed, match=str(int(Reason.ELSEWHERE))):
            tabs[0].receive()
        for learner in learners:
            learner.ask(click="hint").leave()
        click(app.open(page, LESSON), "hint")
        assert "Traceback" not in app.output()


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


def test_a_browser_can_do_nothing_on_its_socket_but_talk_to_its_surfaces(app, tmp_path):
    run = {"msg_type": "execute_request", "content": {"code": f"open('{tmp_path}/ran', 'w')"}}
    for letter in (json.dumps(run), "{", '{"slot": 99, "message": {}}', '{"slot": 0}'):
        visitor = Visitor(app, "reef/play.ipynb").open()
        visitor.socket.send(letter)
        with pytest.raises(Dismissed, match=str(int(Reason.LOST))):
            visitor.receive()
    with pytest.raises(Dismissed, match=str(int(Reason.LOST))):
        visitor.connect()  # As a tab does that wakes after its kernel has gone.
    assert not (tmp_path / "ran").exists()


def test_where_nothing_can_fork_a_process_that_waited_becomes_the_kernel(tmp_path):
    order = {"arguments": ["-f", str(tmp_path / "k.json")], "folder": str(tmp_path), "env": {}}
    with closing(Nursery(forks=False)) as nursery:
        kernel = asyncio.run(nursery.kernel(order))
        try:
            wait_until((tmp_path / "k.json").exists, "the kernel to listen")
            assert (kernel.ppid(), kernel.cwd()) == (os.getpid(), str(tmp_path))
        finally:
            kernel.kill()
