"""Judging a try at an exercise. Nothing here needs a screen."""

from typing import Any, NamedTuple

from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.script import Reason


class Verdict(NamedTuple):
    """`kind` is solved, missed, or fine: a choice that is never wrong, but ends the exercise."""

    kind: str
    why: Reason


def reply(exercise: Exercise, game: Game) -> tuple[int, Any] | None:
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
    for move in (*part, *script.parts(exercise.replies), *exercise.subject.IDLE):
        try:
            return player, view.check(move)
        except IllegalMove:
            continue
    return player, view.legal_moves()[0]


def judge(exercise: Exercise, game: Game) -> Verdict | None:
    """How a try has ended, or None while it goes on."""
    if exercise.check(game):
        return Verdict("solved", script.reason(exercise.praise))
    facts, subject = exercise.facts(game), exercise.subject
    free = facts["last"] in subject.ALWAYS_FINE
    for conditions, why in exercise.mistakes.items():
        if script.holds(conditions, facts):
            return Verdict("fine" if free else "missed", script.reason(why))
    if free and facts["last"] not in [move.kind for _, move in exercise.solution]:
        return Verdict("fine", script.reason(subject.ALWAYS_FINE[facts["last"]]))
    if reply(exercise, game) or not (game.is_over or _spent(exercise, game)):
        return None
    if free and game.is_over:
        return Verdict("fine", script.reason(subject.ALWAYS_FINE[facts["last"]]))
    rule, text = script.reason(exercise.miss)
    return Verdict("missed", Reason(rule, f"{recap(exercise, game)} {text}"))


def advance(exercise: Exercise, game: Game) -> tuple[Game, Verdict | None]:
    """Let the others answer the learner's move, until it is the learner's go or the try is over."""
    while not (verdict := judge(exercise, game)) and (answer := reply(exercise, game)):
        game = game.play(*answer)
    return game, verdict


def _spent(exercise: Exercise, game: Game) -> bool:
    """Whether a try has used more moves, turns or offers than the solution has before its last."""
    if exercise.count(game) >= exercise.limit:
        return True
    last = max(at for at, (who, _) in enumerate(exercise.solution) if who == exercise.player)
    allowed: Any = exercise.facts(play_all(exercise.start, exercise.solution[:last]))
    used: Any = exercise.facts(game)
    return any(used[name] > allowed[name] for name in exercise.subject.RATIONED)


def recap(exercise: Exercise, game: Game) -> str:
    """What came of the try, in the words of the game's log."""
    view = game.view(exercise.player)
    events = view.log_since(exercise.start.view(exercise.player).log_size)
    told = [view.tell(event) for event in exercise.subject.highlights(events, exercise.player)]
    if exercise.count(game) >= exercise.limit > 1:
        told.append(f"That makes {exercise.limit} moves, and it can be done in {exercise.par}.")
    return " ".join(told)
