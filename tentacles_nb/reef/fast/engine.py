"""The rules of Reef Friends for the fast engine: a position is one struct, changed in place.

It trusts every move to be legal. Places, critters and moves are the numbers of bots/codes.py.
"""

from tentacles_nb.compiled.compiling import Struct, functions_of, helper, inlined
from tentacles_nb.compiled.splitmix import below
from tentacles_nb.reef.bots import chains, codes, memory, plans, policy, preparing, tactics
from tentacles_nb.reef.bots.codes import (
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
    WAYS,
    WILD,
    Sight,
    count_bits,
    likes,
    move_code,
    move_parts,
    pearls,
)
from tentacles_nb.reef.fast.layout import HAND, WORDS

_SMALL = (
    *(likes, pearls, count_bits, move_code, move_parts, codes.may, policy.can_add),
    *(
        preparing.bonds,
        preparing.four_bonds,
        preparing.keepsake,
        preparing.in_deck_pearls,
        plans.brought,
        plans.is_off_path,
    ),
)
for _small in _SMALL:
    inlined(_small)
for _module in (memory, chains, policy, plans, preparing, tactics):
    for _larger in functions_of(_module):
        if _larger not in _SMALL:
            helper(_larger)


@helper
def lay_out(opening: Struct, p: Struct) -> None:
    """Start a game from the public facts of its `opening`, and from the deck as it lies."""
    for word in range(WORDS):
        p.words[word] = opening.words[word]
    for player in range(p.players):
        for slot in range(p.hand_size[player]):
            p.hands[HAND * player + slot] = p.deck[p.drawn]
            p.drawn += 1
    for place in range(p.size + 1):
        p.seen[place], p.reef[place] = opening.seen[place], opening.reef[place]
        p.order[place], p.rank[place] = opening.order[place], opening.rank[place]
        if p.reef[place] != EMPTY:
            p.reef[place] = p.deck[p.drawn]
            p.drawn += 1
    p.deck_size += p.drawn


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


@inlined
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
        p.calls = p.refused = p.gain = p.added = 0
    if kind == ADD:
        p.hand_size[p.turn] -= 1
        for slot in range(_slot_of(p, critter), HAND * p.turn + p.hand_size[p.turn]):
            p.hands[slot] = p.hands[slot + 1]
        p.gain, p.added = p.gain + pearls(critter), 1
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
            p.refused = place + 1


@helper
def _close_offer(p: Struct) -> None:
    if p.length or p.added:
        p.gain, p.bonus = p.gain + p.bonus, 0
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
        if not p.finale:
            _next_holder(p)
            p.finale, p.down, p.offered, p.quiet = 1, 0, 0, 0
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
    p.bonus += p.oyster * (p.quiet > 0 and p.holders > 1)
    p.offered, p.calls = 0, calls
    p.turns += 1
    _next_holder(p)
    if calls >= p.holders:
        p.ended_by = 21
    elif p.quiet >= p.patience * p.holders:
        p.ended_by = 22


@helper
def fill_sight(p: Struct, s: Sight) -> None:
    """Fill in the sight of the player to move: all that a compiled bot gets.

    Who has seen which spot is public.
    """
    me, down = p.turn, p.down
    for place in range(p.size):
        face_up, seen = down <= p.rank[place], p.seen[place]
        s.known[place] = p.reef[place] * (face_up | (seen >> me & 1))
        s.face_up[place], s.watched[place] = face_up, face_up | (seen & ~(1 << me) != 0)
    s.known[p.size], s.links = EMPTY, p.length
    for step in range(p.length):
        s.chained[step] = p.chain[step]
    for slot in range(p.hand_size[me]):
        s.hand[slot] = p.hands[HAND * me + slot]
    s.rivals_hold = s.rival_tentacles = 0
    for rival in range(p.players):
        if rival != me:
            s.rivals_hold |= p.held[rival]
            s.rival_tentacles += count_bits(p.held[rival])
    s.bonus, s.hand_size, s.held, s.unused = p.bonus, p.hand_size[me], p.held[me], p.unused
    s.holders, s.lead, s.peeked, s.offer = p.holders, lead(p, me), p.peeked[me], p.offer
    s.last = p.chain[p.length - 1] if p.length and not p.refused else p.size
    s.offered, s.calls, s.quiet, s.finale = p.offered, p.calls, p.quiet, p.finale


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
def random_move(p: Struct, s: Sight) -> int:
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
def _random_in_offer(p: Struct, s: Sight) -> int:
    while True:
        choice = below(p.rng, p.ways + p.dealt + 1)
        if choice == p.ways + p.dealt:
            return move_code(DONE, NO_COLOUR, 0, 0)
        if choice >= p.ways:
            slot = HAND * p.turn + choice - p.ways
            critter = p.hands[slot]
            if choice - p.ways < p.hand_size[p.turn] and _is_first_copy(p, slot):
                allowed = p.wild_from_hand or not critter & WILD
                if allowed and likes(critter, p.offer):
                    return move_code(ADD, NO_COLOUR, 0, critter)
        elif not p.refused:
            place = s.near[WAYS * p.chain[p.length - 1] + choice]
            free = p.reef[place] != EMPTY
            for step in range(p.length):
                free &= p.chain[step] != place
            if free:
                return move_code(SHARE, NO_COLOUR, place, 0)
