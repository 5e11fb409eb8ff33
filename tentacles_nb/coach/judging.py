"""Values for moves, from a view alone, and whether a difference is more than sampling noise."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tentacles_nb import games
from tentacles_nb.analysis.advice import Advice
from tentacles_nb.coach.adviser import voice_for
from tentacles_nb.core.protocol import View

# In standard errors. A review tests up to eight suspects, so one fluke is unlikely even so.
BEYOND_NOISE = 2.6
WITHIN_NOISE = 2.0
# Each stage has deals of its own: what was picked for looking bad is never measured on those deals.
GLANCE, CHOOSE, MEASURE = 1, 2, 3
MEASURING_EFFORT = 2

_awake: set[str] = set()


def is_awake(game: str) -> bool:
    """Whether this game's kernels have been loaded, so that an answer comes at once."""
    return game in _awake


def rank(
    view: View, seed: int = 0, effort: float = 1, include: Iterable[Any] = (), only: bool = False
) -> list[Advice]:
    advice = games.part(view.name, "analysis", "advice")
    budget = max(1, round(advice.BUDGET * effort))
    ranked = advice.rank_moves(view, seed=seed, budget=budget, include=tuple(include), only=only)
    _awake.add(view.name)
    return list(ranked)


def heat(view: View, choice: str) -> Mapping[str, float]:
    return dict(games.part(view.name, "analysis", "advice").heat(view, choice))


class Comparison(NamedTuple):
    """Two moves, played out on the same deals."""

    best: Advice
    tried: Advice
    slack: float

    @property
    def loss(self) -> float:
        return self.best.value - self.tried.value

    @property
    def error(self) -> float:
        return max(self.best.error, self.tried.error)

    @property
    def is_costly(self) -> bool:
        return self.loss >= self.slack and self.loss > BEYOND_NOISE * self.error

    @property
    def is_about_as_good(self) -> bool:
        return self.loss <= max(self.slack / 2, WITHIN_NOISE * self.error)


def compare(view: View, best: Any, tried: Any) -> Comparison:
    """Measure two moves on deals that played no part in picking them."""
    ranked = rank(view, MEASURE, MEASURING_EFFORT, dict.fromkeys([best, tried]), only=True)
    by_move = {advice.move: advice for advice in ranked}
    return Comparison(by_move[best], by_move[tried], voice_for(view.name).slack)
