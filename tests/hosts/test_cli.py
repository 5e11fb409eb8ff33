"""The command line, as a user meets it."""

import re
import shutil
import signal
import socket
import sys
from contextlib import contextmanager

import nbformat
import psutil
import pytest

from support import browser as web
from support.browser import code, fetch, markdown, wait_until, write_notebook
from tentacles_nb import games
from tentacles_nb.cli import main
from tentacles_nb.hosts.server import network


@contextmanager
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture(scope="module")
def reef_only(tmp_path_factory):
    """One server with many options, as each start takes seconds."""
    home = tmp_path_factory.mktemp("home")
    folder = home / "notebooks"
    write_notebook(
        folder / "index.ipynb",
        markdown("# Start <here>"),
        markdown("for grown-ups", "consentacle"),
        markdown("try changing this cell", "lab-only"),
        code("raise SystemError", "lab-only"),
        "import sys\nimport beside\nprint(beside.WORDS, sys.executable)",
    )
    (folder / "beside.py").write_text("WORDS = 'only reef on'")
    (folder / "marks.csv").write_text("Inky,3")
    write_notebook(folder / "reef/broken.ipynb", "hidden = 6 * 7\nraise ValueError(hidden)")
    write_notebook(folder / "consentacle/play.ipynb", markdown("for grown-ups"))
    (folder / "consentacle/picture.svg").write_text("<svg>for grown-ups</svg>")
    foreign = home / "jupyter/kernels/python3/kernel.json"
    foreign.parent.mkdir(parents=True)
    foreign.write_text('{"argv": ["no-such-python"], "display_name": "x", "language": "python"}')
    env = {"JUPYTER_PATH": str(home / "jupyter")}
    with (
        taken_port() as port,
        web.serve("--only", "reef", notebooks=folder, port=port, env=env) as server,
    ):
        server.asked_for = port
        server.hub = fetch(server.url)
        yield server


def test_the_root_leads_to_the_hub(reef_only):
    status, url, text = reef_only.hub
    assert (status, url) == (200, reef_only.page_url("index.ipynb"))
    assert "<title>Start &lt;here&gt;</title>" in text


def test_it_listens_on_loopback_alone(reef_only):
    connections = psutil.Process(reef_only.process.pid).net_connections()
    assert {c.laddr.ip for c in connections if c.status == "LISTEN"} == {"127.0.0.1"}


def test_a_taken_port_gives_way_to_another(reef_only):
    assert f"Port {reef_only.asked_for} is taken" in reef_only.output()
    assert f":{reef_only.asked_for}/" not in reef_only.url


def test_with_no_port_left_it_says_so(monkeypatch):
    monkeypatch.setattr(network, "PORTS_TRIED", 1)
    with taken_port() as port, pytest.raises(OSError, match="choose another with --port"):
        network.listen("127.0.0.1", port)


def test_kernels_run_on_the_serving_python_whatever_else_is_installed(reef_only):
    assert f"only reef on {sys.executable}" in reef_only.hub[2]


def test_code_and_tagged_cells_are_left_out(reef_only):
    for absent in ("for grown-ups", "try changing", "went wrong", "import os"):
        assert absent not in reef_only.hub[2]


@pytest.mark.parametrize(
    "path",
    [
        "voila/render/consentacle/play.ipynb",
        "voila/render/reef/../consentacle/play.ipynb",
        "voila/files/consentacle/picture.svg",
        "voila/files/reef/../consentacle/picture.svg",
        "voila/files/reef/%2e%2e/consentacle/picture.svg",
        "voila/assets/0/consentacle/board/art.svg",
        "voila/files/index.ipynb",
        "voila/api/contents/index.ipynb",
    ],
)
def test_only_reef_serves_nothing_of_the_other_game(reef_only, path):
    status, _, text = fetch(reef_only.url + path)
    assert status in (403, 404)
    assert "for grown-ups" not in text


@pytest.mark.parametrize("path", ["nowhere", "voila/render/nowhere.ipynb"])
def test_a_wrong_address_gets_a_way_back(reef_only, path):
    status, _, text = fetch(reef_only.url + path)
    assert status == 404
    assert "Go to the start page" in text


def test_a_file_that_is_not_served_gets_a_page_that_says_why(reef_only):
    status, _, text = fetch(reef_only.page_url("marks.csv"))
    assert (status, "Inky" in text) == (403, False)
    assert "gives out pictures alone" in text


def test_a_failing_cell_apologises_and_keeps_its_traceback_for_the_log(reef_only):
    text = fetch(reef_only.page_url("reef/broken.ipynb"))[2]
    assert "went wrong" in text
    assert "ValueError" not in text
    assert "ValueError" in reef_only.output()


