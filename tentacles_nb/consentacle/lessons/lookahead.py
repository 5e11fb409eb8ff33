"""What lets the course see that a try at Consentacle can no longer succeed."""

from collections.abc import Hashable, Iterator
from itertools import product

from tentacles_nb.consentacle import Game, View
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.course.script import Conditions, Facts, number
from tentacles_nb.course.syllabus import Lookahead


def moves(view: View, goal: Conditions) -> Iterator[Move]:
    """The legal moves, with those that `legal_moves` leaves out."""
    public = view.public
    yield from view.legal_moves()
    yield Move("stop")
    if public.phase == "confirm" and public.effects:
        steps = {s: n for s, n in public.effects[view.own.player].steps().items() if s != "build"}
        for caps in product(*(range(most + 1) for most in steps.values())):
            lowered = [(s, cap) for s, cap in zip(steps, caps, strict=True) if cap < steps[s]]
            if lowered:
                yield Move("go", caps=tuple(lowered))
    if public.phase == "play" and public.mode == "practice" and goal.mention("suggested"):
        yield from (Move("suggest", pair) for pair in product(*filter(None, view.hands)))


def key(game: Game) -> Hashable:
    state = game._state
    public = state.public._replace(asked=0, acts=(), shown=(), suggestions=())
    return public, state.hands, state.down, state.splits


def promise(game: Game, facts: Facts, goal: Conditions, last_turn: bool) -> int:
    """A line with fewer withdrawals is tried first."""
    return -number(facts, "withdrawals")


LOOKAHEAD = Lookahead(moves, key, ("withdrawals", "shared", "created", "taken"), promise)
