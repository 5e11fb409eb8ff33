"""The `search` bot."""

from random import Random

import numpy as np

from tentacles_nb.core.checks import awaited, whole_number
from tentacles_nb.reef.bots.policy import OWN_PATIENCE
from tentacles_nb.reef.fast.candidates import candidates
from tentacles_nb.reef.fast.rollouts import FEWEST_WORLDS, Rollouts, affordable, error_of
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

BUDGET = 400
ROUNDS = 4
DOUBT = 1.5  # Standard errors by which a move must beat the rule of thumb.


class SearchBot:
    """Plays its candidates out in redealt worlds, and drops the worse half after each round.

    The budget is the most rollouts for a move.
    """

    def __init__(self, rng: Random, budget: int = BUDGET) -> None:
        self.rng, self.budget = rng, whole_number(budget, "The budget", 1, None)

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        public, moves = view.public, candidates(view)
        # The finale is solved, and a table that has stalled needs rules that are sure to end it.
        if len(moves) == 1 or public.finale or public.quiet > OWN_PATIENCE * len(public.holders):
            return moves[0]
        rollouts, budget = Rollouts(view, self.rng), affordable(view, self.budget)
        rounds = min(ROUNDS, budget // (FEWEST_WORLDS * len(moves)))
        leads = np.empty((len(moves), 0), np.int64)
        for _ in range(rounds):
            leads = np.hstack([leads, rollouts.leads(moves, budget // rounds // len(moves))])
            gains = leads - leads[0]
            hopeful = [
                index
                for index in np.argsort(-gains.sum(axis=1), kind="stable")
                if gains[index].mean() + error_of(gains[index]) > 0
            ]
            kept = [0, *hopeful[: len(moves) // 2]]
            moves, leads = [moves[index] for index in kept], leads[kept]
            if len(moves) == 1:
                break
        for move, gain in zip(moves[1:], leads[1:] - leads[0], strict=True):
            if gain.size and gain.mean() > DOUBT * error_of(gain):
                return move
        return moves[0]
