"""Two-player Reef Friends rivals for `search`, written from its games alone, not from its code.

Each decides from a view. `RIVALS` names them, for `tn.analysis.tournament`.
"""

from functools import lru_cache
from itertools import combinations
from random import Random

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.view import View

Reef = list[Critter | None]  # By place. None is unknown or empty.
Links = tuple[tuple[int, ...], ...]  # By place, its filled neighbours, padded to four with -1.


@njit(cache=True)
def walk(worth: NDArray[np.int64], links: NDArray[np.int64], swaps: int) -> tuple[int, list[int]]:
    """The richest chain, if each of its gaps takes a swap from the best critter left outside."""
    richest = np.argsort(-worth)[: np.count_nonzero(worth)]
    path, tried = np.zeros_like(worth), np.zeros_like(worth)
    inside, best, chain = np.zeros_like(worth), 0, path[:0].copy()
    for start in richest:
        depth, pearls, gaps = 0, worth[start], 0
        path[0], tried[0], inside[start] = start, 0, 1
        while depth >= 0:
            here = path[depth]
            if tried[depth] == 0 and pearls + gaps * worth[richest[0]] > best:
                total, left = pearls, gaps
                for other in richest:
                    if left and not inside[other]:
                        total, left = total + worth[other], left - 1
                if total > best and not left:
                    best, chain = total, path[: depth + 1].copy()
            if tried[depth] == 4:
                inside[here], depth = 0, depth - 1
                pearls, gaps = pearls - worth[here], gaps - (worth[here] == 0)
                continue
            step = links[here, tried[depth]]
            tried[depth] += 1
            if step >= 0 and not inside[step] and (worth[step] or gaps < swaps):
                depth += 1
                path[depth], tried[depth], inside[step] = step, 0, 1
                pearls, gaps = pearls + worth[step], gaps + (worth[step] == 0)
    return best, list(chain)


as_array = lru_cache(maxsize=64)(np.array)


@lru_cache(maxsize=20_000)
def best_chain(worth: tuple[int, ...], links: Links, swaps: int) -> tuple[int, list[int]]:
    return walk(np.array(worth), as_array(links), swaps)


@lru_cache(maxsize=1024)
def pearls_for(critter: Critter | None, colour: str) -> int:
    return critter.pearls if critter and critter.likes(colour) else 0


def worths(reef: Reef, colour: str) -> tuple[int, ...]:
    return tuple([pearls_for(critter, colour) for critter in reef])


def seen_by_rival(view: View) -> set[str]:
    """The spots that the rival can know, from the moves that everyone saw."""
    seen: set[str] = set()
    for event in view.log:
        spots = set(event.spots)
        if event.kind in ("peek", "trade") and event.player != view.player:
            seen |= spots
        elif event.kind in ("trade", "refill"):
            seen -= spots
        elif event.kind == "swap" and len(seen & spots) == 1:
            seen ^= spots
    return seen


