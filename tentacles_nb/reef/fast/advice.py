"""The best few moves for a view, with their values and reasons."""

from collections.abc import Iterable

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.core import protocol
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.candidates import candidates
from tentacles_nb.reef.fast.reasons import reason
from tentacles_nb.reef.fast.rollouts import FEWEST_WORLDS, Rollouts, affordable, error_of
from tentacles_nb.reef.view import View

BUDGET = 1200


def rank_moves(
    view: View,
    *,
    seed: int | None = 0,
    budget: int | None = None,
    include: Iterable[protocol.Move | str] = (),
    only: bool = False,
) -> list[Advice]:
    """Promising moves and those in `include` (or those `only`), best first.

    A value is the final lead over the best rival, in rollouts where the player goes on by rules of
    thumb. The moves share the budget, which counts rollouts.
    """
    moves = [view.check(move) for move in include]
    budget = BUDGET if budget is None else whole_number(budget, "The budget", 1, None)
    if view.player in view.to_act and not only:
        moves = candidates(view) + moves
    moves = list(dict.fromkeys(moves))
    if not moves:
        return []
    worlds = max(affordable(view, budget) // len(moves), FEWEST_WORLDS)
    leads = Rollouts(view, stream(fixed_seed(seed), "advice")).leads(moves, worlds)
    ranked = sorted(zip(moves, leads, strict=True), key=lambda pair: -pair[1].sum())
    return [
        Advice(move, float(row.mean()), error_of(row - ranked[0][1]), reason(view, move))
        for move, row in ranked
    ]


def heat(view: View, colour: str) -> dict[str, float]:
    """The expected pearls of offering this colour at each spot. `odds.offers` says more."""
    return {spot: route.pearls for spot, route in odds.offers(view, colour).items()}
