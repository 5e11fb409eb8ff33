"""Judging a try at an exercise. Nothing here needs a screen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.reach import way_on
from tentacles_nb.course.script import Explanation, Facts


class Verdict(NamedTuple):
    """`kind` is solved, missed, or fine: a choice that is never wrong, but ends the exercise."""

    kind: str
    why: Explanation


class Attempt:
    """After each of the learner's moves in `match` the others answer, until there is a verdict."""

    def __init__(
        self,
        exercise: Exercise,
        before_reply: Callable[[], None] = lambda: None,
        on_verdict: Callable[[Verdict], None] = lambda _: None,
    ) -> None:
        self.exercise, self._before_reply, self._on_verdict = exercise, before_reply, on_verdict
        self.match = Match(exercise.start, held=[exercise.player], after_move=self._answer)
        self.verdict: Verdict | None = None

    def _answer(self, _: Move) -> None:
        while not (verdict := judge(self.exercise, self.match.game)):
            if not (answer := self.exercise.reply(self.match.game)):
                return
            self._before_reply()
            self.match.play(*answer)
        self.verdict = verdict
        self._on_verdict(verdict)


def judge(exercise: Exercise, game: Game) -> Verdict | None:
    """How a try has ended. It goes on for just as long as the task can still be met."""
    facts = exercise.facts(game)
    if exercise.is_met(facts):
        return Verdict("solved", _fitting(exercise.successes, facts, exercise.praise))
    has_time = not (game.is_over or exercise.is_spent(facts))
    if has_time and (exercise.player not in game.to_act or way_on(exercise, game)):
        return None
    if fine := exercise.syllabus.always_fine.get(str(facts["last"])):
        return Verdict("fine", script.reason(fine))
    rule, advice = _fitting(exercise.mistakes, facts, exercise.miss)
    end = "That ends the turn." if exercise.is_spent(facts) else "The task is out of reach."
    end = "That ends the game." if game.is_over else end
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
