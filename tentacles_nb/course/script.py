"""The three small notations of an exercise file: moves, conditions and reasons."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tentacles_nb.core.protocol import Game

Facts = Mapping[str, int | str | tuple[str, ...]]
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    "has": operator.contains,
    "lacks": lambda items, item: item not in items,
}


class Reason(NamedTuple):
    rule: str
    text: str


def reason(line: str) -> Reason:
    """From "R9 A chain never goes diagonally."."""
    rule, text = line.split(" ", 1)
    return Reason(rule, text)


def parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def mover(game: Game, line: str, learner: int) -> tuple[int, str]:
    """Who makes a move. "1: go" says so; otherwise the learner does if they can."""
    seat, _, move = line.rpartition(":")
    if seat:
        return int(seat), move.strip()
    return (learner if learner in game.to_act or game.is_over else game.to_act[0]), move


def run(game: Game, script: str, learner: int = 0) -> Game:
    """The game after moves such as "offer red a1; share b1; done"."""
    for line in parts(script):
        game = game.play(*mover(game, line, learner))
    return game


def number(facts: Facts, name: str) -> int:
    fact = facts[name]
    assert isinstance(fact, int)
    return fact


def spelled(fact: object) -> str:
    return (" ".join(fact) or "none") if isinstance(fact, tuple) else str(fact)


def holds(conditions: str, facts: Facts) -> bool:
    """Whether all of "pearls >= 7; hand lacks 1w" are true."""
    return all(_holds(condition.split(" ", 2), facts) for condition in parts(conditions))


def _holds(words: Iterable[str], facts: Facts) -> bool:
    name, test, wanted = words
    fact = facts[name]
    if isinstance(fact, int):
        return _TESTS[test](fact, int(wanted))
    return _TESTS[test](fact if test in ("has", "lacks") else spelled(fact), wanted)
