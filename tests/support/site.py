"""A site that `tentacles-nb site` built, behind a plain file server."""

import socket
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support.browser import PATIENCE, watched_page

UNDER = "class/games"  # GitHub Pages serves a project under a path, too.


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith("packages.zip"):
            self.server.lets_python_start.wait(PATIENCE)
        with suppress(ConnectionError):
            if not self.server.is_away:
                super().do_GET()

    def send_header(self, keyword, value):
        self.server.sent += int(value) if keyword == "Content-Length" else 0
        super().send_header(keyword, value)

    def log_request(self, code, size=None):
        if code == 404:
            self.server.missing.append(self.path)

    def log_error(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """What `python -m http.server` is, but that it can hold Python back, or hang up."""

    request_queue_size = 128

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/{UNDER}/"
        self.sent, self.missing, self.is_away = 0, [], False
        self.lets_python_start = threading.Event()
        self.lets_python_start.set()


@contextmanager
def file_host(root):
    """Serves the site in `root / UNDER`, and fails if it is asked for what isn't there."""
    with FileHost(root) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.lets_python_start.set()
            host.shutdown()
    assert not host.missing, host.missing


@contextmanager
def cut_off_page(browser, **options):
    """Every other host is behind a proxy that never listens, for its workers too."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {"server": f"http://127.0.0.1:{deaf.getsockname()[1]}", "bypass": "127.0.0.1"}
        with watched_page(browser, proxy=proxy, reduced_motion="reduce", **options) as page:
            yield page
