"""How well Reef Friends' bots play, with 95% intervals. Each part uses one core.

`python benchmarks/reef_bots.py PART [GAMES]`, where PART is:

ladder   each rung against the one below, short of `search`, and its speed
habits   `strong` with one habit changed, against `strong`
tuning   an evolution strategy seeks the `Tactics` that does best against `strong`
search   `search` against `strong`, and against the bots that try to exploit it
speed    the time for a move of `search`, at tables of three sizes
"""

import sys
import time
from itertools import pairwise

import numpy as np
import reef_blind_rivals
import reef_rivals

import tentacles_nb as tn
from tentacles_nb.analysis import simulate
from tentacles_nb.analysis.estimates import mean, rate
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.cards import Cards, house_cards
from tentacles_nb.reef.fast.simulation import ENGINE

QUIETLY = {"threads": 1, "progress": False}
SEED = 2024  # No bot was tuned on these deals.
HABITS = {
    "never peeks": Tactics(peeks=0),
    "never hoards": Tactics(hoards=0),
    "never hides": Tactics(hides=0),
    "never spoils": Tactics(spoils=0),
    "never builds between offers": Tactics(builds=0),
    "wants 6 pearls fewer": Tactics(enough=13, opening=14),
    "wants 6 pearls more": Tactics(enough=25, opening=26),
    "plans 25 times as hard": Tactics(steps=1000),
    "never opens": Tactics(draws=True),
}
WANTS = ("enough", "per_tentacle", "opening", "closing", "cushion", "waits")
KEENNESS = ("choosy", "hand", "snatches", "peeks", "hoards", "hides", "builds", "spoils")
LARGE = Cards("Three house decks", house_cards().critters * 3)
TABLES = {
    "6 by 4, two players": {},
    "9 by 6, six players": {"players": 6, "cols": 9, "rows": 6},
    "12 by 12, two players": {"cols": 12, "rows": 12, "cards": LARGE},
    "12 by 12, six players": {"players": 6, "cols": 12, "rows": 12, "cards": LARGE},
}


def share(outcomes):
    value, low, high = rate(outcomes)
    return f"{value:.0%} ({low:.0%} to {high:.0%})"


def leads_of(bot, other, games, seed, **rules):
    """Half of the games in each seat."""
    first = simulate("reef", [bot, other], games // 2, seed, **QUIETLY, **rules)
    second = simulate("reef", [other, bot], games // 2, seed + 1, **QUIETLY, **rules)
    return np.concatenate([first.leads(0), second.leads(1)])


def duel(label, bot, other, games, **rules):
    """A shared win counts half."""
    leads = leads_of(bot, other, games, SEED, **rules)
    wins = share((np.sign(leads) + 1) / 2)
    print(f"{label}: wins {wins} of {games} games, by {mean(leads):.1f} pearls", flush=True)


def views_of(finished):
    game = finished.setup.start()
    for player, move in finished.history:
        yield game.view(player)
        game = game.play(player, move)


def seconds(function, *arguments, **options):
    began = time.process_time()
    function(*arguments, **options)
    return time.process_time() - began


def ladder(games=4000):
    for weaker, name in pairwise(("random", *tn.bots.ladder("reef")[:-1])):
        duel(f"{name} against {weaker}", name, weaker, games)
        pace = games / seconds(simulate, "reef", [name] * 2, games, **QUIETLY)
        views = views_of(simulate("reef", [name] * 2, 1, **QUIETLY).game(0))
        plain = np.mean([seconds(tn.bots.make("reef", name).choose, view) for view in views])
        print(f"  {pace:,.0f} games a second compiled; {1000 * plain:.1f} ms a move in Python")


def habits(games=4000):
    for label, bot in HABITS.items():
        duel(label, bot, "strong", games)


def tuned(start, rival, fields, seed=0, games=200, generations=12, step=0.35, **rules):
    """Try bots all round a centre, on the same deals, and move toward the best third."""
    rng = np.random.default_rng(seed)
    centre = np.log([getattr(start, name) + 4 for name in fields])  # Steps are by a factor.

    def bot(logs):
        numbers = [max(round(np.exp(x)) - 4, 0) for x in logs]
        return start._replace(**dict(zip(fields, numbers, strict=True)))

    for generation in range(generations):
        steps = rng.standard_normal((12, len(fields))) * step * 0.95**generation
        tried, deals = centre + np.concatenate([steps, -steps]), 100 * seed + 2 * generation
        leads = np.array([leads_of(bot(each), rival, games, deals, **rules) for each in tried])
        scores = np.tanh(leads / 5).mean(axis=1)  # Mostly wins, but smooth: it needs fewer games.
        best = tried[np.argsort(scores)[-len(tried) // 3 :]]
        centre = np.average(best, axis=0, weights=range(1, len(best) + 1))
    return bot(centre)


def changes(bot):
    return {k: value for k, value in bot._asdict().items() if value != bot._field_defaults[k]}


def tuning(games=400):
    bot = tuned(Tactics(), "strong", WANTS + KEENNESS, games=games, step=0.15)
    duel(changes(bot), bot, "strong", 4000)


def search(games=16):
    duel("against strong", "search", "strong", 2 * games)
    duel("against a strong that never opens", "search", Tactics(draws=True), games)
    for name, bot in (reef_rivals.RIVALS | reef_blind_rivals.RIVALS).items():
        duel(f"against {name}", "search", bot, games)


def speed(positions=25):
    """In positions from all through a game of `strong` bots."""
    bot = tn.bots.make("reef", "search", 0)
    for label, options in TABLES.items():
        seats = ["strong"] * options.get("players", 2)
        views = list(views_of(simulate("reef", seats, 1, **QUIETLY, **options).game(0)))
        times = [seconds(bot.choose, view) for view in views[:: len(views) // positions]]
        print(f"{label}: {np.mean(times):.2f} s a move, slowest {max(times):.2f} s (target 1 s)")


PARTS = {part.__name__: part for part in (ladder, habits, tuning, search, speed)}

if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in PARTS:
        sys.exit(__doc__)
    ENGINE.warm()
    PARTS[sys.argv[1]](*map(int, sys.argv[2:]))
