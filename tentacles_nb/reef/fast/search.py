"""The `search` bot."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tentacles_nb.core.checks import awaited, whole_number
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.bots.policy import OWN_PATIENCE
from tentacles_nb.reef.bots.sight import HOUSE_PEARLS, keen_sight_of, typical_pearls
from tentacles_nb.reef.bots.tactics import take_stock
from tentacles_nb.reef.fast.candidates import candidates, habit
from tentacles_nb.reef.fast.rollouts import FEWEST_WORLDS, Line, Rollouts, error_of
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

BUDGET = 400
ROUNDS = (1, 1, 2, 2)  # How many offers ahead each round looks, where it can stop early.
DOUBT = 1.0  # Standard errors by which a line must beat the habit.
CLOSE = 6  # In the house deck's pearls: an estimated lead that is worth half as much as a rout.
# What a rival may be like: some hide more than they build, and some the other way round.
RIVALS = (Tactics(draws=True), Tactics(draws=True, hides=4, builds=14, steps=80))
KEEN_RIVALS = tuple(rival._replace(draws=False) for rival in RIVALS)  # For a bonus.


class SearchBot:
    """Drafts ways to play the turn, plays them out in likely worlds, and takes the likeliest win.

    The budget is the most rollouts for a move, counted in whole games.
    """

    def __init__(self, rng: Random, budget: int = BUDGET) -> None:
        self.rng, self.budget = rng, whole_number(budget, "The budget", 1, None)

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        if view.public.offer or view.public.finale:
            return habit(view)  # These are solved.
        sight = keen_sight_of(view)
        take_stock(sight)
        # A table that has stalled needs rules that are sure to end it.
        stalled = not sight.turns and sight.patience > OWN_PATIENCE
        exploring = 2 * sight.unknown > sight.size and len(view.public.unused) > 1 and sight.turns
        won = sight.ahead and sight.calls + 1 >= sight.holders
        if stalled or exploring or won:
            return habit(view)
        # It counts on no rival to break a level score, and won't settle for one, or for a loss.
        rollouts = Rollouts(view, self.rng, KEEN_RIVALS if sight.bonus or sight.oyster else RIVALS)
        first, *others = candidates(rollouts)
        if sight.lead <= 0:
            others = [
                line
                for line in others
                if line[-1].kind == "offer" or (sight.turns and line[0].kind != "call")
            ]
        return race(rollouts, [first, *others], self.budget, ROUNDS)[0][0]


def race(rollouts: Rollouts, lines: list[Line], budget: int, rounds: Sequence[int]) -> list[Line]:
    """The lines, best first. The worse half drops out after each round, but never the first."""
    rounds = rounds[-max(rollouts.affordable(budget, 1) // (FEWEST_WORLDS * len(lines)), 1) :]
    budget //= len(rounds)
    running = lines[: max(rollouts.affordable(budget, rounds[0]) // FEWEST_WORLDS, 1)]
    close = CLOSE * typical_pearls(rollouts.view.deck) / HOUSE_PEARLS
    ranked, scores = lines, np.empty((len(running), 0))
    for offers in rounds:
        if len(running) == 1:
            break
        worlds = max(rollouts.affordable(budget, offers) // len(running), FEWEST_WORLDS)
        # From -1 to 1. Without a prize, a sure loss by one pearl would beat most gambles.
        leads = rollouts.leads(running, worlds, offers, prize=2 * close)
        scores = np.hstack([scores, leads / (abs(leads) + close)])
        gains = scores - scores[0]
        cautious = gains.mean(axis=1) - DOUBT * error_of(gains)
        order = np.argsort(-cautious.round(9), kind="stable").tolist()
        ranked = list(dict.fromkeys([running[index] for index in order] + ranked))
        kept = sorted({0, *order[: (len(order) + 1) // 2]})
        running, scores = [running[index] for index in kept], scores[kept]
    return ranked
