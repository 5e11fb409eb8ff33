"""The rules of thumb behind a `Style`. Each returns a move's code.

In a kernel, `style` is a struct with the fields of a `Style`.
"""

from typing import TYPE_CHECKING

from tentacles_nb.reef.bots.chains import BLOCKED, best_chain, forget_chain, mark_chain, walk, weigh
from tentacles_nb.reef.bots.codes import (
    ADD,
    CALL,
    DONE,
    EMPTY,
    NO_COLOUR,
    NO_LIMIT,
    NO_MOVE,
    OFFER,
    PASS,
    PEEK,
    SHARE,
    SWAP,
    TRADE,
    UNKNOWN,
    WAYS,
    WILD,
    Sight,
    count_bits,
    likes,
    may,
    move_code,
    pearls,
)
from tentacles_nb.reef.bots.memory import forget, is_curious

if TYPE_CHECKING:
    from tentacles_nb.reef.bots import Style

STEPS = 400  # The budget of each search for a chain.
OWN_PATIENCE = 12  # So that bots finish a game even with R22 switched off.
FINALE_OFFER = 15  # The pearls to fear from each tentacle that a rival takes into the finale.


def choose(s: Sight, style: "Style") -> int:
    forget(s)
    if s.offer != NO_COLOUR:
        return go_on_offering(s)
    colour = richest_colour(s, s.held if style.enough and not is_last_turn(s) else s.unused)
    if s.finale:
        return play_finale(s, colour)
    if s.calls and s.lead > 0 and may(s, CALL):
        return move_code(CALL, NO_COLOUR, 0, 0)
    return take_turn(s, style, colour)


def is_last_turn(s: Sight) -> bool:
    """Whether patience will have run out by this player's next turn, unless someone offers."""
    return not s.offered and s.quiet + s.holders >= min(s.patience, OWN_PATIENCE) * s.holders


def take_turn(s: Sight, style: "Style", colour: int) -> int:
    """Work toward an offer of this colour, whose own tentacle acts last."""
    in_hand = hand_pearls(s, colour)
    in_sight = weigh(s, colour) + in_hand
    best_chain(s, NO_LIMIT, STEPS)
    worth = max(s.worth, 0) + in_hand
    worth += s.bonus if s.length or in_hand else 0
    spare = s.unused & ~(1 << colour)
    tentacle = first_colour(spare) if spare else colour
    last_turn = is_last_turn(s)
    holding = holds_back(s, style, worth, last_turn)
    free = not holding and likes(s.unused, colour)
    due = free and (worth >= style.enough or last_turn)

    if due and not (spare and style.enough):
        return open_offer(s, colour)
    if last_turn and holding:
        return move_code(CALL if may(s, CALL) else PASS, NO_COLOUR, 0, 0)
    look = NO_MOVE
    if may(s, PEEK) and s.peeked < style.peeks and is_curious(s):
        look = peek(s, tentacle, False)
    if holding and style.spoils:
        move = spoil(s, tentacle) if may(s, SWAP) else NO_MOVE
        move = move if move != NO_MOVE else look
        return move if move != NO_MOVE else move_code(PASS, NO_COLOUR, 0, 0)
    if look != NO_MOVE and in_sight < style.enough and not due:
        return look
    move = build(s, colour, tentacle)
    if move != NO_MOVE:
        return move
    if look != NO_MOVE:
        return look
    return open_offer(s, colour) if free else move_code(PASS, NO_COLOUR, 0, 0)


def holds_back(s: Sight, style: "Style", worth: int, last_turn: bool) -> bool:
    """Whether to keep every tentacle that is left, in the hope of the finale."""
    tentacles = count_bits(s.held)
    if tentacles > style.keeps or s.holders == 1 or (last_turn and is_cornered(s)):
        return False
    if not last_turn or s.lead > 0:
        return True
    gives_finale = tentacles == 1 and s.holders == 2 and s.has_finale != 0
    return bool(gives_finale and s.lead + worth <= FINALE_OFFER * s.rival_tentacles)


def is_cornered(s: Sight) -> bool:
    """Whether only an offer can move the game on, once the bot's own patience has run out."""
    return bool(s.patience > OWN_PATIENCE and not may(s, CALL))


