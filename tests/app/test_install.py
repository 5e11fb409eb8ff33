"""The app away from the checkout: installed from a wheel, and as Binder runs it."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support import browser as web
from support.documents import NOTEBOOK_NAMES, NOTEBOOKS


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


def test_the_wheel_serves_its_own_hub_with_only_reef(installed, page, tmp_path):
    env = {"PYTHONPATH": str(installed)}
    where = [sys.executable, "-c", "from tentacles_nb.app.notebooks import *; print(bundled())"]
    found = subprocess.check_output(where, env=env, cwd=tmp_path, text=True)
    assert found.startswith(str(installed))
    with web.serve("--only", "reef", env=env, cwd=tmp_path) as server:
        page.goto(server.url)
        expect(web.wait_for_page(page).locator("#page")).to_contain_text("Reef Friends")
        assert "consentacle" not in page.locator("#page").inner_html().lower()


def test_binder_s_settings_serve_the_app_from_a_jupyter_server_under_a_base_url(page, tmp_path):
    shutil.copytree(NOTEBOOKS, tmp_path / "repository/notebooks")
    shutil.copy(web.ROOT / "binder/voila.py", tmp_path)
    line = [
        *(sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={web.free_port()}", "--ServerApp.base_url=/user/someone/"),
        "--IdentityProvider.token=test",
    ]
    env = {"JUPYTER_CONFIG_DIR": str(tmp_path), "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    started = web.running(line, r"(http://\S+/someone/)\?", env=env, cwd=tmp_path / "repository")
    with started as (_, _, found):
        page.goto(f"{found[1]}voila/render/notebooks/index.ipynb?token=test")
        web.wait_for_page(page).locator("a[href$='reef/play.ipynb']").first.click()
        page.wait_for_url("**/someone/voila/render/notebooks/reef/play.ipynb")
        expect(web.wait_for_page(page).get_by_role("button", name="Against a bot")).to_be_visible()
        expect(page.get_by_text("own screen")).to_have_count(0)  # no shared tables here
        page.goto("about:blank")
