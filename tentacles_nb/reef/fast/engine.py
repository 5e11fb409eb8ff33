"""The rules of Reef Friends for the fast engine: a position is one numpy record, changed in place.

It trusts every move to be legal. Places, critters and moves are the numbers of bots/reef/sight.py.
"""

from typing import Any

import numpy as np

from tentacles_nb.analysis.compiling import helper, inlined
from tentacles_nb.analysis.splitmix import below
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.reef.bots import chains, policy, sight
from tentacles_nb.reef.bots.sight import (
    ADD,
    CALL,
    DONE,
    EMPTY,
    NO_COLOUR,
    OFFER,
    PASS,
    PEEK,
    SHARE,
    SWAP,
    TRADE,
    WILD,
    count_bits,
    likes,
    move_code,
    move_parts,
    pearls,
)
from tentacles_nb.reef.game import LONGEST_SIDE, MOST_PLAYERS
from tentacles_nb.reef.public import HAND

for _function in (likes, pearls, count_bits, move_code, move_parts):
    inlined(_function)
for _module in (chains, policy):
    for _function in list(vars(_module).values()):
        if getattr(_function, "__module__", None) == _module.__name__:
            helper(_function)

PLACES = LONGEST_SIDE**2 + 1
OPTIONS = ("players", "size", "trade_face_up", "wild_from_hand", "has_finale", "patience")
COUNTERS = (
    *("drawn", "turn", "unused", "holders", "offered", "calls", "quiet", "finale", "ended_by"),
    *("offer", "refused", "length", "gain", "down", "filled", "finale_offers", "finale_pearls"),
)
TABLE = np.dtype(
    [
        ("rng", np.uint64, (1,)),
        *[(name, np.int64) for name in (*OPTIONS, "deck_size", *COUNTERS)],
        *[(name, np.int64, (MOST_PLAYERS,)) for name in ("held", "pearls", "peeked", "hand_size")],
        ("hands", np.int16, (MOST_PLAYERS * HAND,)),
        ("deck", np.int16, (MOST_CARDS,)),
        # `order` lists the `down` face-down places, then the face-up ones as far as `filled`, then
        # the empty ones; `rank` is its inverse. So a random place of a kind takes one draw.
        *[(name, np.int16, (PLACES,)) for name in ("reef", "seen", "order", "rank", "chain")],
    ],
    align=True,
)
SIGHT = np.dtype(
    [
        *[(name, np.int64) for name in sight.NUMBERS],
        ("hand", np.int16, (HAND,)),
        ("near", np.int16, (4 * PLACES,)),
        *[(name, np.int16, (PLACES,)) for name in sight.LISTS],
    ],
    align=True,
)
Table = Any


@helper
def lay_out(t: Table) -> None:
    """Start a game from the deck as it lies."""
    for player in range(t.players):
        t.held[player], t.hand_size[player] = 15, HAND
        t.pearls[player] = t.peeked[player] = 0
    for card in range(HAND * t.players):
        t.hands[card] = t.deck[card]
    for place in range(t.size):
        t.reef[place], t.seen[place] = t.deck[HAND * t.players + place], 0
        t.order[place] = t.rank[place] = place
    t.reef[t.size] = EMPTY
    t.drawn, t.holders, t.unused, t.offer = HAND * t.players + t.size, t.players, 15, NO_COLOUR
    t.turn = t.offered = t.calls = t.quiet = t.ended_by = t.length = 0
    t.finale_offers = t.finale_pearls = 0
    t.finale = 1 if t.has_finale and t.players == 1 else 0
    t.filled, t.down = t.size, 0 if t.finale else t.size


@inlined
def _exchange_ranks(t: Table, a: int, b: int) -> None:
    t.rank[a], t.rank[b] = t.rank[b], t.rank[a]
    t.order[t.rank[a]], t.order[t.rank[b]] = a, b


@inlined
def _turn_down(t: Table, place: int) -> None:
    if t.rank[place] >= t.down and not t.finale:
        _exchange_ranks(t, place, t.order[t.down])
        t.down += 1


