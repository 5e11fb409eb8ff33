"""The open pages, and who gets a place when there are too many."""

from collections import Counter
from typing import Protocol


class OpenPage(Protocol):
    client: str  # The address that it came from.
    seat: str  # The secret of a player's link, if it has one.
    active_at: float

    def give_way(self) -> None: ...


class Room:
    """It has `places` for anyone, and up to `most` once players of stored games are counted."""

    def __init__(self, places: int, most: int) -> None:
        self.places, self.most = places, most
        self.pages: set[OpenPage] = set()

    def admit(self, page: OpenPage) -> bool:
        if len(self.pages) >= self.places:
            if rivals := self._must_give_way_to(page):
                idlest = min(rivals, key=lambda each: (bool(each.seat), each.active_at))
                self.leave(idlest)
                idlest.give_way()
            elif not page.seat or len(self.pages) >= self.most:
                return False
        self.pages.add(page)
        return True

    def _must_give_way_to(self, page: OpenPage) -> list[OpenPage]:
        """Those with the same link, or else those of the address that holds most.

        So a class behind one address may fill the room, but no address can keep others out.
        """
        if twins := [each for each in self.pages if page.seat and each.seat == page.seat]:
            return twins
        held = Counter(each.client for each in self.pages)
        greediest, most = held.most_common(1)[0]
        if most <= held[page.client] + 1:
            return []
        return [each for each in self.pages if each.client == greediest]

    def leave(self, page: OpenPage) -> None:
        self.pages.discard(page)
