"""Judging a try at an exercise. Nothing here needs a screen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.reach import BUDGET, GLANCE, way_on
from tentacles_nb.course.script import Explanation, Facts


class Verdict(NamedTuple):
    """`kind` is solved, missed, or fine: a choice that is never wrong, but ends the exercise."""

    kind: str
    why: Explanation


class Attempt:
    """After each of the learner's moves in `match` the others answer, until there is a verdict.

    With `on_doubt` it only glances ahead. If that settles nothing, the caller is to `settle` it.
    """

    def __init__(
        self,
        exercise: Exercise,
        before_reply: Callable[[], None] = lambda: None,
        on_verdict: Callable[[Verdict], None] = lambda _: None,
        on_doubt: Callable[[], None] | None = None,
    ) -> None:
        self.exercise, self._before_reply = exercise, before_reply
        self._on_verdict, self._on_doubt = on_verdict, on_doubt
        self.match = Match(exercise.start, held=[exercise.player], after_move=self._answer)
        self.verdict: Verdict | None = None
        self.ahead = exercise.solution  # A way to the goal from here, if one is known.

    def _answer(self, _: Move) -> None:
        exercise, match, self.ahead = self.exercise, self.match, ()
        while not (verdict := ending(exercise, match.game)):
            if not (answer := exercise.reply(match.game)):
                break
            self._before_reply()
            match.play(*answer)
        if verdict:
            return self._conclude(verdict)
        end = way_on(exercise, match.game, GLANCE if self._on_doubt else BUDGET)
        if end is match.game and self._on_doubt:
            return self._on_doubt()
        return self.settle(end)

    def settle(self, end: Game | None) -> None:
        """Take what `way_on` found from here. A try goes on for as long as the task can be met."""
        if end:
            self.ahead = end.history[self.match.game.moves_made :]
        else:
            self._conclude(_fallen_short(self.exercise, self.match.game))

    def _conclude(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self._on_verdict(verdict)


def ending(exercise: Exercise, game: Game) -> Verdict | None:
    """How a try has ended, if its goal is met or its time is up."""
    facts = exercise.facts(game)
    if exercise.is_met(facts):
        return Verdict("solved", _fitting(exercise.successes, facts, exercise.praise))
    return _fallen_short(exercise, game) if game.is_over or exercise.is_spent(facts) else None


def _fallen_short(exercise: Exercise, game: Game) -> Verdict:
    facts = exercise.facts(game)
    if fine := exercise.syllabus.always_fine.get(str(facts["last"])):
        return Verdict("fine", script.reason(fine))
    rule, advice = _fitting(exercise.mistakes, facts, exercise.miss)
    end = "The task is out of reach."
    if game.is_over or exercise.is_spent(facts):
        unmet = "" if advice else ", and the task is not done"
        end = f"That ends the {'game' if game.is_over else 'turn'}{unmet}."
    return Verdict("missed", Explanation(rule, f"{recap(exercise, game)} {end} {advice}".strip()))


def _fitting(reasons: Mapping[str, str], facts: Facts, otherwise: str) -> Explanation:
    fitting = (why for when, why in reasons.items() if script.conditions(when).hold(facts))
    return script.reason(next(fitting, otherwise))


def recap(exercise: Exercise, game: Game) -> str:
    """What came of the latest move, in the words of the game's log."""
    view = game.view(exercise.player)
    return " ".join(
        map(view.tell, exercise.syllabus.highlights(exercise.events(view), exercise.player))
    )
