"""Whether Consentacle's hints are honest, steady and quick.

`python benchmarks/consentacle_advice.py 40` plays 40 games for each pair, and writes a plot of the
forecasts less the results to the path of a second argument.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from tentacles_nb.analysis import mean, plots, simulate
from tentacles_nb.consentacle.fast.advice import rank_moves
from tentacles_nb.core.protocol import rewind

TURNS = (1, 4, 7, 10, 13, 15)


def openings(game):
    """Kit's view at the start of each of the TURNS."""
    views = {}
    for moves in range(game.moves_made):
        view = rewind(game, moves).view(0)
        if view.public.phase == "play" and view.public.turn in TURNS:
            views.setdefault(view.public.turn, view)
    return views


def honesty(bot, games):
    misses = defaultdict(list)
    for mode in ("eyes", "practice"):
        run = simulate("consentacle", [bot] * 2, games // 2, seed=len(mode), mode=mode)
        for index, result in enumerate(run.totals()):
            for turn, view in openings(run.game(index)).items():
                misses[turn].append(rank_moves(view, budget=1000)[0].value - result)
    return {turn: mean(found) for turn, found in misses.items()}


def steadiness(games):
    times, gaps = [], []
    for mode in ("stare", "eyes", "practice"):
        run = simulate("consentacle", ["planner"] * 2, games // 8, mode=mode)
        for view in (v for index in range(len(run)) for v in openings(run.game(index)).values()):
            began = time.process_time()
            first, second = (rank_moves(view, seed=seed) for seed in (0, 1))
            times.append((time.process_time() - began) / 2)
            rival = next(advice for advice in first if advice.move == second[0].move)
            if rival is not first[0]:
                gaps.append(first[0].value - rival.value)
    print(f"A hint takes {np.median(times):.2f} s (median), and {max(times):.2f} s at most.")
    print(f"In {len(times)} positions, another seed has another best move in {len(gaps)}.")
    print(f"The first seed had put that move {max(gaps, default=0):.2f} behind at most.")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    rank_moves(openings(simulate("consentacle", games=1).game(0))[1])
    steadiness(count)
    misses = {bot: honesty(bot, count) for bot in ("planner", "search")}
    plot = plots.lines(misses, "The forecast less the result", "turn", spec="+.1f", level=0)
    print(plot)
    if sys.argv[2:]:
        Path(sys.argv[2]).write_bytes(plot.png())
