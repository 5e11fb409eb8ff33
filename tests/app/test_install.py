"""The app away from the checkout: installed from a wheel, and as Binder runs it."""

import json
import shutil
import subprocess
import sys

import pytest
import websocket
from playwright.sync_api import expect

from support import browser as web
from support.boards import click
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


def test_on_binder_a_game_comes_back_and_no_other_notebook_is_touched(page, tmp_path):
    shutil.copytree(NOTEBOOKS, tmp_path / "repository/notebooks")
    web.write_notebook(tmp_path / "repository/essay.ipynb", web.markdown("# Mine", "lab-only"))
    shutil.copy(web.ROOT / "binder/voila.py", tmp_path)
    line = [
        *(sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={web.free_port()}", "--ServerApp.base_url=/user/someone/"),
        "--IdentityProvider.token=test",
    ]
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "XDG_DATA_HOME")
    env = {**dict.fromkeys(folders, str(tmp_path)), "BINDER_LAUNCH_HOST": "binder.example"}
    started = web.running(line, r"(http://\S+/someone/)\?", env=env, cwd=tmp_path / "repository")
    with started as (process, log, found):
        server, token = (
            web.Server(found[1], process, log, tmp_path),
            {"Authorization": "token test"},
        )
        assert "Learn it" not in web.fetch(server.page_url("notebooks/index.ipynb"))[2]
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            address = f"ws{server.url[4:]}voila/live/notebooks/reef/play.ipynb"
            websocket.create_connection(address, http_no_proxy=["*"])

        server.open(page, "notebooks/index.ipynb?token=test")
        page.get_by_role("link", name="Play", exact=True).click()
        page.wait_for_url("**/someone/voila/render/notebooks/reef/play.ipynb")
        expect(web.wait_for_page(page).get_by_text("when the session ends")).to_be_visible()
        expect(page.get_by_text("separate screens")).to_have_count(0)
        click(page, "start:together")
        for target in ("hand-over", "pass"):
            click(page, target)
        expect(page.get_by_text("own screen")).to_have_count(0)
        (kernel,) = json.loads(web.fetch(f"{server.url}api/kernels", **token)[2])
        with page.expect_navigation():  # As when Binder culls it.
            page.request.delete(f"{server.url}api/kernels/{kernel['id']}", headers=token)
        expect(web.wait_for_page(page).get_by_role("button", name="show my")).to_contain_text(
            "Coral"
        )
        expect(server.open(page, "notebooks/index.ipynb").get_by_text("Carry on")).to_be_visible()
        page.goto("about:blank")

        essay = web.fetch(server.page_url("essay.ipynb"), **token)[2]
        assert "Mine" in essay and "data-page" not in essay
        assert "HistoryManager" not in web.fetch(f"{server.url}api/kernelspecs", **token)[2]
        assert "Traceback" not in server.output()


def test_tentacles_nb_lab_shows_the_app_too(lab):
    page = web.fetch(lab.page_url("reef/rules.ipynb"), Authorization="token test")[2]
    assert 'id="page-live"' in page
