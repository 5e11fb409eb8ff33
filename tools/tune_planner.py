"""Improve the weights of Consentacle's `planner` by self-play: `python tools/tune_planner.py 100`.

Each generation tries mirrored changes on the same deals, and moves toward the better ones. It plays
every mode, with the house cards and with sets changed at random, so that the bot suits those too.
"""

import sys
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from tentacles_nb import consentacle
from tentacles_nb.analysis import simulate
from tentacles_nb.consentacle.bots import sight
from tentacles_nb.consentacle.fast.packing import pack_rules
from tentacles_nb.consentacle.game import MODES

FILE = Path(sight.__file__).with_name("planner.toml")
HOUSE = consentacle.house_cards()
PAIRS, GAMES, SETS = 12, 120, 7


@cache
def varied(seed):
    rng, cards = Random(seed), HOUSE
    for card in rng.sample(HOUSE.actions, 5):
        amounts = {
            step: max(1, n + rng.choice([-1, 1, 2])) for step, n in card.effect.steps().items()
        }
        count = max(1, card.counts[0] + rng.choice([-1, 0, 1]))
        cards = cards.changed(card.name, count=count, **amounts)
    return cards


def score(weights, cards, mode, games, seed):
    pack_rules(cards)["plans"] = sight.by_turns_left(weights.tolist())
    run = simulate("consentacle", ["planner"] * 2, games, seed, threads=1, cards=cards, mode=mode)
    return run.total()


def fitness(weights, seed):
    sets = [(varied((seed + n) % SETS), mode) for n, mode in enumerate(MODES)]
    return sum(score(weights, *each, GAMES, seed) for each in [*sets, *[(HOUSE, m) for m in MODES]])


def main(generations):
    rng, weights = np.random.default_rng(0), np.array(list(sight.WEIGHTS.values()))
    scale = 0.012 + 0.12 * np.abs(weights).mean(axis=1, keepdims=True)
    for generation in range(generations):
        changes, seed = scale * rng.normal(size=(PAIRS, *weights.shape)), 1000 + generation
        gains = np.array([fitness(weights + c, seed) - fitness(weights - c, seed) for c in changes])
        pace = 1.2 - generation / generations
        weights += pace * np.tensordot(gains / gains.std(), changes, 1) / PAIRS
        if generation % 10 == 9:
            print(*(score(weights, HOUSE, mode, 3000, 0) for mode in MODES), sep="   ", flush=True)
    rows = zip(sight.WEIGHTS, weights.round(3).tolist(), strict=True)
    heading = FILE.read_text().partition("\n")[0]
    FILE.write_text("\n".join([heading, *(f"{name} = {row}" for name, row in rows), ""]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
