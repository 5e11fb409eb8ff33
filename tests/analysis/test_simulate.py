"""What `simulate` and `tournament` promise for every game."""

import io
import pickle
import random
import subprocess
import sys
import threading

import numpy as np
import pytest

import tentacles_nb as tn
from tentacles_nb import games
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.analysis.estimates import mean
from tentacles_nb.analysis.simulation import batches, readable
from tentacles_nb.core import progress

every_game = pytest.mark.parametrize("name", games.NAMES)


@every_game
def test_results_depend_on_the_seed_and_not_on_threads_or_length(name):
    bots = ["greedy", "random"]
    run = simulate(name, bots, 600, seed=3, threads=1)
    assert (run.scores.shape, run.moves.shape) == ((600, 2), (600,))
    longer = simulate(name, bots, 900, seed=3, threads=5)
    assert np.array_equal(run.scores, longer.scores[:600])
    assert np.array_equal(run.moves, longer.moves[:600])
    assert not np.array_equal(run.scores, simulate(name, bots, 600, seed=4).scores)


@every_game
@pytest.mark.parametrize("seed", [None, -1, 2**63, 2**200])
def test_any_seed_can_be_run_again(name, seed):
    run = simulate(name, games=20, seed=seed)
    assert np.array_equal(run.moves, simulate(name, games=20, seed=run.seed).moves)


@every_game
def test_a_run_survives_pickling_and_gives_its_games(name):
    run = pickle.loads(pickle.dumps(simulate(name, games=20)))
    assert run.game(-1) == run.game(19)
    assert run.game(np.int64(17)).scores == tuple(run.scores[17])
    assert games.get(name).title in repr(run)
    with pytest.raises(tn.SetupError, match="from -20 to 19"):
        run.game(20)


@every_game
def test_a_game_may_be_named_by_its_title(name):
    title, bots = games.get(name).title, ["greedy", "random"]
    assert simulate(title, bots, 2).name == tournament(title.upper(), bots, 2).name == name
    assert simulate(title, [seeded, "random"], 1).game(0) == simulate(
        name, [seeded, "random"], 1
    ).game(0)
    assert tn.adapters.pettingzoo.env(title).metadata["name"] == f"tentacles_{name}_v0"


def unrepeatable(view):
    return str(random.SystemRandom().choice(view.legal_moves()))


def seeded(view, rng):
    return rng.choice(view.legal_moves())


class Seeded:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return seeded(view, self.rng)


class Counting:
    def __init__(self):
        self.threads = []

    def choose(self, view):
        self.threads.append(threading.current_thread())
        # The finale's swaps and trades are free, so they would go on for ever.
        return next(move for move in view.legal_moves() if move.kind not in ("swap", "trade"))


@every_game
@pytest.mark.parametrize("bot", [unrepeatable, Seeded, Counting, Counting()])
def test_a_users_bot_plays_and_its_games_can_be_seen(name, bot):
    run = simulate(name, [bot, "grabber" if name == "reef" else "random"], 3)
    for index in range(3):
        game = run.game(index)
        assert game.is_over
        assert (game.scores, game.moves_made) == (tuple(run.scores[index]), run.moves[index])


def test_a_users_bot_stays_on_the_callers_thread():
    bot = Counting()
    simulate("reef", [bot, "grabber"], 6, threads=4)
    assert set(bot.threads) == {threading.current_thread()}


def test_a_bot_that_asks_for_an_rng_is_repeatable():
    first, second = (simulate("reef", [seeded, Seeded], 3, cols=2, rows=2) for _ in range(2))
    assert first.game(2) == second.game(2) != second.game(1)


def test_search_can_be_named():
    run = simulate("reef", ["search", "grabber"], 2, cols=2, rows=2)
    assert run.game(1).scores == tuple(run.scores[1])


def test_a_bots_mistake_says_whose_it_was():
    with pytest.raises(tn.IllegalMove, match="No offer is open") as caught:
        simulate("reef", [lambda view: "pass", lambda view: "done"], 2)
    assert "<lambda>, in seat 1, at move 1 of game 0" in caught.value.__notes__[0]


