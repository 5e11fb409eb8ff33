"""The store, through several connections to one file, as several kernels use it."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.documents import SAMPLES
from tentacles_nb import consentacle, reef
from tentacles_nb.core.protocol import rewind
from tentacles_nb.tables import store as limits
from tentacles_nb.tables.database import FILE_NAME, VERSION, TableError
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import Seat

PAIR = [Seat("Ada"), Seat("Bo'); DROP TABLE moves; --")]
DAY = 24 * 60 * 60


@pytest.fixture
def host(connect):
    return connect().create(reef.new_game(seed=1), PAIR, shared=True)


def play(table, player, move):
    table.play(player, lambda game: game.play(player, move))


def edit(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


def test_a_move_reaches_every_link_and_a_later_visit(connect, host):
    first, second = (connect().open(host.links()[seat]) for seat in "01")
    assert not second.refresh()
    play(first, 0, "peek red a1 b1")
    assert second.refresh()
    expected = reef.new_game(seed=1).play(0, "peek red a1 b1")
    assert second.game == connect().open(host.links()["watch"]).game == expected
    assert second.seats == tuple(PAIR)


def test_the_file_is_private_and_in_wal_mode(connect, tmp_path):
    assert connect().database.connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


def test_a_link_holds_its_own_seat_and_knows_no_other(connect, host):
    links = host.links()
    assert len(set(links.values())) == 4
    assert host.held == ()
    for role, held in {"0": (0,), "1": (1,), "watch": ()}.items():
        table = connect().open(links[role])
        assert table.held == held
        assert set(table.links()) == {role}
        with pytest.raises(TableError, match="Only the screen that started"):
            table.share()
    for role in ("1", "watch", "host"):
        with pytest.raises(TableError, match="doesn't hold that seat"):
            play(connect().open(links[role]), 0, "pass")


def test_sharing_takes_the_seats_from_the_host_in_every_tab(connect):
    host = connect().create(reef.new_game(), PAIR)
    other_tab = connect().open(host.secret)
    assert (host.held, set(host.links())) == ((0, 1), {"host", "watch"})
    host.share()
    with pytest.raises(TableError, match="doesn't hold that seat"):
        play(other_tab, 0, "pass")


def test_a_wrong_link_finds_nothing_and_an_untidy_one_finds_its_game(connect, host):
    store, secret = connect(), host.secret
    for wrong in ("", "%", "' OR 1=1 --", secret[:-1], secret + "0", "0" * 32, "\0", "\ud800"):
        assert store.summary(wrong) is None
        with pytest.raises(TableError, match="leads to no game"):
            store.open(wrong)
    with pytest.raises(TableError, match="for another game"):
        store.open(secret, "consentacle")
    assert store.open(f" {secret.upper()}).").secret == secret


def test_an_undo_reaches_a_tab_that_saw_as_many_moves(connect):
    table = connect().create(reef.new_game(seed=1), [Seat("Ada"), Seat("Bot", "greedy")])
    play(table, 0, "peek red a1 b1")
    other_tab = connect().open(table.secret)
    table.rewrite(lambda game: rewind(game, 0), assisted=True)
    play(table, 0, "swap red a1 b1")
    assert other_tab.refresh()
    assert (other_tab.game, other_tab.assisted) == (table.game, True)


def test_kernels_that_start_together_on_a_new_folder_all_get_a_table(tmp_path):
    def start(_):
        with closing(Store(tmp_path / "new")) as store:
            return store.create(consentacle.new_game(), PAIR).secret

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(start, range(8)))) == 8


def test_a_full_disk_refuses_the_move_and_loses_nothing(connect):
    store = connect()
    table = store.create(reef.new_game(players=1), [Seat("Ada")])
    store.database.connection.execute("PRAGMA max_page_count = 1")  # the file may not grow
    with pytest.raises(TableError, match="disk is full"):
        for _ in range(5000):
            play(table, 0, "swap a1 b1")
    assert connect().open(table.secret).game == table.game
    store.database.connection.execute("PRAGMA max_page_count = 100000")
    play(table, 0, "pass")
    assert connect().open(table.secret).game.is_over


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / FILE_NAME).write_text("not a database " * 99), "is damaged"),
        (lambda folder: edit(folder, "CREATE TABLE recipes (name)"), "is damaged"),
        (lambda folder: edit(folder, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, spoil, message):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(TableError, match=message):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_cut_short_is_left_as_it_is(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.create(reef.new_game(), PAIR)
    half = (tmp_path / FILE_NAME).read_bytes()[:9000]
    (tmp_path / FILE_NAME).write_bytes(half)
    with pytest.raises(TableError, match="is damaged"):
        Store(tmp_path).create(reef.new_game(), PAIR)
    assert (tmp_path / FILE_NAME).read_bytes() == half


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TableError, match="can't read or write"):
        Store(tmp_path / "file/data")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'add 9r'",
        "DELETE FROM moves",
        "UPDATE tables SET start = '{'",
        "UPDATE tables SET seats = '[3]'",
    ],
)
def test_a_damaged_game_gets_a_message_that_quotes_nothing(connect, host, tmp_path, damage):
    play(connect().open(host.links()["0"]), 0, "pass")
    edit(tmp_path, damage)
    with pytest.raises(TableError, match=r"^This saved game is damaged and can't be replayed\."):
        connect().open(host.secret)


def test_a_full_server_drops_a_finished_game_but_never_one_in_play(connect, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 2)
    store = connect()
    playing, finishing = (store.create(consentacle.new_game(), PAIR) for _ in range(2))
    with pytest.raises(TableError, match="Sorry"):
        store.create(reef.new_game(), PAIR)
    play(finishing, 0, "no")
    store.create(reef.new_game(), PAIR)
    assert store.summary(playing.secret) and not store.summary(finishing.secret)
    with pytest.raises(TableError, match="no longer kept"):
        finishing.refresh()


def test_a_table_is_kept_for_90_days_after_its_last_move(connect, host, monkeypatch):
    store, now = connect(), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 89 * DAY)
    play(store.open(host.links()["0"]), 0, "pass")
    monkeypatch.setattr(time, "time", lambda: now + 178 * DAY)
    assert store.summary(host.secret).moves == 1
    monkeypatch.setattr(time, "time", lambda: now + 180 * DAY)
    with pytest.raises(TableError, match="kept for 90 days"):
        store.open(host.secret)
    store.create(reef.new_game(), PAIR)
    assert store.database.connection.execute("SELECT count(*) FROM moves").fetchone()[0] == 0


def test_a_file_of_format_1_still_opens(connect, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_DAYS", 1e9)
    edit(tmp_path, (SAMPLES / "tables-1.sql").read_text(encoding="utf-8"))
    table = connect().open("1" * 32)
    assert (table.held, table.shared, table.seats[1].name) == ((1,), True, "Bo")
    assert [str(move) for _, move in table.game.history] == ["peek red a1 b1", "pass"]
    assert [str(card) for card in table.game.view(1).hand] == ["1b", "2b", "3b"]


def test_a_file_of_format_2_still_opens(connect, tmp_path):
    edit(tmp_path, (SAMPLES / "tables-2.sql").read_text(encoding="utf-8"))
    edit(tmp_path, f"UPDATE tables SET touched = {time.time()}")
    table = connect().open("a" * 32)
    assert (table.held, table.seats[1], table.page) == ((0,), ("Coral", "greedy"), "07-whole-game")
    assert (table.assisted, table.remember) == (True, False)
    assert [str(move) for _, move in table.game.history] == ["peek red a1 b1"]


def test_every_format_has_a_sample():
    assert len(list(SAMPLES.glob("tables-*.sql"))) == VERSION
