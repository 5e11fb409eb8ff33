"""The three small notations of an exercise file: moves, conditions and reasons."""

import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from tentacles_nb.core.errors import IllegalMove, SetupError
from tentacles_nb.core.protocol import G, Game
from tentacles_nb.core.words import listed, quoted

Facts = Mapping[str, int | str | tuple[str, ...]]
MEMBERSHIP = ("has", "lacks")
TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    "has": operator.contains,
    "lacks": lambda items, item: item not in items,
}


class Explanation(NamedTuple):
    rule: str
    text: str


def reason(line: str) -> Explanation:
    """From "R9 A chain never goes diagonally."."""
    rule, _, text = line.partition(" ")
    return Explanation(rule, text.strip())


def parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def mover(game: Game, line: str, learner: int) -> tuple[int, str]:
    """Who makes a move. "1: go" says so; otherwise the learner does if they can."""
    seat, _, move = line.rpartition(":")
    if seat.strip().isdecimal():
        return int(seat), move.strip()
    return (learner if learner in game.to_act or game.is_over else game.to_act[0]), line


def run(game: G, script: str, learner: int = 0) -> G:
    """The game after moves such as "offer red a1; share b1; done"."""
    for line in parts(script):
        try:
            game = game.play(*mover(game, line, learner))
        except IllegalMove as error:
            raise SetupError(f"{quoted(line)} can't be played. {error}") from None
    return game


def number(facts: Facts, name: str) -> int:
    fact = facts[name]
    assert isinstance(fact, int)
    return fact


def spelled(fact: object) -> str:
    return (" ".join(fact) or "none") if isinstance(fact, tuple) else str(fact)


class Condition(NamedTuple):
    fact: str
    test: str
    value: str

    def holds(self, facts: Facts) -> bool:
        fact = facts[self.fact]
        if isinstance(fact, int):
            return TESTS[self.test](fact, int(self.value))
        return TESTS[self.test](fact if self.test in MEMBERSHIP else spelled(fact), self.value)

    def outgrown(self, facts: Facts) -> bool:
        """For a count that only rises, or a list that only grows: whether it can't hold again."""
        fact = facts[self.fact]
        if isinstance(fact, int):
            return self.test in ("=", "<=") and fact > int(self.value)
        return self.test == "lacks" and not self.holds(facts)


class Conditions(tuple[Condition, ...]):
    """All of which must hold."""

    def hold(self, facts: Facts) -> bool:
        return all(condition.holds(facts) for condition in self)

    def values(self, fact: str, *tests: str) -> list[str]:
        return [each.value for each in self if each.fact == fact and each.test in tests]

    def least(self, fact: str) -> int:
        return max(map(int, self.values(fact, "=", ">=")), default=0)

    def most(self, fact: str) -> float:
        return min(map(int, self.values(fact, "=", "<=")), default=inf)

    def mention(self, *facts: str) -> bool:
        return any(condition.fact in facts for condition in self)


@lru_cache(maxsize=512)
def conditions(text: str) -> Conditions:
    """From "pearls >= 7; hand lacks 1w"."""
    return Conditions(Condition(*part.split(maxsplit=2)) for part in parts(text))


def fact(name: str, facts: Facts) -> int | str | tuple[str, ...]:
    if name not in facts:
        raise SetupError(f"{quoted(name)} is no fact. Use {listed(facts, 'or')}.")
    return facts[name]


def check(text: str, facts: Facts) -> None:
    """Raise SetupError unless these are conditions on such facts."""
    for part in parts(text) or [""]:
        if len(words := part.split(maxsplit=2)) < 3:
            raise SetupError(f"{quoted(part)} is not a condition. Write it like 'turns <= 2'.")
        name, test, value = words
        kind = type(fact(name, facts))
        tests = {int: ("=", "!=", ">=", "<="), str: ("=", "!=")}.get(kind, ("=", "!=", *MEMBERSHIP))
        if test not in tests:
            raise SetupError(f"{name} takes {listed(tests, 'or')}, not {quoted(test)}.")
        if kind is int and not value.isdecimal():
            raise SetupError(f"{name} is a whole number, and {quoted(value)} isn't.")
