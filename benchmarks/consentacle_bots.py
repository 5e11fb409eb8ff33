"""Consentacle's ladder mode by mode, what each extension adds in both sets, and `hindsight`.

An argument sets the deals for the ladder: `python benchmarks/consentacle_bots.py 150`.
"""

import sys
import time
from itertools import pairwise

import numpy as np

import tentacles_nb as tn
from tentacles_nb.analysis import hindsight, mean, rate, simulate
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.consentacle.cards import ROLES, house_cards, tuned_cards
from tentacles_nb.consentacle.fast.bot import Search

MODES = ("stare", "eyes", "gestures", "practice")
QUICK = Search(budget=30)


def pair(bot, deals, **options):
    return simulate("consentacle", [bot, bot], deals, threads=1, progress=False, **options)


def added(run, baseline):
    return mean(run.totals() - baseline.totals()[: len(run)])


def ladder(deals):
    print(f"random: {pair('random', 20_000).total()}")
    for mode in MODES:
        runs = {
            bot: pair(bot, deals if bot == "search" else 20_000, mode=mode)
            for bot in tn.bots.ladder("consentacle")
        }
        totals = (f"{bot} {run.total()}" for bot, run in runs.items())
        steps = (f"{added(higher, lower):+.2f}" for lower, higher in pairwise(runs.values()))
        print(mode, *totals, *steps, sep=" | ", flush=True)


def extensions(deals):
    """Each alone, in eyes mode, against the same deals without it."""
    plain = pair(QUICK, deals, mode="eyes")
    for name, extension in house_cards().extension.items():
        held = ([name], []) if ROLES[0] in extension.roles else ([], [name])
        for cards in (house_cards(), tuned_cards()):
            run = pair(QUICK, deals, mode="eyes", cards=cards, extensions=held)
            revealed = run.facts["reveals"].any(axis=1).mean()
            gain = added(run, plain)
            print(f"{name}, {cards.name}: revealed in {revealed:.0%}, adds {gain:+.2f}", flush=True)


def slowest_move():
    bot, times = tn.bots.make("consentacle", "search", 0), []
    held = (["eyes", "hand", "tongue"], ["like-that-again", "tentacle", "maw"])
    for mode in MODES:
        game = tn.consentacle.new_game(mode, 0, extensions=held, desires=True)
        while game.to_act:
            player, began = game.to_act[0], time.process_time()
            game = game.play(player, bot.choose(game.view(player)))
            times.append(time.process_time() - began)
    print(f"search's slowest move: {max(times):.3f} s (target 1 s)")


def best_lines(deals):
    run, began = pair("greedy", deals), time.process_time()
    scores = np.array([hindsight(run.game(deal)).score for deal in range(deals)])
    seconds = (time.process_time() - began) / deals
    print(f"hindsight, {deals} deals: {mean(scores)} in {seconds:.2f} s each (target 22 in 2 s)")
    print(f"  24 or more on {rate(scores >= 24):.0%}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 150
    fast_of("consentacle").warm()
    slowest_move()
    ladder(count)
    extensions(6 * count)
    best_lines(count // 2)
