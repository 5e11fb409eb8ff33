"""Random play in both games: beside OpenSpiel on one core, on two cores, and ten million games."""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import pyspiel

from tentacles_nb import games
from tentacles_nb.analysis import simulate

ROUNDS = 5


def open_spiel_speed(count=3000):
    """Decisions a second. Chance's moves take time but don't count, as with our shuffles."""
    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(p, p) for p in range(game.num_players())]
    states = [game.new_initial_state() for _ in range(count)]
    began = time.process_time()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.process_time() - began
    return sum(move.player >= 0 for state in states for move in state.full_history()) / seconds


def timed(name, count, threads=None, clock=time.perf_counter):
    """The seconds that a run takes, and its moves."""
    began = clock()
    run = simulate(name, ["random", "random"], count, threads=threads, progress=False)
    return clock() - began, int(run.moves.sum())


def large_runs(name):
    """In a process of its own, so that the peak memory is this run's."""
    timed(name, 1)
    million, ten_million = timed(name, 10**6)[0], timed(name, 10**7)[0]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return million, ten_million, peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(name):
    timed(name, 1)
    theirs, ours, gains = [], [], []
    for _ in range(ROUNDS):
        theirs.append(open_spiel_speed())
        seconds, moves = timed(name, 50_000, 1, time.process_time)
        ours.append(moves / seconds)
        gains.append(timed(name, 10**6, 1)[0] / timed(name, 10**6, 2)[0])
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    print(games.get(name).title)
    print(f"  one core: {median(ours) / 1e6:.1f}M decisions/s, {ratio:.1f}x (target 10x)", end=" ")
    print(f"OpenSpiel's crazy_eights at {median(theirs) / 1e6:.2f}M")
    print(f"  two cores: {median(gains):.2f}x (target 1.7x)", flush=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        million, ten_million, megabytes = pool.submit(large_runs, name).result()
    print(f"  ten million games: {ten_million:.1f} s,", end=" ")
    print(f"{ten_million / million:.1f}x a million (target 10x), {megabytes:.0f} MB (target 1024)")


if __name__ == "__main__":
    for name in sys.argv[1:] or games.NAMES:
        measure(name)
