"""A run as pandas tables."""

import subprocess
import sys

import pandas as pd
import pytest

import tentacles_nb as tn
from support.consentacle_play import odd_options
from tentacles_nb.analysis import simulate
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.simulation import runs
from tentacles_nb.consentacle.fast.bot import Habits

RESTLESS = Habits(redraw_below=4, withdraw_for=-0.5, reveal_from=2)


@pytest.mark.parametrize(
    ("name", "bots", "options"),
    [
        ("reef", ["waiter", "greedy"], {}),
        ("reef", ["random"] * 3, {"cols": 3, "rows": 2, "patience": 1}),
        ("reef", ["random", "waiter"], {"finale": False}),
        ("reef", ["greedy"], {}),
        *[("consentacle", [RESTLESS] * 2, odd_options(seed)) for seed in range(4)],
        ("consentacle", [RESTLESS] * 2, {"mode": "eyes", "both_signal": True}),
    ],
)
def test_the_kernels_turns_are_those_of_the_readable_engine(name, bots, options):
    run, turns_of = simulate(name, bots, 25, **options), fast_of(name).turns_of
    rows = [{"game": n, **row} for n in range(len(run)) for row in turns_of(run.game(n))]
    pd.testing.assert_frame_equal(run.turns(), pd.DataFrame(rows))
    last = run.turns().groupby("game").last()
    assert (last.filter(like="score_").to_numpy() == run.scores).all()


def test_the_turns_of_a_game_that_can_be_followed_by_eye():
    script = iter(["peek red a1 b1", "call", "offer red a1", "done", "pass", "call", "call"])
    deal = ["1g"] * 6 + ["3r", "5y", "2b"]
    turns = simulate("reef", [lambda view: next(script)] * 2, 1, cols=2, rows=1, deal=deal).turns()
    assert turns[["turn", "player", "peeks", "offers", "called"]].to_numpy().tolist() == [
        [1, 0, 1, 0, True],
        [2, 1, 0, 1, False],
        [3, 0, 0, 0, True],
        [4, 1, 0, 0, True],
    ]
    assert (list(turns.pearls), list(turns.tentacles)) == ([0, 3, 0, 0], [4, 3, 4, 3])


def test_a_game_that_nobody_wanted_has_no_turns():
    assert simulate("consentacle", [lambda view: "no", "greedy"], 2).turns().empty


@pytest.mark.parametrize(("name", "own"), [("reef", "win_1"), ("consentacle", "early_1")])
def test_a_frame_has_a_row_for_each_game_and_room_for_sums(name, own):
    run = simulate(name, ["greedy", "random"], 300)
    frame = run.to_frame()
    assert (len(frame), frame.index.name, own in frame) == (300, "game", True)
    assert frame.total.mean() == pytest.approx(run.total().value)
    assert list(frame.score_1) == list(run.scores[:, 1])
    assert (frame[own] * 100).min() >= 0


def test_too_many_turns_are_refused(monkeypatch):
    monkeypatch.setattr(runs, "MOST_GAMES_BY_TURN", 5)
    with pytest.raises(tn.SetupError, match="more than 5 games"):
        simulate("reef", games=6).turns()


def test_pandas_loads_only_for_a_frame_and_numba_only_for_a_kernel():
    code = """
import sys, tentacles_nb as tn
tn.analysis.tournament("reef", [lambda view: "pass", "greedy"], 2).standings
assert "numba" not in sys.modules
tn.analysis.compare("reef", games=2).total()
assert "pandas" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
