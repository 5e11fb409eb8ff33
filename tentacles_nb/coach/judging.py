"""Values for moves, from a view alone, and whether a difference is more than sampling noise."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.core.protocol import Move, View

# In standard errors. Whatever the true gap between two moves, one seed then calls it clear and
# another reverses it less than one time in 200.
NOISE = 3
# Each stage has deals of its own: what was picked for looking bad is never measured on those deals.
GLANCE, CHOOSE, MEASURE = 1, 2, 3
MEASURING_EFFORT = 2

WAKING = "The coach is waking up. The very first time takes longer, as it compiles its engine."
_awake: set[str] = set()


def busy_words(game: str, words: str) -> str:
    """`words` if this game's kernels have been loaded, so that an answer comes at once."""
    return words if game in _awake else WAKING


def note_awake(game: str) -> None:
    _awake.add(game)


def rank(
    view: View, seed: int = 0, effort: float = 1, include: Iterable[Move] = (), only: bool = False
) -> list[Advice]:
    fast = fast_of(view.name)
    budget = max(1, round(fast.BUDGET * effort))
    ranked = fast.rank_moves(view, seed=seed, budget=budget, include=tuple(include), only=only)
    return list(ranked)


def advise(
    view: View, seed: int = 0, effort: float = 1, include: Sequence[Move] = ()
) -> list[Advice]:
    """As `rank`, less the moves that the coach would never propose."""
    adviser, ranked = adviser_of(view.name), rank(view, seed, effort, include=include)
    fit = [each for each in ranked if each.move in include or adviser.may_advise(view, each.move)]
    return fit or ranked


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
    def is_level(self) -> bool:
        return self.loss <= max(self.slack / 2, NOISE * self.error)

    @property
    def is_costly(self) -> bool:
        return self.loss >= self.slack and not self.is_level


def compare(view: View, best: Move, tried: Move) -> Comparison:
    """Measure two moves on deals that played no part in picking them."""
    ranked = rank(view, MEASURE, MEASURING_EFFORT, dict.fromkeys([best, tried]), only=True)
    by_move = {advice.move: advice for advice in ranked}
    return Comparison(by_move[best], by_move[tried], adviser_of(view.name).slack)
