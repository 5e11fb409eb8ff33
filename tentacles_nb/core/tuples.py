"""Changed copies of tuples, and tuples as JSON."""

import sys
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")
N = TypeVar("N", bound=NamedTuple)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def quick_replace(kind: type[N]) -> Callable[[N, dict[str, object]], N]:
    """A named tuple's `_replace`, at a third of its cost: most of a move's time goes there."""
    places = {name: index for index, name in enumerate(kind._fields)}

    def changed(old: N, facts: dict[str, object]) -> N:
        values = list(old)
        for name in facts:
            values[places[name]] = facts[name]
        return tuple.__new__(kind, values)

    return changed


def one_item(value: object) -> object:
    """An `__array__` for a tuple that numpy must not take apart, as `rng.choice(moves)` would."""
    array = sys.modules["numpy"].empty((), object)  # Only numpy asks, so it is loaded.
    array[()] = value
    return array


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less the first that equals `item`, if any does."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def plain(value: object) -> object:
    """JSON's types alone. Named tuples become objects; cards and moves, their notation."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if not isinstance(value, tuple | list):
        return value
    if "__str__" in vars(type(value)):
        return str(value)
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    return [plain(item) for item in value]
