"""The server's tables, and the file that they are written through to."""

import asyncio
import gc
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from support.documents import SAMPLES
from tentacles_nb import IllegalMove, consentacle, reef
from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import rewind
from tentacles_nb.hosts.server.tables import tables as limits
from tentacles_nb.hosts.server.tables.database import FILE_NAME, VERSION
from tentacles_nb.hosts.server.tables.store import DAY, InUse, Store
from tentacles_nb.hosts.server.tables.tables import Client, Tables
from tentacles_nb.screens.visit import Visit
from tentacles_nb.studio.tables import SEED, Settings, TableError

NAMES = ("Ada", "Bo'); DROP TABLE moves; --")


class Server:
    def __init__(self, folder):
        self.folder, self.tables = folder, Tables(Store(folder))

    def restart(self, keep_days=None):
        self.tables.store.close()
        self.tables = Tables(Store(self.folder), keep_days)
        return self

    def create(self, game=None, seats=None, client=("here", "laptop"), **settings):
        game = game or reef.new_game(seed=1)
        match = Match(game, seats, NAMES[: game.players])
        return self.tables.create(match, "play", Settings(**settings), Client(*client))

    def open(self, secret, game="reef", device="laptop"):
        return asyncio.run(self.tables.open(secret, game, Client("here", device), Visit()))

    def edit(self, script):
        self.tables.store.close()
        with closing(sqlite3.connect(self.folder / FILE_NAME)) as db:
            db.executescript(script)
        return self.restart()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.tables.store.close()


@pytest.fixture
def links(server):
    return server.create(shared=True).secrets()


def moves(link):
    return [str(move) for _, move in link.table.match.game.history]


def test_the_seats_share_one_match_and_a_later_visit_finds_it(server, links):
    first, second = (server.open(links[seat]).table for seat in "01")
    assert first.match is second.match
    first.match.play(0, "Peek RED b1 a1")
    later = server.restart().open(links["watch"]).table.match
    assert (later.game, later.names) == (reef.new_game(seed=1).play(0, "peek red a1 b1"), NAMES)


def test_a_table_that_no_page_shows_leaves_memory(server, links):
    server.open(links["0"])
    gc.collect()
    assert not server.tables._open


def test_a_double_click_applies_a_move_once_and_an_illegal_one_is_not_stored(server):
    link = server.create(reef.new_game(players=1))
    match, asked = link.table.match, link.table.match.game.view(0).decision
    for _ in range(2):
        match.play(0, "swap a1 b1", asked)  # Free in the finale, so legal again and again.
    with pytest.raises(IllegalMove):
        match.play(0, "done")
    assert moves(server.restart().open(link.secret)) == ["swap a1 b1"]


def test_both_answers_to_one_question_count(server):
    link = server.create(consentacle.new_game(), shared=True)
    match = link.table.match
    asked = [match.game.view(player).decision for player in (0, 1)]
    for player in (0, 1):
        match.play(player, "yes", asked[player])
    assert moves(server.restart().open(link.secret, "consentacle")) == ["yes", "yes"]


