"""Screens at one stored table, each with its own connection, as each has its own kernel."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from tentacles_nb import IllegalMove, consentacle, reef
from tentacles_nb.boards.match import Match
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import Seat

PAIR = [Seat("Ada"), Seat("Bo")]


@pytest.fixture
def seated(connect):
    """Start a shared table, and give a match for each role named."""

    def seat(game, *roles, seats=PAIR):
        links = connect().create(game, seats, shared=True).links()
        return [Match.resume(connect().open(links[role])) for role in roles]

    return seat


def decision(match):
    return match.game.view(match.held[0]).decision


def test_a_double_click_and_a_stale_tab_apply_a_move_once(seated):
    (tab, stale_tab) = seated(reef.new_game(players=1), "0", "0", seats=PAIR[:1])
    asked = decision(tab)
    for match in (tab, tab, stale_tab):
        match.play(0, "swap a1 b1", asked)  # free in the finale, so legal again and again
    assert tab.game.moves_made == stale_tab.game.moves_made == 1


def test_two_simultaneous_answers_both_count(connect, tmp_path):
    host = connect().create(consentacle.new_game(), PAIR, shared=True)
    links, together = host.links(), Barrier(2)

    def answer(player):
        with closing(Store(tmp_path)) as store:
            match = Match.resume(store.open(links[str(player)]))
            for move in ("yes", "keep", None, "go"):
                match.stored.refresh()
                match.catch_up()
                asked, move = decision(match), move or match.game.legal_moves(player)[0]
                together.wait(30)
                match.play(player, move, asked)
                together.wait(30)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(answer, (0, 1)))
    host.refresh()
    assert sorted(player for player, _ in host.game.history) == [0] * 4 + [1] * 4


def test_a_bot_at_a_shared_table_moves_once(seated):
    seats = [Seat("Bot", "random"), *PAIR]
    one, other, spectator = seated(reef.new_game(players=3), "1", "2", "watch", seats=seats)
    asked = one.game.view(0).decision
    one.play(0, "peek red a1 b1", asked)
    other.play(0, "peek blue c1 d1", asked)
    assert [str(move) for _, move in other.game.history] == ["peek red a1 b1"]
    assert (set(one.bots), spectator.bots) == ({0}, {})


def test_an_illegal_move_is_not_stored(seated):
    first, second = seated(reef.new_game(), "0", "1")
    with pytest.raises(IllegalMove):
        second.play(1, "pass")
    assert not first.stored.refresh()


def test_undo_is_kept_in_a_solo_game_and_refused_in_a_shared_one(connect, seated):
    seats = [Seat("Ada"), Seat("Bot", "random")]
    solo = Match.resume(connect().create(reef.new_game(), seats))
    (shared,) = seated(reef.new_game(), "0", seats=seats)
    for match in (solo, shared):
        match.play(0, "peek red a1 b1")
        match.undo()
    back = Match.resume(connect().open(solo.stored.secret))
    assert (back.game.moves_made, back.assisted) == (0, True)
    assert (shared.game.moves_made, shared.assisted) == (1, False)


def test_everyone_who_asks_for_a_rematch_meets_at_one_table(connect):
    links = connect().create(reef.new_game(), PAIR, shared=True).links()
    tables = [
        store.rematch(store.open(links[role]), reef.new_game(seed=seed))
        for seed, (role, store) in enumerate({"0": connect(), "1": connect()}.items())
    ]
    assert [table.game for table in tables] == [reef.new_game(seed=0)] * 2
    assert [table.held for table in tables] == [(0,), (1,)]
    assert not {table.secret for table in tables} & set(links.values())


MOVER = """
import sys, pathlib
from tentacles_nb.tables.store import Store
table = Store(pathlib.Path(sys.argv[1])).open(sys.argv[2])
while True:
    table.play(0, lambda game: game.play(0, "swap a1 b1"))
    print(table.game.moves_made, flush=True)
"""


def test_a_process_killed_in_mid_move_loses_no_acknowledged_move(connect, tmp_path):
    table = connect().create(reef.new_game(players=1), PAIR[:1])
    for moves in range(1, 6):
        line = [sys.executable, "-c", MOVER, tmp_path, table.secret]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as mover:
            told = [mover.stdout.readline() for _ in range(moves)]
            mover.kill()
            acknowledged = max(map(int, [*told, *mover.stdout]))
        assert connect().open(table.secret).game.moves_made - acknowledged in (0, 1)
