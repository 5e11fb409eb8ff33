"""Fixtures for every test folder. Each is built on first use."""

import asyncio
import itertools
import os
import platform
import shutil
import sys
import tempfile
import warnings
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings
from xdist.scheduler import LoadFileScheduling

from support import browser as web
from support import plain_install

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# The key that seals a browser's games goes here, and not into the data folder of whoever tests.
os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp(prefix="tentacles-tests-")
SPREAD = "test_every_page.py"  # Its tests go one by one to whichever worker is free, at the end.
if (sys.platform, platform.machine()) == ("darwin", "x86_64"):  # OpenSpiel has no wheels there.
    collect_ignore = ["adapters/test_openspiel.py", "adapters/test_secrets.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox_program"} & {*getattr(item, "fixturenames", ())}:
            item.add_marker(pytest.mark.browser)
    # The slow files go first, so that no worker is left with one of them at the end.
    slow = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: (item.path.name == SPREAD, item.path not in slow))


class ByFileOrPage(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return nodeid if SPREAD in nodeid else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrPage(config, log)


def require(found, program):
    if found:
        return found
    if os.environ.get("CI") and (sys.platform == "linux" or program == "Chromium"):
        pytest.fail(f"{program} is not installed, and CI must run its tests", pytrace=False)
    warnings.warn(f"{program.upper()} IS NOT INSTALLED: ITS TESTS WERE SKIPPED", stacklevel=1)
    pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="session")
def nginx():
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return require(shutil.which("nginx", path=path), "nginx")


@pytest.fixture(scope="session")
def npm():
    return require(shutil.which("npm"), "npm")


@pytest.fixture(scope="session")
def browser():
    require(web.find_chromium(), "Chromium")
    with web.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def firefox_program():
    return require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")


@pytest.fixture(autouse=True)
def own_event_loop(request):
    """Playwright's loop counts as running for as long as the shared browser is open."""
    playwrights = asyncio._get_running_loop()
    if playwrights and "browser" not in request.fixturenames:
        asyncio._set_running_loop(None)
        request.addfinalizer(lambda: asyncio._set_running_loop(playwrights))


@pytest.fixture
def new_page(browser):
    """Make watched pages, each a separate visitor: `new_page(color_scheme="dark", **PHONE)`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(web.watched_page(browser, **options))


@pytest.fixture
def page(new_page):
    """A page that fails its test on a console error, or on a request that leaves loopback."""
    return new_page()


@pytest.fixture(scope="session")
def app():
    """`tentacles-nb`, as a plain install has it: `app.open(page, "reef/play.ipynb")`."""
    with web.serve(env=plain_install.environment()) as server:
        yield server


@pytest.fixture(scope="session")
def scratch_app(tmp_path_factory):
    with web.serve(notebooks=tmp_path_factory.mktemp("scratch")) as server:
        yield server


@pytest.fixture(scope="session")
def scratch(scratch_app):
    """Serve cells under Voilà: `scratch(page, "import tentacles_nb as tn", "tn.board(...)")`."""
    numbers = itertools.count()

    def show(page, *cells, query=""):
        name = f"scratch-{next(numbers)}.ipynb"
        web.write_notebook(scratch_app.notebooks / name, *cells)
        return scratch_app.open(page, name + query)

    return show


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """JupyterLab on copied notebooks (`lab.notebooks`): `lab.open(page, "index.ipynb")`."""
    with web.jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server
