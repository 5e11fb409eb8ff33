"""An immutable list that grows in constant time, for histories and logs."""

from collections.abc import Iterable
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")
_Link: TypeAlias = "tuple[T, _Link[T]] | None"  # The last item, and the link before it.
_blank = object.__new__


class Trail(Generic[T]):
    """Each trail shares all but its last item with the one that it grew from."""

    __slots__ = ("_link", "_size")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._link: _Link[T] = None
        self._size = 0
        for item in items:
            self._link = (item, self._link)
            self._size += 1

    def plus(self, item: T) -> "Trail[T]":
        longer: Trail[T] = _blank(Trail)
        longer._link = (item, self._link)
        longer._size = self._size + 1
        return longer

    def since(self, start: int = 0) -> tuple[T, ...]:
        """The items from index `start` on, at a cost that depends on their number alone."""
        items, link = [], self._link
        for _ in range(self._size - start):
            item, link = link  # type: ignore[misc]  # There are `_size` links.
            items.append(item)
        return tuple(reversed(items))

    def __len__(self) -> int:
        return self._size

    # These three flatten the links, which would otherwise overflow the stack in a long game.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and self.since() == other.since()

    def __hash__(self) -> int:
        return hash(self.since())

    def __reduce__(self) -> tuple[object, ...]:
        return Trail, (self.since(),)

    def __repr__(self) -> str:
        return f"Trail({self.since()!r})"


def plus_all(trails: tuple[Trail[T], ...], item: T) -> tuple[Trail[T], ...]:
    """`plus` on each trail. Spelt out, because every move adds to every player's log."""
    grown = []
    for trail in trails:
        longer: Trail[T] = _blank(Trail)
        longer._link = (item, trail._link)
        longer._size = trail._size + 1
        grown.append(longer)
    return tuple(grown)