@inlined
def _slot_of(t: Table, critter: int) -> int:
    slot = HAND * t.turn
    while t.hands[slot] != critter:
        slot += 1
    return int(slot)


@helper
def play(t: Table, move: int) -> None:
    kind, colour, place, other = move_parts(move)
    if kind == PEEK:
        t.seen[place] |= 1 << t.turn
        t.seen[other] |= 1 << t.turn
        t.peeked[t.turn] += 1
    elif kind == SWAP:
        t.reef[place], t.reef[other] = t.reef[other], t.reef[place]
        t.seen[place], t.seen[other] = t.seen[other], t.seen[place]
        _exchange_ranks(t, place, other)
    elif kind == TRADE:
        t.hands[_slot_of(t, other)] = t.reef[place]
        t.reef[place], t.seen[place] = other, 1 << t.turn
        _turn_down(t, place)
    elif kind < PASS:
        _play_offer(t, move)
        return
    elif t.finale:
        t.ended_by = 19
        return
    t.unused &= ~(1 << colour)
    if kind >= PASS or not t.unused:
        _end_turn(t, t.calls + 1 if kind == CALL else 0)


@helper
def _play_offer(t: Table, move: int) -> None:
    kind, colour, place, critter = move_parts(move)
    if kind == OFFER:
        t.offer, t.offered = colour, 1
        t.calls = t.refused = t.gain = 0
    if kind == ADD:
        t.hand_size[t.turn] -= 1
        for slot in range(_slot_of(t, critter), HAND * t.turn + t.hand_size[t.turn]):
            t.hands[slot] = t.hands[slot + 1]
        t.gain += pearls(critter)
    elif kind == DONE:
        _close_offer(t)
    else:
        if t.rank[place] < t.down:
            t.down -= 1
            _exchange_ranks(t, place, t.order[t.down])
        if likes(t.reef[place], t.offer):
            t.chain[t.length] = place
            t.length += 1
            t.gain += pearls(t.reef[place])
        else:
            t.refused = 1


@helper
def _close_offer(t: Table) -> None:
    t.pearls[t.turn] += t.gain
    t.finale_offers += t.finale
    t.finale_pearls += t.finale * t.gain
    t.held[t.turn] &= ~(1 << t.offer)
    t.unused &= ~(1 << t.offer)
    t.holders -= t.held[t.turn] == 0
    for step in range(t.length):
        t.seen[t.chain[step]] = -1
    for place in range(t.size):
        if t.seen[place] < 0:
            t.seen[place] = 0
            if t.drawn < t.deck_size:
                t.reef[place] = t.deck[t.drawn]
                t.drawn += 1
                _turn_down(t, place)
            else:
                t.reef[place] = EMPTY
                t.filled -= 1
                _exchange_ranks(t, place, t.order[t.filled])
    t.offer, t.length = NO_COLOUR, 0
    if not t.holders or not t.filled:
        t.ended_by = 20
    elif t.holders == 1 and t.has_finale:
        _next_holder(t)
        t.finale, t.down = 1, 0
    elif not t.unused:
        _end_turn(t, t.calls)


@inlined
def _next_holder(t: Table) -> None:
    while True:
        t.turn = t.turn + 1 if t.turn + 1 < t.players else 0
        t.unused = t.held[t.turn]
        if t.unused:
            return


@inlined
def _end_turn(t: Table, calls: int) -> None:
    t.quiet = 0 if t.offered else t.quiet + 1
    t.offered, t.calls = 0, calls
    _next_holder(t)
    if calls >= t.holders:
        t.ended_by = 21
    elif t.quiet >= t.patience * t.holders:
        t.ended_by = 22


