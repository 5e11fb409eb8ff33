"""Runs on other processes equal a local run, whatever happens to the workers."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import psutil
import pytest

import tentacles_nb as tn
from tentacles_nb import games
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.analysis.simulation import simulating

BOTS = ["greedy", "random"]


def assert_same(run, other):
    assert np.array_equal(run.scores, other.scores)
    assert np.array_equal(run.moves, other.moves)
    assert run.facts.keys() == other.facts.keys()
    assert all(np.array_equal(run.facts[name], other.facts[name]) for name in run.facts)
    assert run.game(-1) == other.game(-1)


def process_pool():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def kill_midway(monkeypatch):
    """Kill a worker, given its process id, as the first results come back."""

    def arm(pid):
        victims = [pid]

        @contextmanager
        def progress_bar(games, wanted):
            yield lambda done: victims and psutil.Process(victims.pop()).kill()

        monkeypatch.setattr(simulating, "progress_bar", progress_bar)
        return victims

    return arm


def test_a_bot_object_with_its_own_luck_plays_the_same_games_elsewhere():
    bots = [tn.bots.make("reef", "random", seed=0), "greedy"]
    with process_pool() as pool:
        assert_same(simulate("reef", bots, 4, executor=pool), simulate("reef", bots, 4))


def check_everything(executor):
    for name in games.NAMES:
        assert_same(simulate(name, BOTS, 30, executor=executor), simulate(name, BOTS, 30))
    here, there = (tournament("reef", [*BOTS, "waiter"], 8, executor=e) for e in (None, executor))
    assert there.standings == here.standings


@pytest.mark.filterwarnings("error:The executor failed")
def test_a_process_pool_and_then_one_that_breaks(kill_midway):
    local = simulate("reef", ["waiter"] * 2, 2000)
    with process_pool() as pool:
        check_everything(pool)
        victims = kill_midway(pool.submit(os.getpid).result())
        with pytest.warns(RuntimeWarning, match="BrokenProcessPool"):
            assert_same(simulate("reef", ["waiter"] * 2, 2000, executor=pool), local)
        assert not victims
        with pytest.warns(RuntimeWarning, match="failed on 30 games"):
            assert_same(simulate("reef", BOTS, 30, executor=pool), simulate("reef", BOTS, 30))


@pytest.mark.filterwarnings("error:The executor failed")
def test_dask_with_a_users_bot_too(dask):
    check_everything(dask.get_executor())
    bots = [lambda view, rng: rng.choice(view.legal_moves()), "grabber"]
    assert_same(simulate("reef", bots, 6, executor=dask.get_executor()), simulate("reef", bots, 6))


@pytest.mark.filterwarnings("error:The executor failed")
def test_dask_carries_on_when_a_worker_is_killed(dask, kill_midway):
    local = simulate("reef", ["waiter"] * 2, 2000)
    victims = kill_midway(min(dask.run(os.getpid).values()))
    assert_same(simulate("reef", ["waiter"] * 2, 2000, executor=dask.get_executor()), local)
    assert not victims


def test_a_bots_own_error_is_not_taken_for_the_executors():
    with ThreadPoolExecutor(2) as pool, pytest.raises(tn.IllegalMove):
        simulate("reef", [lambda view: "done", "greedy"], 4, executor=pool)