def first_colour(colours: int) -> int:
    return count_bits((colours & -colours) - 1)


def can_add(s: Sight, critter: int) -> bool:
    return may(s, ADD) and (s.wild_from_hand != 0 or critter & WILD == 0)


def hand_score(s: Sight, critter: int, colour: int) -> int:
    """A critter's pearls if it could be added from a hand, or else BLOCKED."""
    if likes(critter, colour) and can_add(s, critter):
        return pearls(critter)
    return BLOCKED


def hand_pearls(s: Sight, colour: int) -> int:
    total = 0
    for slot in range(s.hand_size):
        total += max(hand_score(s, s.hand[slot], colour), 0)
    return total


def richest_colour(s: Sight, colours: int) -> int:
    """Of these, the one that the most pearls in sight would like."""
    best, most = 0, -1
    for colour in range(4):
        if likes(colours, colour):
            total = 0
            for place in range(s.size):
                total += pearls(s.known[place]) * (s.known[place] >> colour & 1)
            for slot in range(s.hand_size):
                total += pearls(s.hand[slot]) * (s.hand[slot] >> colour & 1)
            if total > most:
                best, most = colour, total
    return best


def peek(s: Sight, tentacle: int, wary: bool) -> int:
    """At two unknown critters: those unseen for longest, of which there must be one.

    A `wary` bot then prefers those that no rival has picked over. The last goes with any
    critter that is face down.
    """
    first = second = NO_LIMIT << 20
    for place in range(s.size):
        if s.known[place] == UNKNOWN:
            rank = (wary * s.watched[place] - 2 * s.when[place]) << 10 | place
            first, second = min(first, rank), min(second, max(first, rank))
    first &= 1023
    if second < NO_LIMIT << 20:
        return move_code(PEEK, tentacle, first, second & 1023)
    for place in range(s.size):
        if place != first and s.known[place] != EMPTY and not s.face_up[place]:
            return move_code(PEEK, tentacle, first, place)
    return move_code(PEEK, tentacle, first, first)


def richest_outsider(s: Sight, colour: int, for_hand: bool) -> int:
    """The place, off the marked chain, of the best critter for this colour; else `size`."""
    best, most = s.size, 0
    for place in range(s.size):
        critter = s.known[place]
        if likes(critter, colour) and pearls(critter) > most and not s.marked[place]:
            locked = s.face_up[place] and not (s.finale or s.trade_face_up)
            if not for_hand or (not locked and hand_score(s, critter, colour) != BLOCKED):
                best, most = place, pearls(critter)
    return int(best)


def roomiest_end(s: Sight) -> int:
    """The place beside an end of the marked chain that leaves most room to grow; else `size`."""
    best, most = s.size, -1
    for way in range(2 * s.ways if s.length else 0):
        place = s.near[WAYS * s.chain[0 if way < s.ways else s.length - 1] + way % s.ways]
        if s.known[place] != EMPTY and not s.marked[place]:
            room = 0
            for onward in range(s.ways):
                other = s.near[WAYS * place + onward]
                room += s.known[other] != EMPTY and not s.marked[other]
            if room > most:
                best, most = place, room
    return int(best)


def build(s: Sight, colour: int, tentacle: int) -> int:
    """Bring the best critter outside the chain to its end, or into the hand for a useless one."""
    mark_chain(s)
    outsider, end = richest_outsider(s, colour, False), roomiest_end(s)
    gain = pearls(s.known[outsider]) if end < s.size and end != outsider and may(s, SWAP) else 0
    wanted = richest_outsider(s, colour, True) if may(s, TRADE) else s.size
    if wanted < s.size and pearls(s.known[wanted]) >= gain:
        for slot in range(s.hand_size):
            mine = s.hand[slot]
            if not mine & s.held or (mine & WILD and not s.wild_from_hand):
                return move_code(TRADE, tentacle, wanted, mine)
    return move_code(SWAP, tentacle, outsider, end) if gain > 0 else NO_MOVE