@helper
def look(t: Table, s: sight.Sight) -> None:
    """Fill in the sight of the player to move: all that a compiled bot gets."""
    me = t.turn
    for place in range(t.size):
        face_up = t.down <= t.rank[place]
        s.known[place] = t.reef[place] * (face_up | (t.seen[place] >> me & 1))
        s.face_up[place], s.chained[place] = face_up, 0
    s.known[t.size] = EMPTY
    for step in range(t.length):
        s.chained[t.chain[step]] = 1
    for slot in range(HAND):
        s.hand[slot] = t.hands[HAND * me + slot]
    s.rivals_hold = s.rival_tentacles = 0
    for rival in range(t.players):
        if rival != me:
            s.rivals_hold |= t.held[rival]
            s.rival_tentacles += count_bits(t.held[rival])
    s.size, s.hand_size, s.held, s.unused = t.size, t.hand_size[me], t.held[me], t.unused
    s.holders, s.lead, s.peeked, s.offer = t.holders, lead(t, me), t.peeked[me], t.offer
    s.last = t.chain[t.length - 1] if t.length and not t.refused else t.size
    s.offered, s.calls, s.quiet, s.finale = t.offered, t.calls, t.quiet, t.finale
    s.has_finale, s.patience = t.has_finale, t.patience
    s.trade_face_up, s.wild_from_hand = t.trade_face_up, t.wild_from_hand


@inlined
def lead(t: Table, player: int) -> int:
    best = 0
    for rival in range(t.players):
        if rival != player:
            best = max(best, t.pearls[rival])
    return int(t.pearls[player] - best)


@inlined
def _is_first_copy(t: Table, slot: int) -> bool:
    """Twins in a hand make one move, not two."""
    return _slot_of(t, t.hands[slot]) == slot


@inlined
def random_move(t: Table, s: sight.Sight) -> int:
    """Uniform over the legal moves, which it counts and never lists."""
    if t.offer != NO_COLOUR:
        return _random_in_offer(t, s)
    tentacles, hand = count_bits(t.unused), t.hand_size[t.turn]
    actors = 1 if t.finale else tentacles
    tradable = t.filled if t.finale or t.trade_face_up else t.down
    peeks = actors * (1 if t.down == 1 else t.down * (t.down - 1) >> 1)
    pairs = peeks + actors * (t.filled * (t.filled - 1) >> 1)
    trades = pairs + actors * hand * tradable
    offers = trades + tentacles * t.filled
    while True:
        choice, colours = below(t.rng, offers + 2 - t.finale), t.unused
        skip = below(t.rng, tentacles)
        for skipped in range(3):
            colours &= colours - (skipped < skip)
        colour = count_bits((colours & -colours) - 1)
        actor = NO_COLOUR if t.finale else colour
        if choice < pairs:
            # Peek or swap, by arithmetic: a branch here would be mispredicted half the time.
            swapping = choice >= peeks
            places = t.down + swapping * (t.filled - t.down)
            a, b = below(t.rng, places), below(t.rng, places - 1)
            b += (b >= a) & (places > 1)
            return move_code(PEEK + swapping * (SWAP - PEEK), actor, t.order[a], t.order[b])
        if choice >= offers:
            return move_code(PASS + choice - offers, NO_COLOUR, 0, 0)
        if choice >= trades:
            return move_code(OFFER, colour, t.order[below(t.rng, t.filled)], 0)
        slot = HAND * t.turn + below(t.rng, hand)
        if _is_first_copy(t, slot):
            return move_code(TRADE, actor, t.order[below(t.rng, tradable)], t.hands[slot])


@helper
def _random_in_offer(t: Table, s: sight.Sight) -> int:
    while True:
        choice = below(t.rng, 4 + HAND + 1)
        if choice == 4 + HAND:
            return move_code(DONE, NO_COLOUR, 0, 0)
        if choice >= 4:
            slot = HAND * t.turn + choice - 4
            critter = t.hands[slot]
            if choice - 4 < t.hand_size[t.turn] and _is_first_copy(t, slot):
                allowed = t.wild_from_hand or not critter & WILD
                if allowed and likes(critter, t.offer):
                    return move_code(ADD, NO_COLOUR, 0, critter)
        elif not t.refused:
            place = s.near[4 * t.chain[t.length - 1] + choice]
            free = t.reef[place] != EMPTY
            for step in range(t.length):
                free &= t.chain[step] != place
            if free:
                return move_code(SHARE, NO_COLOUR, place, 0)
