"""Changed copies of tuples, and tuples as JSON."""

from typing import Any, TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less the first that equals `item`, if any does."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def plain(value: Any) -> Any:
    """JSON's types alone. Named tuples become objects; cards and moves, their notation."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if "__str__" in vars(type(value)):
        return str(value)
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    return [plain(item) for item in value]