def test_a_local_server_answers_to_local_names_alone(reef_only):
    assert fetch(reef_only.page_url("index.ipynb"), Host="games.example")[0] == 403


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_stopping_leaves_nothing_running(tmp_path):
    write_notebook(tmp_path / "button.ipynb", "import ipywidgets\nipywidgets.Button()")
    with web.serve(notebooks=tmp_path) as server:
        assert fetch(server.page_url("button.ipynb"))[0] == 200
        children = psutil.Process(server.process.pid).children(recursive=True)
        assert server.kernels()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(web.PATIENCE) == 0
        assert not any(child.is_running() for child in children)
        assert "Traceback" not in server.output()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_it_opens_a_browser_at_its_address(tmp_path):
    write_notebook(tmp_path / "index.ipynb", markdown("# Hub"))
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    line = [*web.COMMAND, "--port", 0, "--notebooks", tmp_path, "--data", tmp_path]
    with web.running(line, r"is at (\S+)\n", env={"BROWSER": str(opener)}) as (_, _, found):
        assert wait_until(lambda: opened.exists() and opened.read_text()).strip() == found[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "not a number from 0 to 65535"),
        (["--port", "x"], "not a number"),
        (["--only", "chess"], "invalid choice"),
        (["--base-url", "https://games.example/"], "not a path like /games/"),
        (["--colour"], "unrecognized arguments"),
        (["--max-visitors", "3", "lab"], "--max-visitors doesn't go with lab"),
        (["--only", "reef", "binder-links"], "--only doesn't go with binder-links"),
    ],
)
def test_a_bad_option_names_the_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err


def test_a_bad_folder_names_the_cause(tmp_path, capsys):
    assert main(["--notebooks", str(tmp_path / "gone")]) == 1
    assert "there is no folder" in capsys.readouterr().err
    hub = write_notebook(tmp_path / "index.ipynb")
    assert main(["--notebooks", str(tmp_path), "--data", str(hub)]) == 1
    assert "is a file" in capsys.readouterr().err


def test_lab_copies_the_notebooks_and_names_the_edits_that_it_kept(tmp_path, capsys):
    (tmp_path / "index.ipynb").write_text("my edits")
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert "Kept your own version of index.ipynb." in capsys.readouterr().out
    assert (tmp_path / "reef/play.ipynb").is_file()


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize(
    "line", ["lab DIR --copy-only --only GAME", "--only GAME lab DIR --copy-only"]
)
def test_a_copy_of_one_game_holds_nothing_of_the_other(tmp_path, game, line):
    words = [{"DIR": str(tmp_path), "GAME": game}.get(word, word) for word in line.split()]
    assert main(words) == main(words) == 0
    (other,) = set(games.NAMES) - {game}
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"index.ipynb", game}
    for path in tmp_path.rglob("*.*"):
        assert not re.search(rf"(?i)\b{other}\b", path.read_text(encoding="utf-8")), path
    names = {}
    for cell in nbformat.read(tmp_path / "index.ipynb", 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
    assert f"{game}/index.ipynb" in (tmp_path / "index.ipynb").read_text(encoding="utf-8")


def test_a_copy_of_one_game_is_never_made_on_top_of_the_other(tmp_path, capsys):
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    for _ in ("its folder", "its part of the hub"):
        assert main(["lab", str(tmp_path), "--copy-only", "--only", "reef"]) == 1
        assert "use a new folder" in capsys.readouterr().err
        shutil.rmtree(tmp_path / "consentacle", ignore_errors=True)


@pytest.mark.parametrize(
    "options",
    ["--olny reef", "--olny=reef", "--ServerApp.prot=1", "extra", "--copy-only --ip=127.0.0.1"],
)
def test_lab_ignores_no_option(tmp_path, options, capsys):
    assert main(["lab", str(tmp_path / "copy"), *options.split()]) == 1
    assert options.split()[options.startswith("--copy")] in capsys.readouterr().err
    assert not (tmp_path / "copy").exists()


def test_lab_passes_on_the_options_that_jupyterlab_has(tmp_path, monkeypatch):
    options, opened = ["--ip", "127.0.0.1", "--allow-root", "--ServerApp.base_url=/x/"], []
    monkeypatch.setattr(
        "tentacles_nb.hosts.lab.launch.open_lab", lambda _, given, only: opened.append(given)
    )
    assert main(["lab", str(tmp_path), "--port", "9", *options]) == 0
    assert opened == [["--port=9", *options]]
