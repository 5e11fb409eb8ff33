"""Servers and a browser, for tests, benchmarks and scripts that take screenshots.

with serve() as app, chromium() as browser, watched_page(browser) as page:
    app.open(page, "reef/play.ipynb")
    page.screenshot(path="play.png", full_page=True)
"""

import ipaddress
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
COMMAND = (sys.executable, "-m", "tentacles_nb.cli")
PATIENCE = 90  # seconds; only a failing test waits this long
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
PHONE = {"viewport": {"width": 375, "height": 667}}
LAPTOP = {"viewport": {"width": 1366, "height": 660}}

expect.set_options(timeout=30_000)


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, **headers):
    """Return (status, final address, text)."""
    try:
        response = OPENER.open(urllib.request.Request(url, headers=headers), timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.url, response.read().decode()


def write_notebook(path, *cells):
    """Write a notebook. A string is a code cell; `markdown` and `code` make cells with tags."""
    notebook = nbformat.v4.new_notebook(cells=[code(c) if isinstance(c, str) else c for c in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Py", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def markdown(source, *tags):
    return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return nbformat.v4.new_code_cell(source, metadata={"tags": list(tags)})


@dataclass
class Server:
    url: str  # ends with a slash
    process: subprocess.Popen
    log: Path
    notebooks: Path
    data: Path | None = None

    def page_url(self, notebook):
        return f"{self.url}voila/render/{notebook}"

    def open(self, page, notebook):
        """Open "reef/play.ipynb?theme=dark", say, and wait until its widgets are drawn."""
        page.goto(self.page_url(notebook))
        return wait_for_page(page)

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")


def wait_for_page(page):
    page.wait_for_selector("body[data-page=ready]", state="attached", timeout=PATIENCE * 1000)
    return page


@contextmanager
def running(command, announcement, *, env=None, cwd=None):
    """Run a server, and give (process, log, match) once it has printed the `announcement`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        with log.open("wb") as stream:
            process = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                env={**os.environ, **(env or {})},
                cwd=cwd,
            )

        def announced():
            text = log.read_text(encoding="utf-8", errors="replace")
            assert process.poll() is None, f"the server stopped:\n{text}"
            return re.search(announcement, text)

        try:
            found = wait_until(announced, "the server")
            if found.groups():  # Jupyter prints its address before it listens there.
                wait_until(lambda: _listens(urlsplit(found[1])), "the server to listen")
            yield process, log, found
        finally:
            _stop(process)


def _listens(address):
    with suppress(ConnectionError), socket.create_connection((address.hostname, address.port)):
        return True
    return False


def _stop(process):
    children = psutil.Process(process.pid).children(True) if process.poll() is None else []
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(20)
    process.kill()
    process.wait()
    for child in children:
        with suppress(psutil.Error):
            child.kill()


@contextmanager
def serve(
    *arguments, notebooks=None, data=None, port=0, command=COMMAND, env=None, cwd=None, eager=False
):
    """Run `tentacles-nb`, on the real notebooks or on others, with a fresh data folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as fresh:
        data = Path(data or fresh)
        line = [*command, "--no-browser", "--port", port, "--data", data, *arguments]
        line += [] if eager else ["--on-demand"]
        if notebooks:
            notebooks = Path(notebooks)
            if not (notebooks / "index.ipynb").exists():
                write_notebook(notebooks / "index.ipynb", markdown("# Scratch"))
            line += ["--notebooks", notebooks]
        with running(line, r"(?s)is at (\S+).*Ctrl", env=env, cwd=cwd) as (process, log, found):
            yield Server(found[1], process, log, notebooks or ROOT / "notebooks", data)


class Lab(Server):
    def open(self, page, notebook):
        """Open a notebook in JupyterLab, and wait for its kernel."""
        workspace = f"w{time.monotonic_ns()}"
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{notebook}?token=test")
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.status === "idle" """,
            timeout=PATIENCE * 1000,
        )
        return page

    def run_all(self, page):
        page.evaluate("() => window.jupyterapp.commands.execute('notebook:run-all-cells')")


@contextmanager
def jupyterlab(folder, *arguments, command=COMMAND):
    """Run `tentacles-nb lab` on a folder, with settings of its own and no calls to the outside."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        quiet = json.dumps({"fetchNews": "false", "checkForUpdates": False})
        (settings / "notification.jupyterlab-settings").write_text(quiet)
        port = free_port()
        line = [
            *(*command, "lab", folder, "--no-browser", "--port", port),
            *("--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=test"),
            *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
            *arguments,
        ]
        env = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home}
        announcement = r"(?s)is running at:.*?(http://\S+/)lab"
        with running(line, announcement, env=env) as (process, log, found):
            yield Lab(re.sub(r"lab/.*", "", found[1]), process, log, Path(folder))


def find_chromium():
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM"), *usual)
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, **options):
    """A page in a fresh profile, which fails on a console error or a request that leaves loopback.

    `options` go to `new_context`: `color_scheme="dark"`, `reduced_motion="reduce"`, `**PHONE`.
    A test that provokes an error takes it out of `page.problems`.
    """
    context = browser.new_context(**{"viewport": {"width": 1200, "height": 900}, **options})
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.problems = problems = []

    def on_console(message):
        if message.type == "error":
            problems.append(f"console: {message.text} ({message.location['url']})")

    def on_request(request):
        if not _is_local(request.url):
            problems.append(f"request: {request.url}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: problems.append(f"exception: {error.stack or error}"))
    page.on("request", on_request)
    try:
        yield page
        seen = list(problems)
    finally:
        with suppress(Exception):  # leaving is what stops the page's kernel
            page.goto("about:blank")
        context.close()
    assert not seen, "\n".join(seen)


def recorded(page):
    """Everything that this page is sent over its sockets."""
    frames = []

    def keep(frame):
        frames.append(frame if isinstance(frame, str) else frame.decode(errors="replace"))

    page.on("websocket", lambda socket: socket.on("framereceived", keep))
    return frames


def _is_local(url):
    parts = urlsplit(url)
    if parts.scheme in ("data", "blob", "about", "file") or parts.hostname == "localhost":
        return True
    with suppress(ValueError):
        return ipaddress.ip_address(parts.hostname).is_loopback
    return False


def serious_findings(page, selector="#page", only=None):
    """What axe-core rates serious or critical inside `selector`, one line for each element."""
    from axe_playwright_python.sync_playwright import Axe

    # ipywidgets' slider handle has no name, and nothing in Python can give it one.
    context = {"include": [selector], "exclude": [".noUi-handle"]}
    options = {"resultTypes": ["violations"], **({"runOnly": [only]} if only else {})}
    return [
        f"{violation['id']}: {node['html'][:160]} ({node['failureSummary'][:240]})"
        for violation in Axe().run(page, context, options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
