"""A kernel's position as encoding.py has a view: the observation, and the mask of actions.

`at` says where each part of an observation begins, and `first` each block of actions. `kinds` is
each critter's place among the encoding's cards, by its code.
"""

from tentacles_nb.compiled.compiling import Numbers, Struct, helper, inlined
from tentacles_nb.reef.bots.codes import (
    EMPTY,
    NO_COLOUR,
    NO_LIMIT,
    WAYS,
    WILD,
    Sight,
    likes,
    pearls,
)
from tentacles_nb.reef.fast.layout import HAND


@helper
def observe(p: Struct, me: int, kinds: Numbers, scored: Numbers, at: Struct, out: Numbers) -> None:
    for index in range(len(out)):
        out[index] = 0
    for place in range(p.size):
        critter = p.reef[place]
        face_up = p.down <= p.rank[place] < p.filled
        known = critter * (face_up | (p.seen[place] >> me & 1))
        out[at.empty + place], out[at.face_up + place] = critter == EMPTY, face_up
        out[at.known + place], out[at.wild + place] = known > 0, known & WILD > 0
        out[at.worth + place] = pearls(known)
        for colour in range(4):
            out[at.likes + 4 * place + colour] = likes(known, colour)
    for slot in range(p.hand_size[me]):
        out[at.hand + kinds[p.hands[HAND * me + slot]]] += 1
    for kind in range(len(scored)):
        out[at.scored + kind] = scored[kind]
    for row in range(p.players):
        player = (me + row) % p.players
        for place in range(p.size):
            out[at.seen_by + p.players * place + row] = p.seen[place] >> player & 1
        for colour in range(4):
            out[at.tentacles + 4 * row + colour] = likes(p.held[player], colour)
        out[at.pearls + row], out[at.hand_sizes + row] = p.pearls[player], p.hand_size[player]
        out[at.turn + row] = player == p.turn and not p.ended_by
    if p.offer != NO_COLOUR:
        out[at.offer + p.offer], out[at.offer_pearls] = 1, p.gain
        for link in range(p.length):
            out[at.chain + p.chain[link]] = link + 1
        if p.refused:
            out[at.refused + p.refused - 1] = 1
    for colour in range(4):
        out[at.used + colour] = likes(p.held[p.turn] & ~p.unused, colour)
    out[at.seat + me], out[at.drifters], out[at.finale] = 1, p.deck_size - p.drawn, p.finale
    out[at.offered], out[at.calls] = p.offered, p.calls
    if p.patience < NO_LIMIT and p.holders:
        out[at.patience_used] = min(1.0, p.quiet / (p.patience * p.holders))
    if p.bonus:
        out[at.bonus] = p.bonus


@helper
def mark_legal(p: Struct, s: Sight, kinds: Numbers, first: Struct, mask: Numbers) -> None:
    """For the player to move, in a mask of zeros."""
    if p.offer != NO_COLOUR:
        _mark_in_offer(p, s, kinds, first, mask)
        return
    size, cards = p.size, first.done - first.add
    pairs, tradable = size * (size - 1) // 2, p.filled if p.finale or p.trade_face_up else p.down
    for colour in range(NO_COLOUR + 1):
        if likes(p.unused, colour):
            for place in range(size):
                mask[first.offer + size * colour + place] = p.rank[place] < p.filled
        if colour == NO_COLOUR if p.finale else likes(p.unused, colour):
            _mark_pairs(p, p.filled, mask, first.swap + pairs * colour)
            for slot in range(p.hand_size[p.turn]):
                trades = first.trade + size * cards * colour + kinds[p.hands[HAND * p.turn + slot]]
                for rank in range(tradable):
                    mask[trades + cards * p.order[rank]] = 1
            peeks = first.peek + (pairs + size) * colour
            if p.down == 1:
                mask[peeks + pairs + p.order[0]] = 1
            elif p.down:
                _mark_pairs(p, p.down, mask, peeks)
    mask[first.pass_], mask[first.call] = 1, not p.finale


@inlined
def _mark_pairs(p: Struct, ranks: int, mask: Numbers, start: int) -> None:
    """Each pair of the places that come first in `order`."""
    for one in range(p.size):
        later = mask[start : start + p.size - one - 1]
        for other in range(len(later) if p.rank[one] < ranks else 0):
            later[other] = p.rank[one + 1 + other] < ranks
        start += len(later)


@inlined
def _mark_in_offer(p: Struct, s: Sight, kinds: Numbers, first: Struct, mask: Numbers) -> None:
    for way in range(0 if p.refused else p.ways):
        place = s.near[WAYS * p.chain[p.length - 1] + way]
        if p.reef[place] != EMPTY:
            mask[first.share + place] = 1
    for link in range(p.length):
        mask[first.share + p.chain[link]] = 0
    for slot in range(p.hand_size[p.turn]):
        critter = p.hands[HAND * p.turn + slot]
        allowed = p.wild_from_hand != 0 or critter & WILD == 0
        mask[first.add + kinds[critter]] = allowed and likes(critter, p.offer)
    mask[first.done] = 1
