"""A site in its folder. test_site.py has the site itself."""

import json

import pytest

from tentacles_nb.cli import main
from tentacles_nb.hosts.site.publishing import LIST, publish
from tentacles_nb.hosts.site.runtime import under, write_all


def held(folder):
    return {path: data for path, data in under(folder).items() if path != LIST}


def test_a_folder_of_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds thesis.txt" in capsys.readouterr().err
    assert held(tmp_path) == {"thesis.txt": b"mine"}


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({}, "there is no folder"),
        ({"week1.toml": b'game = "reef"\n[a]\nkind = "number"'}, "week1.toml"),
    ],
)
def test_a_fault_in_the_teachers_folder_builds_nothing(tmp_path, capsys, files, told):
    write_all(tmp_path / "mine", files)
    assert main(["site", str(tmp_path / "site"), "--notebooks", str(tmp_path / "mine")]) == 1
    assert told in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_new_site_replaces_only_what_is_ours_and_unchanged(tmp_path, caplog):
    publish(tmp_path, dict.fromkeys(["a.html", "edited.html", "gone/b", "gone-edited"], b"old"))
    write_all(tmp_path, dict.fromkeys(["edited.html", "gone-edited", "CNAME", "new.js"], b"mine"))
    new = dict.fromkeys(["a.html", "edited.html", "new.js"], b"new")
    for _ in range(2):
        publish(tmp_path, new)
    mine = dict.fromkeys(["edited.old-1.html", "gone-edited", "CNAME", "new.old-1.js"], b"mine")
    assert held(tmp_path) == new | mine and not (tmp_path / "gone").exists()
    assert len(caplog.messages) == 3


def test_a_site_of_version_0_2_is_kept_beside_the_new_one(tmp_path):
    old, site = {"index.html": b"edited?", "files/a.ipynb": b"old"}, tmp_path / "site"
    write_all(site, {**old, "CNAME": b"mine", LIST: json.dumps([*old, "../outside"]).encode()})
    (tmp_path / "outside").touch()
    publish(site, {"index.html": b"new"})
    assert held(site) == {"index.html": b"new", "CNAME": b"mine"}
    assert held(tmp_path / "site.old-1") == old and (tmp_path / "outside").exists()
