"""The rules of Reef Friends for the fast engine: a position is one numpy record, changed in place.

It trusts every move to be legal. Places, critters and moves are the numbers of bots/sight.py.
"""

import numpy as np

from tentacles_nb.compiled.compiling import Struct, functions_of, helper, inlined
from tentacles_nb.compiled.splitmix import below
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.reef.bots import chains, plans, policy, preparing, sight, tactics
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

_SMALL = (
    *(likes, pearls, count_bits, move_code, move_parts),
    *(preparing.bonds, preparing.keepsake, preparing.in_deck_pearls, plans.brought),
)
for _small in _SMALL:
    inlined(_small)
for _module in (chains, policy, plans, preparing, tactics):
    for _larger in functions_of(_module):
        if _larger not in _SMALL:
            helper(_larger)

PLACES = LONGEST_SIDE**2 + 1
OPTIONS = ("players", "size", "trade_face_up", "wild_from_hand", "has_finale", "patience")
COUNTERS = (
    *("drawn", "turn", "unused", "holders", "offered", "calls", "quiet", "finale", "ended_by"),
    *("offer", "refused", "length", "gain", "down", "filled", "finale_offers", "finale_pearls"),
    "turns",
)
POSITION = np.dtype(
    [
        ("rng", np.uint64, (1,)),
        *[(name, np.int64) for name in (*OPTIONS, "typical", "deck_size", *COUNTERS)],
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
        *[(name, np.int64, (PLACES,)) for name in sight.TALLIES],
    ],
    align=True,
)


@helper
def lay_out(p: Struct) -> None:
    """Start a game from the deck as it lies."""
    for player in range(p.players):
        p.held[player], p.hand_size[player] = 15, HAND
        p.pearls[player] = p.peeked[player] = 0
    for card in range(HAND * p.players):
        p.hands[card] = p.deck[card]
    for place in range(p.size):
        p.reef[place], p.seen[place] = p.deck[HAND * p.players + place], 0
        p.order[place] = p.rank[place] = place
    p.reef[p.size] = EMPTY
    p.drawn, p.holders, p.unused, p.offer = HAND * p.players + p.size, p.players, 15, NO_COLOUR
    p.turn = p.offered = p.calls = p.quiet = p.ended_by = p.length = 0
    p.finale_offers = p.finale_pearls = p.turns = 0
    p.finale = 1 if p.has_finale and p.players == 1 else 0
    p.filled, p.down = p.size, 0 if p.finale else p.size


@inlined
def _exchange_ranks(p: Struct, a: int, b: int) -> None:
    p.rank[a], p.rank[b] = p.rank[b], p.rank[a]
    p.order[p.rank[a]], p.order[p.rank[b]] = a, b


@inlined
def _turn_down(p: Struct, place: int) -> None:
    if p.rank[place] >= p.down and not p.finale:
        _exchange_ranks(p, place, p.order[p.down])
        p.down += 1


@inlined
def _slot_of(p: Struct, critter: int) -> int:
    slot = HAND * p.turn
    while p.hands[slot] != critter:
        slot += 1
    return int(slot)


@helper
def play(p: Struct, move: int) -> None:
    kind, colour, place, other = move_parts(move)
    if kind == PEEK:
        p.seen[place] |= 1 << p.turn
        p.seen[other] |= 1 << p.turn
        p.peeked[p.turn] += 1
    elif kind == SWAP:
        p.reef[place], p.reef[other] = p.reef[other], p.reef[place]
        p.seen[place], p.seen[other] = p.seen[other], p.seen[place]
        _exchange_ranks(p, place, other)
    elif kind == TRADE:
        p.hands[_slot_of(p, other)] = p.reef[place]
        p.reef[place], p.seen[place] = other, 1 << p.turn
        _turn_down(p, place)
    elif kind < PASS:
        _play_offer(p, move)
        return
    elif p.finale:
        p.ended_by = 19
        return
    p.unused &= ~(1 << colour)
    if kind >= PASS or not p.unused:
        _end_turn(p, p.calls + 1 if kind == CALL else 0)


@helper
def _play_offer(p: Struct, move: int) -> None:
    kind, colour, place, critter = move_parts(move)
    if kind == OFFER:
        p.offer, p.offered = colour, 1
        p.calls = p.refused = p.gain = 0
    if kind == ADD:
        p.hand_size[p.turn] -= 1
        for slot in range(_slot_of(p, critter), HAND * p.turn + p.hand_size[p.turn]):
            p.hands[slot] = p.hands[slot + 1]
        p.gain += pearls(critter)
    elif kind == DONE:
        _close_offer(p)
    else:
        if p.rank[place] < p.down:
            p.down -= 1
            _exchange_ranks(p, place, p.order[p.down])
        if likes(p.reef[place], p.offer):
            p.chain[p.length] = place
            p.length += 1
            p.gain += pearls(p.reef[place])
        else:
            p.refused = 1


@helper
def _close_offer(p: Struct) -> None:
    p.pearls[p.turn] += p.gain
    p.finale_offers += p.finale
    p.finale_pearls += p.finale * p.gain
    p.held[p.turn] &= ~(1 << p.offer)
    p.unused &= ~(1 << p.offer)
    p.holders -= p.held[p.turn] == 0
    for step in range(p.length):
        p.seen[p.chain[step]] = -1
    for place in range(p.size):
        if p.seen[place] < 0:
            p.seen[place] = 0
            if p.drawn < p.deck_size:
                p.reef[place] = p.deck[p.drawn]
                p.drawn += 1
                _turn_down(p, place)
            else:
                p.reef[place] = EMPTY
                p.filled -= 1
                _exchange_ranks(p, place, p.order[p.filled])
    p.offer, p.length = NO_COLOUR, 0
    if not p.holders or not p.filled:
        p.ended_by = 20
    elif p.holders == 1 and p.has_finale:
        _next_holder(p)
        p.finale, p.down = 1, 0
    elif not p.unused:
        _end_turn(p, p.calls)


