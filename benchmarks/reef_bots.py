"""`search` against each other Reef Friends bot, seats alternated, and its slowest move.

An argument sets the games against each: `python benchmarks/reef_bots.py 100`.
"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import tentacles_nb as tn
from tentacles_nb.analysis import tournament
from tentacles_nb.reef.cards import Cards, house_cards

LARGE = Cards("Three house decks", house_cards().critters * 3)
TABLES = {
    "6 by 4, two players": {},
    "9 by 6, six players": {"players": 6, "cols": 9, "rows": 6},
    "12 by 12, two players": {"cols": 12, "rows": 12, "cards": LARGE},
}


def move_times(options):
    """The seconds for each of `search`'s first 120 moves against waiters."""
    game, times = tn.reef.new_game(seed=0, **options), []
    search, waiter = tn.bots.make("reef", "search", 0), tn.bots.make("reef", "waiter")
    while game.to_act and len(times) < 120:
        player, began = game.to_act[0], time.process_time()
        game = game.play(player, (waiter if player else search).choose(game.view(player)))
        if player == 0:
            times.append(time.process_time() - began)
    return times


def warm():
    tn.games.get("reef").fast.warm()


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10
    warm()
    with ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), warm) as pool:
        for table, times in zip(TABLES, pool.map(move_times, TABLES.values()), strict=True):
            mean = sum(times) / len(times)
            print(f"{table}: {mean:.3f} s a move, slowest {max(times):.2f} s (target 1 s)")
        for rival in [name for name in tn.bots.names("reef") if name != "search"]:
            wins = tournament("reef", ["search", rival], games, executor=pool).result("search")
            print(
                f"against {rival}: wins {wins.value:.0%} of {games} games, "
                f"95% interval {wins.low:.0%} to {wins.high:.0%} (target 65%)",
                flush=True,
            )
