"""The app away from the checkout: installed from a wheel."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support import browser as web
from support.documents import NOTEBOOK_NAMES


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder that holds the built wheel, unpacked; its dependencies are this environment's."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=web.ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    return folder / "site"


def test_the_wheel_holds_every_notebook_and_data_file(installed):
    def data(root):
        paths = (root / "tentacles_nb").rglob("*.*")
        return {path.relative_to(root).as_posix() for path in paths if path.suffix != ".pyc"}

    expected = data(web.ROOT) | {f"tentacles_nb/notebooks/{name}" for name in NOTEBOOK_NAMES}
    assert expected - data(installed) == set()
    assert list(installed.glob("*.data/data/share/jupyter/voila/templates/tentacles/index.html.j2"))


def test_the_wheel_serves_its_own_hub_with_only_reef(installed, page, tmp_path):
    env = {**os.environ, "PYTHONPATH": str(installed)}
    where = [sys.executable, "-c", "from tentacles_nb.hosts.notebooks import *; print(bundled())"]
    found = subprocess.check_output(where, env=env, cwd=tmp_path, text=True)
    assert found.startswith(str(installed))
    with web.serve("--only", "reef", env=env, cwd=tmp_path) as server:
        page.goto(server.url)
        expect(web.wait_for_page(page).locator("#page")).to_contain_text("Reef Friends")
        assert "consentacle" not in page.locator("#page").inner_html().lower()
