"""What a player's log says about the critters that they can't see.

A *stay* is one critter's time in the reef, followed through swaps. What is seen of a stay holds
for all of it. That leaves one puzzle: which critter a rival put down in a trade. Each critter in
their hand is taken to be as likely as another, and every possibility is carried along the log.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from tentacles_nb.core.tuples import put, without
from tentacles_nb.reef.bots.codes import UNKNOWN, critter_code
from tentacles_nb.reef.opening import usual_opening
from tentacles_nb.reef.view import View

WIDTH = 300  # How many possibilities are carried, unless the log rules them all out.


class Parting(NamedTuple):
    """A trade, or an add (which takes nothing, and whose stay is the moment that it is shown)."""

    player: int
    given: int
    taken: int | None


class Possibility(NamedTuple):
    """Critters are codes. Each UNKNOWN is a fresh draw from the pool, less `drawn`."""

    hands: tuple[tuple[int, ...], ...]
    placed: tuple[tuple[int, int], ...]  # (stay, critter), for unseen stays that a rival began.
    drawn: tuple[int, ...]


class Link(NamedTuple):
    before: Possibility
    picked: int  # What left the hand, as the hand had it: UNKNOWN even if it was seen later.
    weight: float


Layer = dict[Possibility, list[Link]]


class Stays:
    """The log, read as what was seen of each stay. This much is certain."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.opening = view.opening or usual_opening(view.public.options, view.deck)
        self.seen: dict[int, int] = {}  # By stay. A dealt critter's stay is its place in the deal.
        self.partings: list[Parting] = []
        self.chosen: set[int] = set()  # Stays that a trader knew when they took them.
        self._read_log()
        self.pool = Counter(map(critter_code, view.deck))
        self.pool.subtract(code for stay, code in self.seen.items() if stay < len(view.deck))

    def _read_log(self) -> None:
        view, place = self.view, self.view.public.grid.place
        opening, options = self.opening, view.public.options
        self.stays: list[int | None] = list(map(opening.reef(options).get, place))  # By place.
        # By place: a bit for each player who knows it.
        self.watchers = [int(spot in opening.peeked) for spot in place]
        drifters, fresh = iter(opening.pile(options)), count(len(view.deck))
        for event in view.log:
            places, player = [place[spot] for spot in event.spots], event.player or 0
            stays = [self.stays[at] for at in places]
            if event.kind == "deal":
                stays = list(opening.hands()[player])
            elif event.kind == "position":
                stays = list(range(len(view.deck)))
            elif event.kind == "peek":
                for at in places:
                    self.watchers[at] |= 1 << player
            elif event.kind == "swap":
                a, b = places
                self.stays[a], self.stays[b] = self.stays[b], self.stays[a]
                self.watchers[a], self.watchers[b] = self.watchers[b], self.watchers[a]
            elif event.kind in ("trade", "add"):
                given = next(fresh)
                self.partings.append(Parting(player, given, stays[0] if stays else None))
                stays.insert(0, given)
                for at in places:
                    if self.watchers[at] >> player & 1:
                        self.chosen.add(self.stays[at] or 0)
                    self.stays[at], self.watchers[at] = given, 1 << player
            elif event.kind in ("done", "refill"):
                for at in places:
                    self.stays[at] = next(drifters) if event.kind == "refill" else None
                    self.watchers[at] = 0
                stays = [self.stays[at] for at in places]
            for stay, critter in zip(stays, event.critters, strict=False):
                if critter and stay is not None:
                    self.seen[stay] = critter_code(critter)


class Belief(Stays):
    def __init__(self, view: View, width: int = WIDTH) -> None:
        super().__init__(view)
        while not self._follow_partings(width):
            if self.exact:
                raise ValueError("No deal of this deck agrees with this log.")
            width *= 4

    def _follow_partings(self, width: int) -> bool:
        hands = tuple(
            tuple(sorted(self.seen.get(stay, UNKNOWN) for stay in hand))
            for hand in self.opening.hands()
        )
        self.chances = {Possibility(hands, (), ()): 1.0}
        self.layers: list[Layer] = []
        self.exact = True
        for parting in self.partings:
            layer: Layer = defaultdict(list)
            for before, chance in self.chances.items():
                for after, picked, likelihood in self._outcomes(before, parting):
                    layer[after].append(Link(before, picked, chance * likelihood))
            if not layer:
                return False
            weights = {after: sum(link.weight for link in links) for after, links in layer.items()}
            kept = sorted(weights, key=lambda after: -weights[after])[:width]
            self.exact &= len(kept) == len(layer)
            total = sum(weights[after] for after in kept)
            self.chances = {after: weights[after] / total for after in kept}
            self.layers.append({after: layer[after] for after in kept})
        return True

    def _outcomes(
        self, before: Possibility, parting: Parting
    ) -> Iterator[tuple[Possibility, int, float]]:
        hand, shown = before.hands[parting.player], self.seen.get(parting.given)
        placed, taken = before.placed, ()
        if parting.taken is not None:
            code = self.seen.get(parting.taken) or dict(placed).get(parting.taken, UNKNOWN)
            placed, taken = without(placed, (parting.taken, code)), (code,)  # type: ignore[assignment]
        for picked in dict.fromkeys(hand):
            likelihood, drawn, now_placed = hand.count(picked) / len(hand), before.drawn, placed
            if shown and picked == UNKNOWN:
                copies = self.pool[shown] - drawn.count(shown)
                if copies <= 0:
                    continue
                likelihood *= copies / (self.pool.total() - len(drawn))
                drawn = tuple(sorted((*drawn, shown)))
            elif shown and picked != shown:
                continue
            elif not shown and picked != UNKNOWN:
                now_placed = (*placed, (parting.given, picked))
            hands = put(before.hands, parting.player, tuple(sorted(without(hand, picked) + taken)))
            yield Possibility(hands, now_placed, drawn), picked, likelihood

    def unseen(self, possibility: Possibility) -> Counter[int]:
        """What the UNKNOWNs and the drifters are drawn from."""
        return self.pool - Counter(possibility.drawn)

    def reef(self, possibility: Possibility) -> list[int | None]:
        """By place; None for an empty spot."""
        codes = self.seen | dict(possibility.placed)
        return [None if stay is None else codes.get(stay, UNKNOWN) for stay in self.stays]

    def sample(self, rng: Random) -> Possibility:
        return rng.choices(list(self.chances), list(self.chances.values()))[0]

    def sample_picks(self, rng: Random) -> list[int]:
        """One story that fits the log: what left the hand at each parting."""
        possibility, picks = self.sample(rng), []
        for layer in reversed(self.layers):
            links = layer[possibility]
            possibility, picked, _ = rng.choices(links, [link.weight for link in links])[0]
            picks.append(picked)
        return picks[::-1]