def test_an_undo_is_stored(server):
    link = server.create(seats=["human", "greedy"])
    match = link.table.match
    match.play(0, "peek red a1 b1")
    match.replace(rewind(match.game, 0), assisted=True)
    match.play(0, "swap red a1 b1")
    back = server.restart().open(link.secret)
    assert (moves(back), back.table.match.assisted) == (["swap red a1 b1"], True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions")
def test_the_file_is_private_and_has_one_writer(server, links, tmp_path):
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0
    with pytest.raises(InUse):
        Store(tmp_path)


def test_a_link_holds_its_own_seat_and_knows_no_other(server, links):
    assert len(set(links.values())) == 4
    for role, held in {"0": (0,), "1": (1,), "watch": ()}.items():
        link = server.open(links[role])
        assert (link.held, set(link.secrets()), link.is_alone) == (held, {role}, False)
    assert server.open(links["host"]).held == ()
    alone = server.create()
    assert (alone.held, set(alone.secrets()), alone.is_alone) == ((0, 1), {"host", "watch"}, True)


def test_every_seat_is_told_what_could_have_shown_a_hand(server):
    links = server.create(shared=True, known=SEED).secrets()
    table = server.open(links["0"], device="laptop").table
    server.open(links["1"], device="phone")
    server.open(links["1"], device="phone")
    assert table.notices() == ["The host could know this deal, as they typed its seed."]
    server.open(links["1"], device="laptop")
    assert server.restart().open(links["watch"]).table.notices()[1:] == [
        f"{NAMES[1]}'s seat has been opened on 2 devices.",
        f"One device has opened the seats of Ada and {NAMES[1]}.",
    ]


def test_a_wrong_link_finds_nothing_and_an_untidy_one_finds_its_game(server, links):
    secret = links["host"]
    for wrong in ("", "%", "' OR 1=1 --", secret[:-1], secret + "0", "0" * 32, "\0", "\ud800"):
        assert server.tables.listing("reef", [wrong]) == []
        with pytest.raises(TableError, match="leads to no game"):
            server.open(wrong)
    with pytest.raises(TableError, match="for another game"):
        server.open(secret, "consentacle")
    assert server.tables.listing("consentacle", [secret]) == []
    assert server.open(f" {secret.upper()}).").secret == secret


def test_all_who_ask_for_a_rematch_meet_and_the_finished_game_stays_listed(server, links):
    first, second = server.open(links["0"]), server.open(links["1"])
    for player in (0, 1):
        first.table.match.play(player, "call")
    secret = server.tables.rematch(first, Client("here", "laptop"))
    (listed,) = server.tables.listing("reef", [links["1"]])
    assert listed["about"]["facts"] == [f"You are {NAMES[1]}", f"Ada 0, {NAMES[1]} 0", "2 moves"]
    assert listed["rematch"] == server.tables.rematch(second, Client("here", "phone"))
    again = server.open(secret), server.open(listed["rematch"])
    assert again[0].table is again[1].table is not first.table
    assert [link.held for link in again] == [(0,), (1,)]


def test_a_full_disk_refuses_the_move_and_loses_nothing(server):
    link = server.create(reef.new_game(players=1))
    match, db = link.table.match, server.tables.store.database.connection
    db.execute("PRAGMA max_page_count = 1")  # The file may not grow.
    with pytest.raises(TableError, match="disk is full"):
        for _ in range(5000):
            match.play(0, "swap a1 b1")
    db.execute("PRAGMA max_page_count = 100000")
    match.play(0, "pass")
    assert server.restart().open(link.secret).table.match.game == match.game


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda server: (server.folder / FILE_NAME).write_text("no database " * 99), "is damaged"),
        (lambda server: server.edit("CREATE TABLE recipes (name)"), "is damaged"),
        (lambda server: server.edit("PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_file_that_is_not_ours_is_left_as_it_is(server, tmp_path, spoil, message):
    spoil(server)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(TableError, match=message):
        server.create()
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_cut_short_is_left_as_it_is(server, links, tmp_path):
    server.restart()
    (tmp_path / FILE_NAME).write_bytes(half := (tmp_path / FILE_NAME).read_bytes()[:9000])
    with pytest.raises(TableError, match="is damaged"):
        server.create()
    assert (tmp_path / FILE_NAME).read_bytes() == half


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TableError, match="can't read or write"):
        Server(tmp_path / "file/data").create()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'add 9r'",
        "DELETE FROM moves",
        "UPDATE tables SET start = '{'",
        "UPDATE tables SET seats = '[3]'",
    ],
)
def test_a_damaged_game_gets_a_message_that_quotes_nothing(server, links, damage):
    server.open(links["0"]).table.match.play(0, "pass")
    with pytest.raises(TableError, match=r"^This saved game is damaged and can't be replayed\."):
        server.edit(damage).open(links["host"])