class Pouncer:
    """Races for the drifters: builds and offers in one turn, and breaks chains up between times."""

    bar = 23  # The pearls that tempt it while there are drifters.
    fog = 0.3  # What it gives to trade at a spot that the rival knows.
    spite = 1.0  # The weight of the rival's next offer.
    curiosity = 1.5  # What it gives to learn one spot.

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.plan: list[str] = []

    def choose(self, view: View) -> str:
        public, grid, me, known = view.public, view.public.grid, view.public.turn, view.known
        self.view, self.spots, self.reef = view, grid.spots, [known.get(s) for s in grid.spots]
        self.mine, self.theirs = public.tentacles[me], public.tentacles[1 - me]
        self.lead = public.pearls[me] - public.pearls[1 - me]
        near = [[n for n in grid.neighbours[s] if n not in public.empty] for s in grid.spots]
        self.links = tuple((*[grid.place[n] for n in ns], -1, -1, -1, -1)[:4] for ns in near)
        if self.plan:
            return self.plan.pop(0)
        if public.offer:
            for move in view.legal_moves():
                critter = known.get(move.spots[0]) if move.spots else move.critter
                # Early on, a place in the hand is worth more than a poor critter.
                poor = move.critter and move.critter.pearls < len(self.mine) - 1
                if not poor and (not critter or critter.likes(public.offer.colour)):
                    return str(move)
        if public.calls and self.lead > 0:
            return "call"
        self.plan = self.offer()
        return self.plan.pop(0) if self.plan else self.quiet_move()

    def in_hand(self, colour: str) -> int:
        return sum(pearls_for(critter, colour) for critter in self.view.hand if not critter.wild)

    def tempted(self, pearls: int, share: float) -> bool:
        """Whether to offer now, for so many pearls and that share of the colour's known ones."""
        if self.view.public.drifters and len(self.theirs) > 1:
            return pearls >= self.bar - 2 * (4 - len(self.mine))
        return pearls >= self.bar or (pearls >= 10 and share > 0.85)

    def offer(self) -> list[str]:
        """The swaps and the chain of an offer, or nothing if it would rather wait."""
        public, choices = self.view.public, []
        swaps = 4 if public.finale else len(public.unused) - 1
        late = public.quiet >= 2 * (public.options.patience or 12) - 2 and self.lead <= 0
        blind = len(public.filled) - len(self.view.known) > 3
        for colour in public.unused:
            worth = worths(self.reef, colour)
            pearls, chain = best_chain(worth, self.links, swaps)
            pearls += self.in_hand(colour)
            share = 0 if blind else pearls / max(1, sum(worth) + self.in_hand(colour))
            wanted = self.tempted(pearls, share)
            if len(self.mine) == 1 and self.theirs:  # The last offer hands over the finale.
                wanted = self.lead + pearls > self.finale_left(chain)
            if wanted or late or public.finale:
                choices.append((pearls + 3 * (colour in self.theirs), colour, worth, chain))
        if not choices:
            return []
        _, colour, worth, chain = max(choices)
        spare = ["" if public.finale else each for each in public.unused if each != colour]
        outside = sorted(set(range(len(worth))) - set(chain), key=lambda place: -worth[place])
        gaps = [place for place in chain if not worth[place]]
        moves = [
            f"swap {tentacle} {self.spots[gap]} {self.spots[other]}"
            for tentacle, gap, other in zip([*spare, "", "", "", ""], gaps, outside, strict=False)
        ]
        if public.finale and best_chain(worth, self.links, 0)[0] < sum(
            worth[place] for place in [*chain, *outside[: len(gaps)]]
        ):
            return moves  # Swaps are free, so look again after these.
        for tentacle in spare[len(gaps) :][:1]:  # Trading a critter in keeps the hand full.
            liked = [c for c in self.view.hand if c.likes(colour)]
            ends = [p for p in self.links[chain[-1]] if p in outside[len(gaps) :]] if chain else []
            ends = [p for p in ends if not worth[p] and self.spots[p] in public.face_down]
            if liked and ends:
                moves.append(f"trade {tentacle} {liked[0]} {self.spots[ends[0]]}")
                chain = [*chain, ends[0]]
        first, *rest = [self.spots[place] for place in chain] or public.filled[:1]
        return [*moves, f"offer {colour} {first}", *[f"share {spot}" for spot in rest]]

    def finale_left(self, chain: list[int]) -> int:
        """A generous guess at what the rival would score once this chain is gone."""
        public = self.view.public
        left = [c for place, c in enumerate(self.reef) if place not in chain]
        unknown = len(public.filled) - len(self.view.known) + public.drifters
        known = sum(max(pearls_for(c, colour) for colour in self.theirs) for c in left)
        return known + 2 * unknown + 4 * public.hand_sizes[1 - public.turn]

    def keepsake(self, critter: Critter) -> float:
        """In the hand, a critter is safe to score and out of the rival's reach."""
        mine, theirs = (any(map(critter.likes, each)) for each in (self.mine, self.theirs))
        return critter.pearls**1.3 * (0.4 * (mine and not critter.wild) + 0.4 * theirs)

    def value(self, reef: Reef, hand: list[Critter | None]) -> float:
        def chains(colours: tuple[str, ...], swaps: int) -> list[int]:
            return [best_chain(worths(reef, c), self.links, swaps)[0] for c in colours]

        threats = chains(self.theirs, min(len(self.theirs) - 1, 1))
        held = sum(self.keepsake(c) if c else 1.5 for c in hand)
        building = 0.7 if len(self.theirs) == 1 or len(self.mine) <= 2 else 0.1
        spite = self.spite * (1 if len(self.theirs) > 1 else 0.6)
        own = building * sum(chains(self.mine, 0))
        return 1.2 * held + own - spite * (0.6 * max(threats) + 0.3 * sum(threats))

    def quiet_move(self) -> str:
        view, spots, reef = self.view, self.spots, self.reef
        place, hand, seen = view.public.grid.place, view.hand, seen_by_rival(view)
        down = [place[spot] for spot in view.public.face_down]
        unknown = sorted((p for p in down if not reef[p]), key=lambda p: spots[p] in seen)
        colour = min(view.public.unused, key=lambda c: sum(worths(reef, c)) + self.in_hand(c))
        now = self.value(reef, list(hand))
        options = [(now - 0.01, "pass")]
        if unknown:
            pair = list(dict.fromkeys([*unknown, *down]))[:2]
            gain = self.curiosity * len(unknown[:2]) + 0.1 * len(unknown)
            options.append((now + gain, f"peek {colour} {' '.join(spots[p] for p in pair)}"))
        for given in dict.fromkeys(hand):
            for at in down:
                after, kept = list(reef), [reef[at], *hand]
                after[at] = kept.pop(1 + hand.index(given))
                bonus = self.fog * (spots[at] in seen) + self.curiosity * (at in unknown) / 2
                move = f"trade {colour} {given} {spots[at]}"
                options.append((self.value(after, kept) + bonus, move))
        pairs = list(combinations([place[spot] for spot in view.public.filled], 2))
        for a, b in self.rng.sample(pairs, min(len(pairs), 200 // len(self.mine))):
            after = list(reef)
            after[a], after[b] = after[b], after[a]
            options.append((self.value(after, list(hand)), f"swap {colour} {spots[a]} {spots[b]}"))
        return max(options, key=lambda option: option[0])[1]


class Fogger(Pouncer):
    """Trades wherever the rival has looked, so that it spends its turns on peeking again."""

    bar, fog, curiosity = 25, 3.0, 1.5


class Miser(Pouncer):
    """Spoils with all four tentacles, and offers only when the rival is down to one, or it must."""

    fog, spite = 1.5, 1.5

    def tempted(self, pearls: int, share: float) -> bool:
        return len(self.theirs) == 1 and self.lead <= 0 and share > 0.95


RIVALS = {"pouncer": Pouncer, "fogger": Fogger, "miser": Miser}
