"""Whether the values behind Reef Friends' hints come true. It draws docs/forecasts.png.

`python benchmarks/reef_forecasts.py [GAMES]` takes one change of turn from each game of `strong`
bots. `python benchmarks/reef_forecasts.py weights` fits those of reef/fast/prospects.py again.
"""

import random
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from reef_bots import QUIETLY, SEED, seconds, share, views_of, warm

from tentacles_nb.analysis import simulate
from tentacles_nb.analysis.estimates import mean
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.fast.advice import rank_moves

PICTURE = Path(__file__).parents[1] / "docs" / "forecasts.png"
GROUPS = 6


def forecasts(games=300):
    run, rng = simulate("reef", ["strong"] * 2, games, SEED, **QUIETLY), random.Random(SEED)
    values, results, sums, turns = [], [], [], []
    for index in range(games):
        game = run.game(index)
        before, view = rng.choice(
            [(a, b) for a, b in pairwise(views_of(game)) if a.player != b.player]
        )
        mine, theirs = (
            rank_moves(v, include=[game.history[v.moves_made][1]], only=True, budget=200)[0].value
            for v in (view, before)
        )
        values.append(mine)
        sums.append(mine + theirs)
        results.append(run.leads(view.player)[index])
        turns.append(view)
    (slope, _), covariance = np.polyfit(values, results, 1, cov=True)
    print(f"forecast less result: {mean(np.subtract(values, results)):.1f}")
    print(f"result for each pearl forecast: {slope:.2f} ± {2 * covariance[0, 0] ** 0.5:.2f}")
    print(f"the two players' forecasts add up to {mean(sums):.1f}")
    draw(np.array(values), np.array(results))
    hints(turns[: games // 5])


def hints(views):
    times = [seconds(rank_moves, view) for view in views]
    print(f"a hint takes {np.mean(times):.2f} s, and at most {max(times):.2f} s (target 0.3 s)")
    same, level = [], []
    for view in views:
        best, again = rank_moves(view)[0], rank_moves(view, seed=1)
        old = next(advice for advice in again if advice.move == best.move)
        same.append(old is again[0])
        level.append(again[0].value - old.value <= 2 * old.error)
    print(f"with another seed, the best move is the same in {share(same)} of {len(views)} hints,")
    print(f"and within two standard errors of the new best in {share(level)}")


def draw(values, results):
    figure = Figure((5, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.scatter(values, results, s=8, color="silver", label="One game")
    groups = np.array_split(np.argsort(values), GROUPS)
    middles, ends = [values[g].mean() for g in groups], [mean(results[g]) for g in groups]
    errors = [end.high - end.value for end in ends]
    label = f"Mean of {len(groups[0])}, with 95% range"
    axes.errorbar(middles, [end.value for end in ends], errors, fmt="o", ms=4, label=label)
    axes.axline((0, 0), slope=1, color="black", linewidth=0.8, label="A true forecast")
    axes.set(xlabel="Forecast lead, in pearls", ylabel="Final lead")
    axes.legend(fontsize="small", frameon=False)
    figure.savefig(PICTURE, dpi=100)


def features(game, player):
    state, view = game._state, game.view(player)
    held, theirs = (set(view.public.tentacles[p]) for p in (player, 1 - player))
    reef = [(critter.pearls, set(critter.colours)) for critter in state.reef if critter]
    hand = [c.pearls for c in view.hand if held & set(c.colours) and not c.wild]
    riches = [sum(p for p, likes in reef if colour in likes & held) for colour in COLOURS]
    return {
        "pearls": game.scores[player],
        **{f"TENTACLES[{count}]": len(held) == count for count in (2, 3, 4)},
        "UNKNOWN": len(reef) - len(view.known),
        "IN_HAND": sum(hand) * (len(held) > 1),
        "BEST_COLOUR": max(riches) * (len(held) - 1),
        "DRIFTING": sum(c.pearls * len(held & set(c.colours)) for c in state.drifters),
        "THEIRS_ALONE": sum(p for p, likes in reef if likes & held and not likes & theirs),
    }


def turns_after_offers(finished):
    games = [finished.setup.start()]
    for player, move in finished.history:
        games.append(games[-1].play(player, move))
    for before, game in pairwise(games):
        public = game.view(None).public
        if game.to_act not in ((), before.to_act) and not public.quiet and not public.finale:
            yield game


def weights(games=2000):
    run, rows, leads = simulate("reef", ["strong"] * 2, games, **QUIETLY), [], []
    for index, lead in enumerate(run.leads(0)):
        for game in turns_after_offers(run.game(index)):
            first, second = features(game, 0), features(game, 1)
            rows.append([int(first[name]) - int(second[name]) for name in first])
            leads.append(lead)
    fitted = np.linalg.lstsq(np.array(rows, float), np.array(leads, float))[0]
    for name, weight in zip(first, fitted / fitted[0], strict=True):
        print(f"{name} = {weight:.2f}")


if __name__ == "__main__":
    warm()
    if sys.argv[1:] == ["weights"]:
        weights()
    else:
        forecasts(*map(int, sys.argv[1:]))
