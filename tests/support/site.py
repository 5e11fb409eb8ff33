"""A site that `tentacles-nb site` built, behind a plain file server."""

import socket
import sys
from contextlib import contextmanager

from support.browser import PATIENCE, running, watched_page

UNDER = "class/games"  # GitHub Pages serves a project under a path, too.


@contextmanager
def file_server(root):
    """Gives the address of the site in `root / UNDER`."""
    command = [sys.executable, "-u", "-m", "http.server", 0, "--bind", "127.0.0.1", "-d", root]
    with running(command, r"\((http://\S+/)\)") as (_, _, found):
        yield f"{found[1]}{UNDER}/"


@contextmanager
def cut_off_page(browser, **options):
    """Every other host is behind a proxy that never listens, for its workers too."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {"server": f"http://127.0.0.1:{deaf.getsockname()[1]}", "bypass": "127.0.0.1"}
        with watched_page(browser, proxy=proxy, reduced_motion="reduce", **options) as page:
            yield page


def alive(page):
    """Wait until every cell of the page has run."""
    page.wait_for_selector("[data-boards=live]", timeout=2 * PATIENCE * 1000)
    return page
