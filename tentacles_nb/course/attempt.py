"""Judging a try at an exercise. Nothing here needs a screen."""

from collections.abc import Callable
from typing import NamedTuple

from tentacles_nb.boards.match import Match
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import Game, Move, play_all
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.script import Reason


class Verdict(NamedTuple):
    """`kind` is solved, missed, or fine: a choice that is never wrong, but ends the exercise."""

    kind: str
    why: Reason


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
            if not (answer := reply(self.exercise, self.match.game)):
                return
            self._before_reply()
            self.match.play(*answer)
        self.verdict = verdict
        self._on_verdict(verdict)


def reply(exercise: Exercise, game: Game) -> tuple[int, Move] | None:
    """Another player's next move, while the learner is waiting for one.

    They keep to their part of the solution as far as the rules let them.
    """
    if game.is_over or exercise.player in game.to_act:
        return None
    player = game.to_act[0]
    part = [move for who, move in exercise.solution if who == player]
    for who, move in exercise.made(game):
        if who == player and move in part:
            part.remove(move)
    view = game.view(player)
    for text in (*map(str, part), *script.parts(exercise.replies), *exercise.syllabus.idle):
        try:
            return player, view.check(text)
        except IllegalMove:
            continue
    return player, view.legal_moves()[0]


def judge(exercise: Exercise, game: Game) -> Verdict | None:
    """How a try has ended, or None while it goes on."""
    if exercise.check(game):
        return Verdict("solved", script.reason(exercise.praise))
    facts, syllabus = exercise.facts(game), exercise.syllabus
    free = facts["last"] in syllabus.always_fine
    for conditions, why in exercise.mistakes.items():
        if script.holds(conditions, facts):
            return Verdict("fine" if free else "missed", script.reason(why))
    if free and facts["last"] not in [move.kind for _, move in exercise.solution]:
        return Verdict("fine", script.reason(syllabus.always_fine[str(facts["last"])]))
    if reply(exercise, game) or not (game.is_over or _spent(exercise, game)):
        return None
    if free and game.is_over:
        return Verdict("fine", script.reason(syllabus.always_fine[str(facts["last"])]))
    rule, text = script.reason(exercise.miss)
    return Verdict("missed", Reason(rule, f"{recap(exercise, game)} {text}"))


def _spent(exercise: Exercise, game: Game) -> bool:
    """Whether a try has used more moves, turns or offers than the solution has before its last."""
    if exercise.count(game) >= exercise.limit:
        return True
    last = max(at for at, (who, _) in enumerate(exercise.solution) if who == exercise.player)
    allowed = exercise.facts(play_all(exercise.start, exercise.solution[:last]))
    used = exercise.facts(game)
    return any(
        script.number(used, name) > script.number(allowed, name)
        for name in exercise.syllabus.rationed
    )


def recap(exercise: Exercise, game: Game) -> str:
    """What came of the try, in the words of the game's log."""
    view = game.view(exercise.player)
    events = view.log_since(exercise.start.view(exercise.player).log_size)
    told = [view.tell(event) for event in exercise.syllabus.highlights(events, exercise.player)]
    if exercise.count(game) >= exercise.limit > 1:
        told.append(f"That makes {exercise.limit} moves, and it can be done in {exercise.par}.")
    return " ".join(told)
