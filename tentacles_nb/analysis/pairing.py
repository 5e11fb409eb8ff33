"""Which card of one deck stands in for which of another, so that both can be dealt alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def lined_up(first: Sequence[T], second: Sequence[T], kin: Callable[[T], object]) -> list[T | None]:
    """The second deck, with each card in the place of the one most like it in the first.

    Extra cards come last, and None marks a place with no card. Cards of one `kin` differ only in
    their numbers.
    """
    likenesses: list[Callable[[T, int], object]] = [
        lambda card, copies: (card, copies),
        # All the copies of a card were changed together, unless only counts have changed.
        lambda card, copies: (kin(card), copies) if renumbered else card,
        lambda card, copies: card,
        lambda card, copies: kin(card),
        lambda card, copies: None,
    ]
    renumbered, before, after = set(first) != set(second), Counter(first), Counter(second)
    places: list[T | None] = [None] * len(first)
    spare = list(second)
    for likeness in likenesses:
        alike = defaultdict(list)
        for card in reversed(spare):
            alike[likeness(card, after[card])].append(card)
        for place, card in enumerate(first):
            if places[place] is None and (found := alike[likeness(card, before[card])]):
                places[place] = found.pop()
                spare.remove(places[place])  # type: ignore[arg-type]
    return places + spare
