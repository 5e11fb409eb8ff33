"""Whether Reef Friends' variants do what they promise, with 95% intervals. Each part uses one core.

`python benchmarks/reef_variants.py PART [GAMES]`, where PART is:

lengths  each variant's turns, moves and seats, beside the printed rules
waiters  tunes bots that never open, from several starts, and plays `strong` against each
openers  tunes bots that do open, each to beat the last, and plays each against itself
clock    both of those for the best design that we found with no oyster
search   `search` against `strong` under each variant for two
"""

import sys

import numpy as np
from reef_bots import KEENNESS, QUIETLY, SEED, WANTS, changes, duel, leads_of, share, tuned

from tentacles_nb.analysis import simulate
from tentacles_nb.reef import VARIANTS
from tentacles_nb.reef.bots import Style, Tactics
from tentacles_nb.reef.variants import DESCRIBED

BRISK, CLOCK = VARIANTS["brisk"], {"patience": 4, "opening_bonus": 6}
WITH_OYSTER = ("dawdles", "ripens", "pries", "risks", "per_tentacle", *KEENNESS)
WITH_CLOCK = (*WANTS, "grabs", *KEENNESS)
WAITERS = {
    "as strong": Tactics(draws=True),
    "hasty afterwards": Tactics(draws=True, ripens=8, hides=80, hand=8),
    "patient afterwards": Tactics(draws=True, ripens=20, pries=18),
    "for the finale": Tactics(draws=True, ripens=50, pries=12, hides=70, builds=0),
    "at the last moment": Tactics(draws=True, ripens=4, choosy=25),
}
LEVELS = {"child": Style(enough=6, memory=4), "greedy": "greedy", "strong": "strong"}


def describe(label, bots, games, **rules):
    run = simulate("reef", bots, games, SEED, **QUIETLY, **rules)
    turns = run.turns(progress=False).groupby("game").size()
    seats = ", ".join(share(run.wins(seat)) for seat in range(len(bots)))
    print(f"{label}: median {turns.median():.0f} turns and {np.median(run.moves):.0f} moves")
    print(f"  nine in ten within {turns.quantile(0.9):.0f} turns; seats win {seats}", flush=True)


def lengths(games=4000):
    tables = [("printed", players) for players in (2, 4, 5, 6)]
    tables += [(name, n) for name in VARIANTS if name != "printed" for n in DESCRIBED[name].players]
    for name, players in tables:
        for level, bot in LEVELS.items():
            label = f"{name}, {players} {level} bots"
            describe(label, [bot] * players, 2 * games // players, **VARIANTS[name])


def waiters(games=240):
    found = []
    for seed, (label, start) in enumerate(WAITERS.items()):
        found.append(tuned(start, "strong", WITH_OYSTER, seed, games, generations=16, **BRISK))
        confirm(f"tuned from {label!r}", found[-1])
    best = max(found, key=lambda bot: np.sign(leads_of(bot, "strong", 4000, 1, **BRISK)).mean())
    finer = tuned(best, "strong", WITH_OYSTER, len(WAITERS), 4 * games, step=0.2, **BRISK)
    confirm("the best, tuned again with care", finer)


def confirm(label, waiter):
    duel(f"strong against a waiter, {label}", "strong", waiter, 4000, **BRISK)
    print(f"  {changes(waiter)}")


def openers(games=240, fields=WITH_OYSTER, rules=BRISK):
    bot = Tactics()
    for seed in range(4):
        bot, last = tuned(bot, bot, fields, seed, games, **rules), bot
        duel(f"{changes(bot)} against the last", bot, last, 4000, **rules)
        describe("  against itself", [bot, bot], 2000, **rules)


def clock(games=240):
    describe("strong against itself", ["strong"] * 2, 4000, **CLOCK)
    waiter = tuned(Tactics(draws=True, choosy=25), "strong", WITH_CLOCK, games=games, **CLOCK)
    duel("strong against a tuned waiter", "strong", waiter, 4000, **CLOCK)
    openers(games, WITH_CLOCK, CLOCK)


def search(games=48):
    for name, variant in DESCRIBED.items():
        if variant.players == range(2, 3):
            duel(f"search against strong, {name}", "search", "strong", games, **variant.options)


PARTS = {part.__name__: part for part in (lengths, waiters, openers, clock, search)}

if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in PARTS:
        sys.exit(__doc__)
    PARTS[sys.argv[1]](*map(int, sys.argv[2:]))
