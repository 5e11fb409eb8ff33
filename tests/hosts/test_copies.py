"""A newer version meets a folder of older copies."""

import json

import nbformat
import pytest

from support.browser import write_notebook
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.lab import copies

NAMES = ["index.ipynb", "reef/deleted.ipynb", "reef/edited.ipynb", "reef/run.ipynb"]


def publish(source, code):
    for name in [*NAMES, "reef/.ipynb_checkpoints/run.ipynb"]:
        write_notebook(source / name, code)


def run_and_save(file):
    notebook = nbformat.read(file, 4)
    notebook.cells[-1].execution_count = 7
    notebook.cells.append(nbformat.v4.new_code_cell())  # Shift+Enter leaves one at the end.
    nbformat.write(notebook, file)


@pytest.fixture
def folders(tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    publish(source, "old")
    assert copies.update(source, target) == (None, [], [])
    return source, target


def test_unedited_copies_are_refreshed_and_edited_ones_kept(folders):
    source, target = folders
    (target / "reef/deleted.ipynb").unlink()
    write_notebook(target / "reef/edited.ipynb", "mine")
    run_and_save(target / "reef/run.ipynb")
    for version in ("new", "newer"):
        publish(source, version)
        copied = copies.update(source, target)
        assert copied.kept == ["reef/edited.ipynb"]
        assert {"index.ipynb", "reef/run.ipynb"} <= {*copied.refreshed}
        held = [nbformat.read(target / name, 4).cells[0].source for name in NAMES]
        assert held == [version, version, "mine", version]
    assert not (target / "reef/.ipynb_checkpoints").exists()


def test_a_copys_own_outputs_stay_while_the_original_is_the_same(folders):
    source, target = folders
    run_and_save(file := target / "reef/run.ipynb")
    before = file.read_bytes()
    assert copies.update(source, target) == (None, [], [])
    assert file.read_bytes() == before


@pytest.mark.parametrize("damage", ["", "[]", '{"only": null, "files": {"index.ipynb": 3}}'])
def test_a_damaged_manifest_costs_no_notebook(folders, damage):
    source, target = folders
    (target / copies.MANIFEST).write_text(damage)
    publish(source, "new")
    assert copies.update(source, target).kept == NAMES


def test_a_newer_versions_folder_is_left_alone(folders):
    source, target = folders
    (target / copies.MANIFEST).write_text(json.dumps({"format": copies.FORMAT + 1}))
    with pytest.raises(ValueError, match="a newer tentacles-nb"):
        copies.update(source, target)


def test_a_folder_for_one_game_stays_so(tmp_path):
    copies.update(notebooks.bundled(), tmp_path, "reef")
    assert copies.update(notebooks.bundled(), tmp_path) == ("reef", [], [])
    assert not (tmp_path / "consentacle").exists()