def test_what_was_played_expires_only_if_the_host_asks(server, monkeypatch):
    played, unplayed = (server.create(seats=["greedy", "human"]) for _ in range(2))
    for link in (played, unplayed):
        link.table.match.play(0, "pass")
    played.table.match.play(1, "pass")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 5000 * DAY)
    secrets = [played.secret, unplayed.secret]
    assert [each["seat"] for each in server.restart().tables.listing("reef", secrets)] == secrets[
        :1
    ]
    assert len(server.restart(keep_days=5001).tables.listing("reef", secrets)) == 1
    assert server.restart(keep_days=4999).tables.listing("reef", secrets) == []
    assert not server.tables.store.database.connection.execute("SELECT * FROM moves").fetchall()


def test_a_game_is_deleted_once_all_its_players_have_deleted_it(server, links):
    alone = server.create()
    server.open(links["0"]).table.match.play(0, "pass")
    for secret in (alone.secrets()["watch"], links["host"], links["0"]):
        server.tables.give_up(secret)
    assert len(server.tables.listing("reef", [alone.secret, links["1"]])) == 2
    for secret in (alone.secret, links["1"]):
        server.tables.give_up(secret)
    assert server.tables.listing("reef", [alone.secret, *links.values()]) == []
    with pytest.raises(TableError, match="has been deleted"):
        alone.table.match.play(0, "pass")


def test_no_client_uses_up_the_server_and_a_class_fits_behind_one_address(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_A_DEVICE", 2)
    monkeypatch.setattr(limits, "MOST_AN_ADDRESS", 4)
    for device in ("eager", "eager", "second", "third"):
        server.create(client=("school", device))
        if device == "second":
            with pytest.raises(TableError, match="Too many"):
                server.create(client=("school", "eager"))
    with pytest.raises(TableError, match="Too many"):
        server.create(client=("school", "fourth"))
    assert server.create(client=("home", "eager")).held == (0, 1)


MOVER = """
import asyncio, pathlib, sys
from tentacles_nb.hosts.server.tables.store import Store
from tentacles_nb.hosts.server.tables.tables import Client, Tables, Visit
tables = Tables(Store(pathlib.Path(sys.argv[1])))
match = asyncio.run(tables.open(sys.argv[2], "reef", Client("", ""), Visit())).table.match
match.listeners.append(lambda: print(match.game.moves_made, flush=True))
while True:
    match.play(0, "swap a1 b1")
"""


def test_a_process_killed_in_mid_move_loses_no_acknowledged_move(server, tmp_path):
    secret = server.create(reef.new_game(players=1)).secret
    for count in range(1, 4):
        server.tables.store.close()
        line = [sys.executable, "-c", MOVER, tmp_path, secret]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as mover:
            told = [mover.stdout.readline() for _ in range(count)]
            mover.kill()
            acknowledged = max(map(int, [*told, *mover.stdout]))
        assert len(moves(server.restart().open(secret))) - acknowledged in (0, 1)


def from_sample(server, version):
    return server.edit((SAMPLES / f"tables-{version}.sql").read_text(encoding="utf-8"))


def test_a_file_of_format_1_still_opens(server):
    link = from_sample(server, 1).open("1" * 32)
    match = link.table.match
    assert (link.held, link.table.settings.shared, match.names[1]) == ((1,), True, "Bo")
    assert moves(link) == ["peek red a1 b1", "pass"]
    assert [str(card) for card in match.game.view(1).hand] == ["1b", "2b", "3b"]


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_of_a_later_format_still_opens(server, version):
    link = from_sample(server, version).open("a" * 32)
    table = link.table
    assert (link.held, table.match.seats[1], table.page) == ((0,), "greedy", "07-whole-game")
    assert table.match.assisted and "host" in table.settings.forgetful
    assert moves(link) == ["peek red a1 b1"]


def test_every_format_has_a_sample():
    assert len(list(SAMPLES.glob("tables-*.sql"))) == VERSION
