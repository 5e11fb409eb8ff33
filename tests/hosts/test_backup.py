"""One whole file of games, and the commands that copy it out and back."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from support import browser as web
from support.visitor import Visitor
from tentacles_nb import reef
from tentacles_nb.boards.match import Match
from tentacles_nb.cli import main
from tentacles_nb.hosts.server.tables.database import FILE_NAME
from tentacles_nb.hosts.server.tables.store import Store
from tentacles_nb.studio.tables import Settings


def insert(store):
    number = store.insert(Match(reef.new_game(players=1)), "play", Settings())
    return store.links(number)[0]["secret"]


def add_game(folder):
    with closing(Store(folder)) as store:
        return insert(store)


def games_in(file):
    """What the file holds by itself, whatever lies beside it."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute("SELECT count(*) FROM tables").fetchone()[0]


def command(name, file, data):
    return main([name, str(file), "--data", str(data)])


def test_the_file_is_whole_while_people_play_and_alone_after_a_stop(tmp_path):
    with web.serve(data=tmp_path) as app:
        players = [Visitor(app, "reef/play.ipynb").open().ask(click="start:bot") for _ in range(3)]
        web.wait_until(lambda: not (tmp_path / f"{FILE_NAME}-wal").stat().st_size, "the log", 10)
        assert games_in(tmp_path / FILE_NAME) == len(players)
    assert [path.name for path in tmp_path.glob("*.sqlite3*")] == [FILE_NAME]
    assert games_in(tmp_path / FILE_NAME) == 3


def test_a_backup_made_in_mid_game_is_restored_and_nothing_is_lost(tmp_path, capsys):
    data, backup = tmp_path / "data", tmp_path / "monday.sqlite3"
    first = add_game(data)
    with closing(Store(data)) as store:
        assert command("backup", backup, data) == command("backup", backup, data) == 0
        later = insert(store)
        assert command("restore", backup, data) == 1
        assert "stop it first" in capsys.readouterr().err
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0
    assert command("restore", backup, data) == 0
    with closing(Store(data)) as store:
        assert store.find(first) and not store.find(later)
    (aside,) = data.glob("before-restore-*")
    assert games_in(aside) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"data", backup.name}


@pytest.mark.parametrize("remains", [b"", b"damaged " * 999, None])
def test_a_log_left_by_a_crash_never_overrides_a_restored_copy(tmp_path, remains):
    data, crashed, backup = tmp_path / "data", tmp_path / "crashed", tmp_path / "backup"
    secret = add_game(data)
    assert command("backup", backup, data) == 0
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        db.executescript("DELETE FROM links")
        shutil.copytree(data, crashed)
    (crashed / FILE_NAME).unlink() if remains is None else (crashed / FILE_NAME).write_bytes(
        remains
    )
    assert (crashed / f"{FILE_NAME}-wal").stat().st_size
    assert command("restore", backup, crashed) == 0
    with closing(Store(crashed)) as store:
        assert store.find(secret)


def test_a_wrong_file_changes_nothing(tmp_path, capsys):
    data, essay, cut = tmp_path / "data", tmp_path / "essay.txt", tmp_path / "cut.sqlite3"
    assert command("backup", cut, data) == 1
    assert "there are no games" in capsys.readouterr().err
    add_game(data)
    essay.write_text("My essay")
    cut.write_bytes((before := (data / FILE_NAME).read_bytes())[:9000])
    for name, file in [("restore", essay), ("restore", cut)]:
        assert command(name, file, data) == 1
        assert "is not a whole file of games" in capsys.readouterr().err
    assert command("backup", data / FILE_NAME, data) == 1
    assert (essay.read_text(), (data / FILE_NAME).read_bytes()) == ("My essay", before)


def test_a_backup_replaces_neither_a_fuller_one_nor_another_server_s_games(tmp_path):
    full, empty, backup = tmp_path / "full", tmp_path / "empty", tmp_path / "monday.sqlite3"
    for folder in (full, full, empty):
        add_game(folder)
    assert command("backup", backup, full) == command("backup", backup, empty) == 0
    assert (games_in(backup), games_in(tmp_path / "monday.old-1.sqlite3")) == (1, 2)
    assert command("backup", full / FILE_NAME, empty) == 1
    assert games_in(full / FILE_NAME) == 2


def test_a_backup_is_restored_from_a_folder_whose_name_is_no_address(tmp_path, monkeypatch):
    """SQLite refuses the address of a file on a Windows share, so it is never given one."""
    backup = tmp_path / "a #1 %20" / "monday.sqlite3"
    backup.parent.mkdir()
    secret = add_game(tmp_path / "old")
    assert command("backup", backup, tmp_path / "old") == 0
    monkeypatch.setattr(type(backup), "as_uri", lambda _: "file://server/share/monday.sqlite3")
    assert command("restore", backup, tmp_path / "new") == 0
    with closing(Store(tmp_path / "new")) as store:
        assert store.find(secret)