@inlined
def _next_holder(p: Struct) -> None:
    while True:
        p.turn = p.turn + 1 if p.turn + 1 < p.players else 0
        p.unused = p.held[p.turn]
        if p.unused:
            return


@inlined
def _end_turn(p: Struct, calls: int) -> None:
    p.quiet = 0 if p.offered else p.quiet + 1
    p.offered, p.calls = 0, calls
    p.turns += 1
    _next_holder(p)
    if calls >= p.holders:
        p.ended_by = 21
    elif p.quiet >= p.patience * p.holders:
        p.ended_by = 22


@helper
def fill_sight(p: Struct, s: sight.Sight) -> None:
    """Fill in the sight of the player to move: all that a compiled bot gets."""
    me = p.turn
    for place in range(p.size):
        face_up = p.down <= p.rank[place]
        s.known[place] = p.reef[place] * (face_up | (p.seen[place] >> me & 1))
        s.face_up[place], s.chained[place] = face_up, 0
    s.known[p.size] = EMPTY
    for step in range(p.length):
        s.chained[p.chain[step]] = 1
    for slot in range(HAND):
        s.hand[slot] = p.hands[HAND * me + slot]
    s.rivals_hold = s.rival_tentacles = 0
    for rival in range(p.players):
        if rival != me:
            s.rivals_hold |= p.held[rival]
            s.rival_tentacles += count_bits(p.held[rival])
    s.size, s.hand_size, s.held, s.unused = p.size, p.hand_size[me], p.held[me], p.unused
    s.holders, s.lead, s.peeked, s.offer = p.holders, lead(p, me), p.peeked[me], p.offer
    s.last = p.chain[p.length - 1] if p.length and not p.refused else p.size
    s.offered, s.calls, s.quiet, s.finale = p.offered, p.calls, p.quiet, p.finale
    s.has_finale, s.patience = p.has_finale, p.patience
    s.trade_face_up, s.wild_from_hand = p.trade_face_up, p.wild_from_hand


@helper
def fill_keen_sight(p: Struct, s: sight.Sight) -> None:
    """With what a `Tactics` gets besides. Who has seen which spot is public."""
    fill_sight(p, s)
    rivals = ~(1 << p.turn)
    for place in range(p.size):
        s.watched[place] = s.face_up[place] | (p.seen[place] & rivals != 0)
    s.typical, s.players = p.typical, p.players


@inlined
def lead(p: Struct, player: int) -> int:
    best = 0
    for rival in range(p.players):
        if rival != player:
            best = max(best, p.pearls[rival])
    return int(p.pearls[player] - best)


@inlined
def _is_first_copy(p: Struct, slot: int) -> bool:
    """Twins in a hand make one move, not two."""
    return _slot_of(p, p.hands[slot]) == slot


@inlined
def random_move(p: Struct, s: sight.Sight) -> int:
    """Uniform over the legal moves, which it counts and never lists."""
    if p.offer != NO_COLOUR:
        return _random_in_offer(p, s)
    tentacles, hand = count_bits(p.unused), p.hand_size[p.turn]
    actors = 1 if p.finale else tentacles
    tradable = p.filled if p.finale or p.trade_face_up else p.down
    peeks = actors * (1 if p.down == 1 else p.down * (p.down - 1) >> 1)
    pairs = peeks + actors * (p.filled * (p.filled - 1) >> 1)
    trades = pairs + actors * hand * tradable
    offers = trades + tentacles * p.filled
    while True:
        choice, colours = below(p.rng, offers + 2 - p.finale), p.unused
        skip = below(p.rng, tentacles)
        for skipped in range(3):
            colours &= colours - (skipped < skip)
        colour = count_bits((colours & -colours) - 1)
        actor = NO_COLOUR if p.finale else colour
        if choice < pairs:
            # Peek or swap, by arithmetic: a branch here would be mispredicted half the time.
            swapping = choice >= peeks
            places = p.down + swapping * (p.filled - p.down)
            a, b = below(p.rng, places), below(p.rng, places - 1)
            b += (b >= a) & (places > 1)
            return move_code(PEEK + swapping * (SWAP - PEEK), actor, p.order[a], p.order[b])
        if choice >= offers:
            return move_code(PASS + choice - offers, NO_COLOUR, 0, 0)
        if choice >= trades:
            return move_code(OFFER, colour, p.order[below(p.rng, p.filled)], 0)
        slot = HAND * p.turn + below(p.rng, hand)
        if _is_first_copy(p, slot):
            return move_code(TRADE, actor, p.order[below(p.rng, tradable)], p.hands[slot])


@helper
def _random_in_offer(p: Struct, s: sight.Sight) -> int:
    while True:
        choice = below(p.rng, 4 + HAND + 1)
        if choice == 4 + HAND:
            return move_code(DONE, NO_COLOUR, 0, 0)
        if choice >= 4:
            slot = HAND * p.turn + choice - 4
            critter = p.hands[slot]
            if choice - 4 < p.hand_size[p.turn] and _is_first_copy(p, slot):
                allowed = p.wild_from_hand or not critter & WILD
                if allowed and likes(critter, p.offer):
                    return move_code(ADD, NO_COLOUR, 0, critter)
        elif not p.refused:
            place = s.near[4 * p.chain[p.length - 1] + choice]
            free = p.reef[place] != EMPTY
            for step in range(p.length):
                free &= p.chain[step] != place
            if free:
                return move_code(SHARE, NO_COLOUR, place, 0)
