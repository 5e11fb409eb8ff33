"""Consentacle's bots mode by mode, what each advanced card adds for `search`, and `hindsight`.

An argument sets the games for each `search` figure: `python benchmarks/consentacle_bots.py 100`.
"""

import sys
import time
from itertools import pairwise

import numpy as np

import tentacles_nb as tn
from tentacles_nb.analysis import hindsight, simulate
from tentacles_nb.analysis.estimates import mean, rate
from tentacles_nb.consentacle.cards import ROLES, house_cards

MODES = ("stare", "eyes", "gestures", "practice")
TARGETS = {"stare": " (target 13.5)", "practice": " (target 19.5)"}


def pair(bot, games, **options):
    return simulate("consentacle", [bot, bot], games, **options)


def added(run, baseline):
    return mean((run.scores - baseline.scores).sum(axis=1))


def modes(games):
    print(f"random: {pair('random', 20_000).total()}")
    runs = {mode: pair("search", games, mode=mode) for mode in MODES}
    for mode, run in runs.items():
        greedy, gap = pair("greedy", 20_000, mode=mode).total(), np.abs(run.leads(0)).mean()
        target = TARGETS.get(mode, "")
        print(f"{mode}: greedy {greedy}, search {run.total()}{target}, {gap:.1f} apart")
    for poorer, richer in pairwise(MODES):
        print(f"search, {richer} less {poorer}: {added(runs[richer], runs[poorer]):+.2f}")
    return runs["eyes"]


def advanced_cards(plain):
    """Each card alone, in eyes mode, against the same deals without it."""
    cards = house_cards()
    for name, extension in cards.extension.items():
        held = ([name], []) if ROLES[0] in extension.roles else ([], [name])
        run = pair("search", len(plain), mode="eyes", extensions=held)
        revealed = rate(run.facts["reveals"].any(axis=1)).value
        print(f"{name}: revealed in {revealed:.0%}, adds {added(run, plain):+.2f}", flush=True)
    for name, desire in cards.desire.items():
        wishes = [name if role == desire.role else None for role in ROLES]
        run = pair("search", len(plain), mode="eyes", desires=wishes)
        met = rate(run.facts["fulfilled"].any(axis=1)).value
        print(f"{name}: fulfilled in {met:.0%}, adds {added(run, plain):+.2f}", flush=True)


def slowest_move():
    bot, times = tn.bots.make("consentacle", "search", 0), []
    extensions = (["eyes", "hand", "tongue"], ["like-that-again", "tentacle", "maw"])
    for mode in MODES:
        game = tn.consentacle.new_game(mode, 0, extensions=extensions, desires=True)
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
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    tn.games.get("consentacle").fast.warm()
    slowest_move()
    advanced_cards(modes(count))
    best_lines(count // 2)