def test_bots_that_never_finish_are_stopped(monkeypatch):
    monkeypatch.setattr(readable, "MOST_MOVES", 500)
    with pytest.raises(tn.SetupError, match="haven't ended game 0 in 500 moves"):
        simulate("reef", [lambda view: "pass"] * 2, 1, patience=None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "chess"}, "no game called 'chess'"),
        ({"bots": "greedy"}, "bots must be a list"),
        ({"bots": ["greedy", "clever"]}, "no bot called 'clever'"),
        ({"bots": ["greedy", 3]}, "3 is not a bot"),
        ({"bots": ["greedy", dict]}, "is not a bot"),
        ({"bots": ["greedy"] * 7}, "players must be"),
        ({"players": 3}, "needs 3 bots, not 2"),
        ({"game": "consentacle", "bots": ["greedy"]}, "needs 2 bots, not 1"),
        ({"games": 0}, "number of games"),
        ({"games": 10**9}, "more than 100,000,000 games"),
        ({"both_signal": True}, "no option 'both_signal'"),
        ({"seed": 0.5}, "seed"),
        ({"threads": 0}, "threads"),
        ({"executor": 4}, "concurrent.futures.Executor"),
        ({"columns": 8}, "no option 'columns'. It has players, cols"),
        ({"cols": 26}, "can't fill this reef"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(tn.SetupError, match=cause):
        simulate(**{"game": "reef", **arguments})


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_long_run_shows_its_progress_and_clears_it(monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    simulate("reef", games=1)
    quiet = terminal.getvalue()
    simulate("reef", games=5000, progress=False)
    assert terminal.getvalue() == quiet
    simulate("reef", games=5000)
    assert "[--------------------] 1 of 5,000 games" in terminal.getvalue()
    assert terminal.getvalue().endswith(" \r")


@pytest.mark.parametrize(
    "run",
    [
        'simulate("reef", ["waiter"] * 2, 10**8, threads=2)',
        'simulate("consentacle", [Search(budget=10**6)] * 2, 5, threads=1)',
    ],
)
def test_ctrl_c_stops_a_run_of_many_hours_and_its_threads(run):
    code = f"""
import signal, threading, time
from tentacles_nb.analysis import simulate
from tentacles_nb.consentacle.fast.bot import Search

def interrupt():
    while threading.active_count() < 3:
        time.sleep(0.05)
    time.sleep(0.2)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt).start()
{run}
"""
    # Python waits for its threads before it ends, so a kernel that played on would time out.
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=90)
    assert ended.stderr.endswith("KeyboardInterrupt\n")


def test_threads_keep_within_the_processor_quota(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    used, play = set(), batches.play_batch

    def spy(*arguments):
        used.add(threading.current_thread())
        return play(*arguments)

    monkeypatch.setattr(batches, "play_batch", spy)
    simulate("reef", games=20_000)
    assert len(used) == 1


def test_wins_are_shared_in_a_tie_and_nobody_wins_a_cooperative_game():
    run = simulate("reef", ["random"] * 3, 300)
    assert np.allclose(sum(run.wins(player) for player in range(3)), 1)
    assert np.array_equal(run.wins(0) == 1, run.leads(0) > 0)
    assert np.array_equal(run.wins(0) == 0, run.leads(0) < 0)
    with pytest.raises(tn.SetupError, match="Nobody wins"):
        simulate("consentacle", games=5).win_rate(0)


def test_intervals_hold_the_truth_about_19_times_in_20():
    scores = simulate("reef", games=40_000).scores[:, 0]
    truth = scores.mean()
    held = [low <= truth <= high for _, low, high in map(mean, scores.reshape(400, 100))]
    assert 0.92 < np.mean(held) < 0.98


def test_a_tournament_alternates_seats_and_ranks_the_bots():
    result = tournament("reef", ["random", "waiter", "greedy", "grabber"], 101)
    assert list(result.standings) == ["waiter", "greedy", "grabber", "random"]
    assert [len(result.runs[p]) for p in (("waiter", "greedy"), ("greedy", "waiter"))] == [51, 50]
    assert result.runs["greedy", "waiter"].bots == ("greedy", "waiter")
    ours, theirs = result.result("waiter", "greedy"), result.result("greedy", "waiter")
    assert ours.low > 0.5
    assert ours.value + theirs.value == pytest.approx(1)


def test_a_cooperative_tournament_scores_pairs():
    result = tournament("consentacle", {"a": "greedy", "b": "greedy", "c": "random"}, 200)
    assert result.result("a", "b").low > result.result("a", "c").high
    assert "wins" not in repr(result)


@pytest.mark.parametrize(
    ("bots", "cause"), [(["greedy"], "two bots or more"), (["greedy"] * 2, "same name")]
)
def test_a_tournament_needs_different_bots(bots, cause):
    with pytest.raises(tn.SetupError, match=cause):
        tournament("reef", bots)
