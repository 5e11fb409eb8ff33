import json
import subprocess

import nbformat
import pytest

from support.browser import markdown, write_notebook
from tentacles_nb.cli import binder_links as binder
from tentacles_nb.cli import main
from tentacles_nb.hosts import notebooks

GITHUB = "https://mybinder.org/v2/gh/owner/repo/HEAD"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    marked = "<!-- binder -->\nnothing yet\n<!-- /binder -->"
    (tmp_path / "README.md").write_text(f"Before\n{marked}\nAfter\n")
    write_notebook(tmp_path / "notebooks/index.ipynb", markdown("# Hub"), markdown(marked))
    write_notebook(tmp_path / "notebooks/reef/01-peek.ipynb", markdown("# Peeking"))
    write_notebook(tmp_path / "notebooks/reef/play.ipynb", markdown("# Play"))
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/owner/repo",
        " https://www.GitHub.com/owner/repo.git/ ",
        "https://github.com/owner/repo/tree/main",
        "https://name:token@github.com/owner/repo.git",
        "github.com/owner/repo",
        "git@github.com:owner/repo.git",
        "ssh://git@github.com/owner/repo",
    ],
)
def test_each_way_to_write_a_repository_gives_one_link(url):
    assert binder.launch_url(url) == GITHUB


def test_other_hosts():
    assert binder.launch_url("git@gitlab.com:a/b/c.git", "v/1").endswith("/gl/a%2Fb%2Fc/v%2F1")
    assert binder.launch_url("https://me:token@git.example:8443/c.git").endswith(
        "/git/https%3A%2F%2Fgit.example%3A8443%2Fc.git/HEAD"
    )


@pytest.mark.parametrize("url", ["/srv/repo.git", "file:///repo", "https://github.com/owner", "x"])
def test_what_binder_cannot_fetch_is_refused(checkout, url, capsys):
    assert main(["binder-links", url]) == 1
    assert "URL" in capsys.readouterr().err


def test_links_come_from_the_git_remote(checkout, capsys):
    assert main(["binder-links"]) == 1
    assert "no git remote" in capsys.readouterr().err
    subprocess.run(["git", "remote", "add", "home", "git@github.com:owner/repo.git"], check=True)
    assert main(["binder-links"]) == 0
    printed = capsys.readouterr().out
    assert f"({GITHUB}?urlpath=voila%2Frender%2Fnotebooks%2Findex.ipynb)" in printed
    assert f"({GITHUB}?urlpath=lab%2Ftree%2Fnotebooks%2Findex.ipynb)" in printed
    assert "%2Fnotebooks%2Freef%2F01-peek.ipynb) Peeking" in printed
    assert "play.ipynb" not in printed


def test_write_replaces_what_is_between_the_markers(checkout):
    for repository in ("https://github.com/earlier/name", "https://github.com/owner/repo"):
        assert main(["binder-links", repository, "--write"]) == 0
    readme = (checkout / "README.md").read_text()
    hub = nbformat.read(checkout / "notebooks/index.ipynb", 4)
    assert readme == f"Before\n{hub.cells[1].source}\nAfter\n"
    assert readme.count(GITHUB) == 3
    assert "earlier" not in readme


def test_write_changes_nothing_if_a_marker_is_missing(checkout, capsys):
    write_notebook(checkout / "notebooks/index.ipynb", markdown("# Hub"))
    assert main(["binder-links", "https://github.com/owner/repo", "--write"]) == 1
    assert "index.ipynb has no <!-- binder -->" in capsys.readouterr().err
    assert "nothing yet" in (checkout / "README.md").read_text()


def test_the_real_readme_and_hub_have_markers():
    hub = json.loads((notebooks.bundled() / notebooks.HUB).read_text(encoding="utf-8"))
    assert any(binder.MARKED.search("".join(cell["source"])) for cell in hub["cells"])
    readme = notebooks.bundled().parent / "README.md"
    assert binder.MARKED.search(readme.read_text(encoding="utf-8"))
