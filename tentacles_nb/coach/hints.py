"""The moves worth a thought, best first, from a view alone."""

from collections.abc import Iterable

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of, paragraph
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.core.checks import a_view, sequence
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Move, View
from tentacles_nb.core.words import listed


class Hint(list[Advice]):
    """Advice, best first, that prints as a table."""

    def __init__(self, view: View, advice: Iterable[Advice]) -> None:
        super().__init__(advice)
        self.view, self.adviser = view, adviser_of(view.name)

    def verdict(self, advice: Advice) -> str:
        """How this move stands, in a word or two."""
        if not self.adviser.has_advice(self.view):
            return "yours to say"
        if advice.level:
            return "level"
        return "the most" if advice is self[0] else f"{self[0].value - advice.value:.1f} less"

    @property
    def note(self) -> str:
        """What the values mean."""
        level = "Level moves are too close to call." * any(advice.level for advice in self)
        adviser, view = self.adviser, self.view
        return " ".join(filter(None, [adviser.assumption(view), level, adviser.unjudged(view)]))

    def __repr__(self) -> str:
        lines = []
        for each in self:
            value = self.adviser.value(each.value, self.view)
            lines += [f"{value:>6}  {each.move} ({self.verdict(each)})", paragraph(each.reason, 8)]
        return "\n".join([*lines, paragraph(self.note)])


def hint(view: View, moves: Iterable[Move | str] | str = (), *, seed: int = 0) -> Hint:
    """The best few moves, and any `moves` of your own, each with `.move`, `.value` and `.reason`.

    A value is what the player can expect at the end if everyone plays on equally well. Moves that
    are too close to call are `.level`, and another `seed` may put those in another order.
    """
    a_view(view)
    if view.is_over:
        raise SetupError("The game is over, so there is no move to hint at. Try review(game, 0).")
    if view.player not in view.to_act:
        who = (
            "A spectator has no move"
            if view.player is None
            else f"Player {view.player} can't move now"
        )
        views = listed([f"game.view({player})" for player in view.to_act], "or")
        raise SetupError(f"{who}. Ask for a hint with {views}.")
    single = isinstance(moves, str) or hasattr(moves, "kind")
    asked = [view.check(move) for move in ([moves] if single else sequence(moves, "moves"))]  # type: ignore[arg-type]
    adviser = adviser_of(view.name)
    best, *others = judging.advise(view, seed, include=asked)
    others = [
        each._replace(level=Comparison(best, each, adviser.slack).is_level) for each in others
    ]
    return Hint(view, [best._replace(level=any(each.level for each in others)), *others])
