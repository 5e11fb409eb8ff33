"""Our `search` bots against OpenSpiel's Python ISMCTS, at equal processor time a move.

The budget of `search` is adjusted until a move takes about `--seconds`. ISMCTS's number of
simulations is adjusted after every move, so that its mean time follows. Both times are printed.
"""

import argparse
from time import process_time

import numpy as np
import pyspiel

import tentacles_nb as tn
from tentacles_nb import games
from tentacles_nb.adapters import openspiel
from tentacles_nb.analysis.estimates import mean, rate

MOST_MOVES = 400  # A pair can withdraw for ever. Such a game is scored as it stands.
FEWEST_SIMULATIONS = 2


class Clock:
    def __init__(self):
        self.seconds = self.moves = 0

    def time(self, bot, view):
        start = process_time()
        move = bot.choose(view)
        self.seconds += process_time() - start
        self.moves += 1
        return move

    @property
    def each(self):
        return self.seconds / max(1, self.moves)


class Search:
    def __init__(self, name):
        self.bot, self.clock = tn.bots.make(name, "search", seed=0), Clock()

    def choose(self, view):
        return self.clock.time(self.bot, view)


class Ismcts:
    def __init__(self, spiel, rival):
        self.spiel, self.rival, self.clock, self.simulations = spiel, rival, Clock(), 0

    def choose(self, view):
        clock = self.clock
        cost = clock.seconds / self.simulations if self.simulations else np.inf
        allowance = self.rival.clock.each * (clock.moves + 1) - clock.seconds
        count = max(FEWEST_SIMULATIONS, round(allowance / cost))
        self.simulations += count
        bot = openspiel.ismcts(self.spiel, count, seed=clock.moves)
        return clock.time(openspiel.seat(self.spiel, bot, seed=clock.moves), view)


def play(game, players):
    while not game.is_over and game.moves_made < MOST_MOVES:
        player = game.to_act[0]
        view = game.view(player)
        # Both pairs start from a yes, so that what is compared is their play.
        agreeing = any(str(move) == "yes" for move in view.legal_moves()[:1])
        game = game.play(player, "yes" if agreeing else players[player].choose(view))
    return game.scores


def contenders(name, seconds, **options):
    spiel = pyspiel.load_game(f"tentacles_{name}", options)
    start = games.get(name).new_game(seed=999, **options)
    search = Search(name)
    play(start, [search, search])  # Compiles the kernels.
    for last in (False, False, True):
        search.clock = Clock()
        play(start, [search, search])
        if not last:
            search.bot.budget = round(search.bot.budget * seconds / search.clock.each)
    return search, Ismcts(spiel, search)


def report_times(search, ismcts):
    print(
        f"  a move: search {search.clock.each * 1000:.0f} ms, "
        f"ISMCTS {ismcts.clock.each * 1000:.0f} ms "
        f"({ismcts.simulations / ismcts.clock.moves:.1f} simulations)",
        flush=True,
    )


def reef(count, seconds, cols=6, rows=4):
    search, ismcts = contenders("reef", seconds, cols=cols, rows=rows)
    leads = []
    for index in range(count):
        seat, game = index % 2, tn.reef.new_game(cols=cols, rows=rows, seed=index)
        scores = play(game, [ismcts, search] if seat else [search, ismcts])
        leads.append(scores[seat] - scores[1 - seat])
    wins = rate(np.array(leads) > 0)
    print(f"Reef Friends, {cols} by {rows}, {count} games, seats alternated")
    print(f"  search wins {wins.value:.0%} ({wins.low:.0%} to {wins.high:.0%})")
    print(f"  and leads by {mean(leads):.1f} pearls")
    report_times(search, ismcts)


def consentacle(count, seconds, mode="practice"):
    search, ismcts = contenders("consentacle", seconds, mode=mode)
    deals = [tn.consentacle.new_game(mode, seed=index) for index in range(count)]
    ours, theirs = np.array(
        [[sum(play(deal, [bot, bot])) for bot in (search, ismcts)] for deal in deals]
    ).T
    print(f"Consentacle, {mode} mode, {count} deals, total Satisfaction of a pair")
    print(f"  search {mean(ours):.1f}, ISMCTS {mean(theirs):.1f}")
    print(f"  the difference, deal by deal: {mean(ours - theirs):.1f}")
    report_times(search, ismcts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8, help="for each row (default: 8)")
    parser.add_argument("--seconds", type=float, default=0.15, help="a move (default: 0.15)")
    parser.add_argument("--only", choices=games.NAMES)
    asked = parser.parse_args()
    if asked.games < 2:
        parser.error("an interval needs 2 games or more")
    openspiel.register()
    print("Intervals are 95%. There is no target: this is a comparison.")
    for compare in (reef, consentacle):
        if asked.only in (None, compare.__name__):
            compare(asked.games, asked.seconds)


if __name__ == "__main__":
    main()
