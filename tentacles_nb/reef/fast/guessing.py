"""Likely deals for all that a player hasn't seen, in a time that grows only with the log.

`Belief` weighs every story of the rivals' trades, and takes a rival to part with any critter. This
tells one story for each deal, in which rivals mostly keep their rich critters, and mends it
wherever it meets something that the player saw.
"""

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, helper, kernel
from tentacles_nb.compiled.splitmix import below, reseed, shuffle
from tentacles_nb.reef.bots.codes import EMPTY, UNKNOWN, critter_code, pearls
from tentacles_nb.reef.fast.belief import Stays
from tentacles_nb.reef.fast.layout import HAND

# A story has a critter for each stay. The stays of the hands as dealt serve as the hands' slots.
OPEN, LOST, FRESH = range(3)  # The player knows it; saw it once, but lost it; or never saw it.
CARELESS = 6  # One trade in this many parts with any critter, and not the poorest.


def guess(stays: Stays, count: int, seed: int) -> Numbers:
    """A row of codes for each deal: every slot of the hands, the reef, then the drifters."""
    view, deck = stays.view, len(stays.view.deck)
    seen = np.full(deck + len(stays.partings) + 1, UNKNOWN, np.int64)
    seen[list(stays.seen)], seen[-1] = list(stays.seen.values()), EMPTY
    dealt = stays.opening.hands()
    partings = [
        (
            dealt[p].start,
            dealt[p].stop,
            given,
            -1 if taken is None else taken,
            taken in stays.chosen,
            p != view.player,
        )
        for p, given, taken in stays.partings
    ]
    stories, me = np.empty((count, len(seen)), np.int64), view.player
    pool = np.array(sorted(stays.pool.elements()), np.int64)
    rows = np.array(partings, np.int64).reshape(-1, 6)
    _tell(
        seen,
        pool,
        rows,
        seed,
        np.zeros(1, np.uint64),
        np.empty_like(seen),
        stories,
    )

    hands = -np.sort(-stories[:, [[*hand, *[-1] * (HAND - len(hand))] for hand in dealt]])
    if me is not None:  # The order of a hand breaks the policy's ties.
        hands[:, me, : len(view.hand)] = [*map(critter_code, view.hand)]
    rest = [-1 if stay is None else stay for stay in stays.stays]
    pile = stays.opening.pile(view.public.options)
    rest += pile[len(pile) - view.public.drifters :]
    return np.hstack([hands.reshape(count, -1), stories[:, rest]])


@kernel
def _tell(
    seen: Numbers,
    pool: Numbers,
    partings: Numbers,
    seed: int,
    rng: Numbers,
    states: Numbers,
    stories: Numbers,
) -> None:
    for number in range(len(stories)):
        story, drawn = stories[number], 0
        reseed(rng, seed, number, 0)
        shuffle(rng, pool, 0, len(pool))
        for stay in range(len(seen)):
            story[stay], states[stay] = seen[stay], OPEN
            if seen[stay] == UNKNOWN and drawn < len(pool):
                story[stay], states[stay] = pool[drawn], FRESH
                drawn += 1
        for row in range(len(partings)):
            first, stop, given, taken, chosen, by_rival = partings[row]
            slot = _parted(story, states, first, stop, seen[given], rng)
            story[given], states[given] = story[slot], OPEN if seen[given] else states[slot]
            if chosen and states[taken] == FRESH:
                _enrich(story, states, taken, rng)
            story[slot] = story[taken]  # After an add that is the last stay, which is EMPTY.
            hidden = by_rival != 0 and taken >= 0
            states[slot], states[taken] = max(states[taken], LOST) if hidden else OPEN, OPEN


@helper
def _parted(
    story: Numbers, states: Numbers, first: int, stop: int, shown: int, rng: Numbers
) -> int:
    """The slot that a player parted with. If they showed a critter, it is made to hold that."""
    poorest, least, careless = first, 1 << 30, below(rng, CARELESS) == 0
    for slot in range(first, stop):
        worth = (0 if careless else 64 * pearls(story[slot])) + below(rng, 64)
        if story[slot] != EMPTY and worth < least:
            poorest, least = slot, worth
    if not shown:
        return poorest
    source, best = 0, 0
    for stay in range(len(story)):
        held = first <= stay < stop
        if story[stay] == shown and (held or states[stay] != OPEN):
            rank = 64 * (3 - states[stay] + 3 * held) + below(rng, 64)
            if rank > best:
                source, best = stay, rank
    if first <= source < stop:
        return source
    for slot in range(first, stop):  # A critter once seen shouldn't go back among the unseen.
        if states[source] == states[slot] == FRESH and states[poorest] != FRESH:
            poorest = slot
    story[source], story[poorest] = story[poorest], shown
    states[source] = states[poorest]
    return poorest


@helper
def _enrich(story: Numbers, states: Numbers, taken: int, rng: Numbers) -> None:
    """A rival who took a critter after peeking at it had the pick of several."""
    for _ in range(8):
        other = below(rng, len(story))
        if states[other] == FRESH and other > taken and story[other] > story[taken] | 31:
            story[other], story[taken] = story[taken], story[other]
