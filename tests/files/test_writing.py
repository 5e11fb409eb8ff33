"""No way of saving destroys a user's work."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

import tentacles_nb as tn
from support.documents import SAMPLES
from tentacles_nb.files.writing import drafting, write

RESULTS = SAMPLES / "results-1.json"
posix = pytest.mark.skipif(os.name != "posix", reason="It is about POSIX's kinds of file.")


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def deck(number):
    return tn.files.read_cards(f"likes,pearls,count\nred,{number},30")


def table(number, path):
    shutil.copy(RESULTS, path.with_name(f"pupil-{number}.json"))
    assert len(tn.course.results(path.parent, csv=path).files) == number


SAVERS = {
    "game.json": lambda number, path: tn.save(tn.reef.new_game(seed=number), path),
    "cards.csv": lambda number, path: tn.files.save_cards(deck(number), path),
    "cards.toml": lambda number, path: tn.files.save_cards(deck(number), path),
    "sheets.html": lambda number, path: tn.reef.print_and_play(path, deck(number)),
    "class.csv": table,
}


@pytest.mark.parametrize("name", SAVERS)
def test_our_own_output_is_replaced_and_an_edited_file_is_moved_aside(name, tmp_path, caplog):
    save, path = SAVERS[name], tmp_path / name
    save(1, path)
    first = path.read_bytes()
    save(2, path)
    assert path.read_bytes() != first
    assert not list(tmp_path.glob("*old*")) and not caplog.text
    path.write_bytes(edited := path.read_bytes() + b"\n")
    save(3, path)
    save(4, path)
    (aside,) = tmp_path.glob("*old*")
    assert aside.read_bytes() == edited and aside.suffix == path.suffix
    assert f"kept as {aside.name}" in caplog.text


def test_a_file_that_was_moved_aside_is_never_replaced(tmp_path):
    for words in (b"one", b"two"):
        (tmp_path / "a.txt").write_bytes(words)
        write(tmp_path / "a.txt", "née\n")
    new = "née\n".encode()
    assert held(tmp_path) == {"a.old-1.txt": b"one", "a.old-2.txt": b"two", "a.txt": new}


def test_a_copy_of_our_output_is_the_users_own(tmp_path):
    write(tmp_path / "a", b"one")
    shutil.copy(tmp_path / "a", tmp_path / "b")
    write(tmp_path / "b", b"two")
    assert held(tmp_path) == {"a": b"one", "b.old-1": b"one", "b": b"two"}


def test_a_file_may_be_replaced_always_or_never(tmp_path):
    (tmp_path / "a").write_bytes(b"edited")
    write(tmp_path / "a", b"one", replace="always")
    write(tmp_path / "a", b"one")
    write(tmp_path / "a", b"two", replace="never")
    assert held(tmp_path) == {"a.old-1": b"one", "a": b"two"}


def test_a_draft_that_fails_changes_nothing(tmp_path):
    (tmp_path / "a").write_bytes(b"mine")
    with pytest.raises(KeyboardInterrupt), drafting(tmp_path / "a") as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert held(tmp_path) == {"a": b"mine"}


@pytest.mark.parametrize("name", ["no/such/folder", "."])
def test_a_bad_path_is_named_before_any_work_is_done(name, tmp_path):
    with pytest.raises(OSError) as caught, drafting(tmp_path / name):
        pytest.fail("The block ran.")
    assert caught.value.filename == str(tmp_path / name)


@posix
def test_a_library_fills_a_private_file(tmp_path):
    (path := tmp_path / "a.sqlite3").touch(0o644)
    with drafting(path, private=True) as draft, closing(sqlite3.connect(draft)) as copy:
        copy.execute("CREATE TABLE games (id)")
    assert b"games" in path.read_bytes() and stat.S_IMODE(path.stat().st_mode) == 0o600


@posix
def test_a_pipe_or_a_device_is_left_alone(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="not an ordinary file"):
        write(pipe, b"")
    assert pipe.is_fifo()
