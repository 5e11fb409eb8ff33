"""Strong play between offers: peek, hoard, hide, build or spoil, whichever scores most.

Two neighbours that like a colour have a bond, worth their pearls times the player's `taste` for
that colour: above 0 for the one that it builds, and below 0 for those that it spoils. The scores
are in no unit but each other's. Each `consider_` leaves the best so far in `move` and `merit`.
"""

from typing import TYPE_CHECKING

from tentacles_nb.reef.bots.codes import (
    EMPTY,
    NO_COLOUR,
    NO_LIMIT,
    PASS,
    PEEK,
    SWAP,
    TRADE,
    UNKNOWN,
    WAYS,
    Sight,
    count_bits,
    likes,
    may,
    move_code,
    pearls,
)
from tentacles_nb.reef.bots.policy import can_add, peek
from tentacles_nb.reef.bots.sight import HOUSE_PEARLS

if TYPE_CHECKING:
    from tentacles_nb.reef.bots import Tactics


def prepare(s: Sight, t: "Tactics") -> int:
    colour, last = favourite(s, s.held), count_bits(s.unused) == 1
    tentacle = spare(s, colour)
    peeks = t.peeks if may(s, PEEK) else 0
    if s.unknown >= 2 and peeks and not last:
        return peek(s, tentacle, True)  # Look first, and act on it with the turn's last tentacle.
    builds = t.builds if s.behind else 0
    set_taste(s, colour, builds, favourite(s, s.rivals_hold), 0 if s.pressed else t.spoils)
    if s.unknown and peeks:
        s.move, s.merit = peek(s, tentacle, True), in_deck_pearls(s, peeks * min(s.unknown, 2))
    # Only the hand that ends the turn counts, so rich critters may pass through the reef till then.
    if may(s, TRADE):
        consider_trades(s, tentacle, t.hoards if last else t.hoards // 6, t.hides)
    if may(s, SWAP):
        consider_swaps(s, tentacle, stray(s, colour, builds) if builds else linchpin(s))
    return int(s.move)


def in_deck_pearls(s: Sight, house_pearls: int) -> int:
    """Amounts were tuned on the house deck, and grow with a richer one."""
    return int(house_pearls * s.typical // HOUSE_PEARLS)


def favourite(s: Sight, colours: int) -> int:
    best, most = 0, -1
    for colour in range(4):
        worth = 2 * s.riches[colour] + s.in_hand[colour]
        if likes(colours, colour) and worth > most:
            best, most = colour, worth
    return best


def spare(s: Sight, saved: int) -> int:
    """The unused tentacle with the least to offer. The saved one acts last."""
    best, least = saved, NO_LIMIT
    for colour in range(4):
        worth = s.riches[colour] + s.in_hand[colour]
        if colour != saved and likes(s.unused, colour) and worth < least:
            best, least = colour, worth
    return best


def set_taste(s: Sight, built: int, builds: int, feared: int, spoils: int) -> None:
    """Start weighing moves, with `pass` as the one to beat. The feared colour counts twice."""
    for colours in range(16):
        theirs = colours & s.rivals_hold
        threat = count_bits(theirs) + likes(theirs, feared)
        s.taste[colours] = builds * likes(colours, built) - spoils * threat
    for place in range(s.size):
        s.bonds[place] = bonds(s, s.known[place], place)
    s.move, s.merit = move_code(PASS, NO_COLOUR, 0, 0), 0


def bonds(s: Sight, critter: int, place: int) -> int:
    total = four_bonds(s, critter, WAYS * place)
    return total + four_bonds(s, critter, WAYS * place + 4) if s.ways > 4 else total


def four_bonds(s: Sight, critter: int, first: int) -> int:
    """At the edges, or at the corners. A loop of a fixed length is unrolled in a kernel."""
    total = 0
    for way in range(4):
        other = s.known[s.near[first + way]]
        total += s.taste[critter & other & 15] * (pearls(critter) + pearls(other))
    return total


def keepsake(s: Sight, critter: int) -> int:
    """A critter in the hand counts once if its holder can score it, and once if a rival could."""
    usable = critter & s.held != 0 and can_add(s, critter)
    return pearls(critter) * (int(usable) + int(critter & s.rivals_hold != 0))


def consider_trades(s: Sight, tentacle: int, hoards: int, hides: int) -> None:
    """Part with the poorest of the hand. A rival who knew that spot has to peek at it again."""
    given, least = UNKNOWN, NO_LIMIT
    for slot in range(s.hand_size):
        if keepsake(s, s.hand[slot]) < least:
            given, least = s.hand[slot], keepsake(s, s.hand[slot])
    doubt = in_deck_pearls(s, 3)
    for place in range(s.size if s.hand_size else 0):
        critter = s.known[place]
        if critter > UNKNOWN and (s.trade_face_up or not s.face_up[place]):
            hidden = doubt + count_bits(critter & s.rivals_hold) * pearls(critter)
            merit = hoards * (keepsake(s, critter) - least) + hides * hidden * s.watched[place]
            merit += bonds(s, given, place) - s.bonds[place]
            if merit > s.merit:
                s.move, s.merit = move_code(TRADE, tentacle, place, given), merit


def stray(s: Sight, colour: int, builds: int) -> int:
    """The place of the richest, loneliest critter that likes the colour; else `size`."""
    best, most = s.size, -NO_LIMIT
    for place in range(s.size):
        worth = builds * pearls(s.known[place]) - s.bonds[place]
        if likes(s.known[place], colour) and worth > most:
            best, most = place, worth
    return int(best)


def linchpin(s: Sight) -> int:
    """The place that does most to hold the rivals' chains together; else `size`."""
    best, least = s.size, 0
    for place in range(s.size):
        if s.bonds[place] < least:
            best, least = place, s.bonds[place]
    return int(best)


def consider_swaps(s: Sight, tentacle: int, place: int) -> None:
    critter = s.known[place]
    for other in range(s.size if place < s.size else 0):
        partner = s.known[other]
        if partner != EMPTY and other != place:
            s.known[place], s.known[other] = partner, critter
            merit = bonds(s, critter, other) + bonds(s, partner, place)
            merit -= s.bonds[place] + s.bonds[other]
            s.known[place], s.known[other] = critter, partner
            if merit > s.merit:
                s.move, s.merit = move_code(SWAP, tentacle, place, other), merit