def spoil(s: Sight, tentacle: int) -> int:
    """Cut the chain that the rivals want most, with a critter that would refuse them."""
    colour = richest_colour(s, s.rivals_hold)
    weigh(s, colour)
    best_chain(s, NO_LIMIT, STEPS)
    if s.length >= 3:
        middle, best, least = s.chain[s.length // 2], s.size, NO_LIMIT
        for place in range(s.size):
            if s.known[place] > UNKNOWN and not likes(s.known[place], colour):
                friends = 0
                for way in range(s.ways):
                    friends += likes(s.known[s.near[WAYS * place + way]], colour)
                if friends < least:
                    best, least = place, friends
        if best < s.size:
            return move_code(SWAP, tentacle, middle, best)
    return NO_MOVE


def open_offer(s: Sight, colour: int) -> int:
    """At the head of the chain that was found, or else blind."""
    if s.length:
        return move_code(OFFER, colour, s.chain[0], 0)
    start = 0
    for place in range(s.size):
        if s.known[place] == UNKNOWN:
            return move_code(OFFER, colour, place, 0)
        if s.known[place] != EMPTY:
            start = place
    return move_code(OFFER, colour, start, 0)


def go_on_offering(s: Sight) -> int:
    """Follow the known critters, then try an unknown one, then add from the hand."""
    if s.last < s.size:
        total = weigh(s, s.offer)
        for link in range(s.links):
            total -= s.weight[s.chained[link]]
            s.weight[s.chained[link]] = BLOCKED
        s.weight[s.last] = 0
        forget_chain(s)
        walk(s, s.last, total, s.size + STEPS)
        if s.length > 1:
            return move_code(SHARE, NO_COLOUR, s.chain[1], 0)
        for way in range(s.ways):
            place = s.near[WAYS * s.last + way]
            if s.known[place] == UNKNOWN:
                return move_code(SHARE, NO_COLOUR, place, 0)
    for slot in range(s.hand_size):
        if hand_score(s, s.hand[slot], s.offer) != BLOCKED:
            return move_code(ADD, NO_COLOUR, 0, s.hand[slot])
    return move_code(DONE, NO_COLOUR, 0, 0)


def play_finale(s: Sight, colour: int) -> int:
    """Line up every critter of this colour, fill the hand with those that don't fit, and offer."""
    total, stuck, count = weigh(s, colour), UNKNOWN, 0
    best_chain(s, NO_LIMIT, STEPS)
    for slot in range(s.hand_size if may(s, TRADE) else 0):
        if likes(s.hand[slot], colour) and hand_score(s, s.hand[slot], colour) == BLOCKED:
            stuck = max(stuck, s.hand[slot])
            count += 1
    if not count and s.worth >= total:
        return open_offer(s, colour)
    move = line_up(s, colour, count, stuck) if may(s, SWAP) else NO_MOVE
    if move != NO_MOVE:
        return move
    mark_chain(s)
    wanted = richest_outsider(s, colour, True) if may(s, TRADE) else s.size
    for slot in range(s.hand_size if wanted < s.size else 0):
        if hand_score(s, s.hand[slot], colour) < pearls(s.known[wanted]):
            return move_code(TRADE, NO_COLOUR, wanted, s.hand[slot])
    return open_offer(s, colour)


def line_up(s: Sight, colour: int, count: int, stuck: int) -> int:
    """Along a track that depends on the holes alone, which it leaves in `chain`.

    The hand has `count` critters that score only in the reef, of which `stuck` is the richest.
    """
    for place in range(s.size):
        count += likes(s.known[place], colour)
        s.weight[place] = BLOCKED if s.known[place] == EMPTY else 1
    best_chain(s, count, STEPS)
    mark_chain(s)
    poorest, least = 0, NO_LIMIT
    for step in range(s.length):
        critter = s.known[s.chain[step]]
        score = pearls(critter) if likes(critter, colour) else BLOCKED
        if score < least:
            poorest, least = s.chain[step], score
    for place in range(s.size):
        critter = s.known[place]
        if likes(critter, colour) and pearls(critter) > least and not s.marked[place]:
            return move_code(SWAP, NO_COLOUR, place, poorest)
    if stuck and (pearls(stuck) > least or hand_score(s, s.known[poorest], colour) != BLOCKED):
        return move_code(TRADE, NO_COLOUR, poorest, stuck)
    return NO_MOVE
