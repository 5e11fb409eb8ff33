"""The best few moves for a view, with their values and reasons."""

from collections.abc import Iterable

import numpy as np

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.compiled.compiling import Numbers
from tentacles_nb.core import protocol
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.candidates import candidates
from tentacles_nb.reef.fast.reasons import reason
from tentacles_nb.reef.fast.rollouts import FEWEST_WORLDS, Line, Rollouts, error_of
from tentacles_nb.reef.fast.search import race
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

BUDGET = 600
SHORTLIST = 4
OFFERS = 2  # At the standard table, rollouts go this far and estimate the rest.


def rank_moves(
    view: View,
    *,
    seed: int | None = 0,
    budget: int | None = None,
    include: Iterable[protocol.Move | str] = (),
    only: bool = False,
) -> list[Advice]:
    """Promising moves and those in `include` (or those `only`), best first.

    A value is the final lead over the best rival, when the player finishes the turn well and then
    everyone plays alike, as `strong` does. The moves share the budget, which counts rollouts of a
    whole game.
    """
    asked = list(dict.fromkeys(view.check(move) for move in include))
    budget = BUDGET if budget is None else whole_number(budget, "The budget", 1, None)
    if view.player not in view.to_act or (only and not asked):
        return []
    # The seed plays no part in the shortlist, and its worlds play none in the values.
    rollouts = Rollouts(view, stream(0, "shortlist"))
    lines = _shortlist(rollouts, asked, only, budget // 2)
    rollouts.rng = stream(fixed_seed(seed), "advice")
    leads = _measure(rollouts, lines, budget // 2)
    ranked = sorted(zip(lines, leads, strict=True), key=lambda pair: -pair[1].sum())
    return [
        Advice(line[0], float(row.mean()), float(error_of(row - ranked[0][1])), reason(view, *line))
        for line, row in ranked
    ]


def _shortlist(rollouts: Rollouts, asked: list[Move], only: bool, budget: int) -> list[Line]:
    """The best line for each move that gets a value, the likeliest to win first."""
    lines = [line for line in candidates(rollouts, asked) if not only or line[0] in asked]
    best: dict[Move, Line] = {}
    for line in race(rollouts, lines, budget * 3 // 4, (1, 1)):
        best.setdefault(line[0], line)
    room = min(SHORTLIST, max(rollouts.affordable(budget) // FEWEST_WORLDS, 2))
    lines = [line for rank, line in enumerate(best.values()) if rank < room or line[0] in asked]
    if only or rollouts.affordable(budget // 4, OFFERS) < FEWEST_WORLDS * len(lines):
        return lines
    leads = _measure(rollouts, lines, budget // 4)
    return [
        line
        for line, row in zip(lines, leads, strict=True)
        if line[0] in asked or not _risks_the_win(row, leads[0])
    ]


def _measure(rollouts: Rollouts, lines: list[Line], budget: int) -> Numbers:
    worlds = max(rollouts.affordable(budget, OFFERS) // len(lines), FEWEST_WORLDS)
    return rollouts.leads(lines, worlds, OFFERS)


def _risks_the_win(leads: Numbers, safest: Numbers) -> bool:
    """Whether more pearls would come with clearly fewer wins, which is no advice to give."""
    wins = np.sign(leads) - np.sign(safest)
    return bool(leads.sum() > safest.sum() and wins.mean() < -error_of(wins))


def heat(view: View, colour: str) -> dict[str, float]:
    """The expected pearls of offering this colour at each spot. `odds.offers` says more."""
    return {spot: route.pearls for spot, route in odds.offers(view, colour).items()}
