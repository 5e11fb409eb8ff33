"""Strong play: when to offer. Each function that chooses returns a move's code.

It builds and offers within one turn, so that no rival gets to spoil the chain, and it is choosy
while R22 leaves it time. In a kernel, `t` is a struct with the fields of a `Tactics`.
"""

from typing import TYPE_CHECKING

from tentacles_nb.reef.bots import policy
from tentacles_nb.reef.bots.codes import (
    CALL,
    NO_COLOUR,
    NO_LIMIT,
    NO_MOVE,
    PASS,
    SWAP,
    UNKNOWN,
    Sight,
    count_bits,
    likes,
    may,
    move_code,
    pearls,
)
from tentacles_nb.reef.bots.memory import forget
from tentacles_nb.reef.bots.plans import next_step, plan
from tentacles_nb.reef.bots.policy import OWN_PATIENCE, first_colour, hand_pearls, is_cornered
from tentacles_nb.reef.bots.preparing import in_deck_pearls, prepare, spare
from tentacles_nb.reef.options import PRINTED

if TYPE_CHECKING:
    from tentacles_nb.reef.bots import Tactics

USUAL_HAND = PRINTED.hand_size


def choose(s: Sight, t: "Tactics") -> int:
    forget(s)
    if s.offer != NO_COLOUR:
        return policy.go_on_offering(s)
    if s.finale:
        return policy.play_finale(s, policy.richest_colour(s, s.held))
    take_stock(s)
    call = move_code(CALL, NO_COLOUR, 0, 0)
    if s.ahead and s.calls + 1 >= s.holders and may(s, CALL):
        return call
    gives_finale = count_bits(s.held) == 1 and s.holders == 2 and s.has_finale
    cornered = not s.turns and is_cornered(s)
    move = last_offer(s, t) if gives_finale and not cornered else strike(s, t, cornered)
    if move != NO_MOVE:
        return move
    move = prepare(s, t)
    # Where R22 is slow or off, only calls can end a game in which nobody wants to offer.
    overdue = not s.turns and s.patience > OWN_PATIENCE and may(s, CALL)
    return call if overdue and (count_bits(s.unused) == 1 or move & 15 == PASS) else move


def take_stock(s: Sight) -> None:
    clock = min(s.patience, OWN_PATIENCE) * s.holders - (0 if s.offered else s.quiet + 1)
    s.turns = max(clock, 0) // s.holders
    s.ahead = s.lead > 0 and s.holders > 1
    s.behind = s.lead < 0 or s.holders == 1
    # With level scores, whoever has the clock's very last turn can leave the offer to the others.
    s.pressed = s.behind or (not s.ahead and clock % s.holders != 0)
    unknown = red = green = blue = yellow = 0  # Spelt out, because this runs at every move.
    for place in range(s.size):
        critter = s.known[place]
        unknown += critter == UNKNOWN
        red += pearls(critter) * likes(critter, 0)
        green += pearls(critter) * likes(critter, 1)
        blue += pearls(critter) * likes(critter, 2)
        yellow += pearls(critter) * likes(critter, 3)
    s.unknown, s.riches[0], s.riches[1], s.riches[2], s.riches[3] = (
        unknown,
        red,
        green,
        blue,
        yellow,
    )
    for colour in range(4):
        s.in_hand[colour] = hand_pearls(s, colour)


def wanted(s: Sight, t: "Tactics") -> int:
    """The pearls that an offer must be worth just now."""
    if s.ahead and s.turns <= 1 and s.lead > s.bonus:
        return NO_LIMIT  # An offer would wind the clock up again.
    level, held = not (s.ahead or s.behind), count_bits(s.held)
    if level and t.draws:
        return NO_LIMIT
    theirs, crowd = s.rival_tentacles // max(s.holders - 1, 1), max(s.players - 2, 0)
    bar = t.choosy * s.turns // (10 + 20 * crowd)
    bar += (USUAL_HAND - s.dealt) // 2  # Larger hands hoard more, which leaves the reef poorer.
    if s.oyster:
        # A rival who keeps tentacles for the finale has to be outscored with fewer.
        bar += t.per_tentacle * max(theirs - held, 0)
        bar += t.dawdles if level else t.ripens * (held - 1)
    else:
        usual = t.opening if level else t.enough + t.per_tentacle * (held + theirs - 6)
        bar += t.closing if held <= 2 else usual
        bar += t.cushion if s.ahead else 0 if s.pressed else t.waits
        bar = bar * 10 // (10 + crowd)  # In a crowd, whoever waits finds the reef picked bare.
    # Once the turn is under way it settles for a little less, or it might leave a plan half built.
    bar = in_deck_pearls(s, bar - (s.unused != s.held))
    return int(bar - (t.pries if s.oyster else t.grabs) * s.bonus // 10)


def strike(s: Sight, t: "Tactics", cornered: bool) -> int:
    """The next step of the best plan that is good enough, if there is one."""
    must = cornered or (not s.turns and (s.behind or not (s.ahead or t.draws)))
    bar, swaps = wanted(s, t), count_bits(s.unused) - 1 if may(s, SWAP) else 0
    # The last tentacle only keeps the finale from the rival, so the one before it has to overtake.
    decisive = not s.ahead and count_bits(s.held) <= 1 + s.has_finale
    best, most = NO_MOVE, -1
    for colour in range(4):
        if likes(s.unused, colour):
            # A hand can score later as well, but a colour that a rival holds may be gone by then.
            extra = s.in_hand[colour] * t.hand // 10
            extra += in_deck_pearls(s, t.snatches) * likes(s.rivals_hold, colour)
            need = max(bar - extra, 1 - s.lead - s.in_hand[colour] - s.bonus if decisive else 0)
            if s.bonus and not s.in_hand[colour]:
                need = max(need, 1)
            need = max(0 if must else need, most + 1 - extra)
            if s.riches[colour] >= need and plan(s, colour, swaps, need, t.steps):
                tentacle = spare(s, colour) if swaps else colour
                best, most = next_step(s, colour, tentacle), s.worth + extra
    return best


def last_offer(s: Sight, t: "Tactics") -> int:
    """Give the finale away only to win in spite of it, or when time is up. Call if all is lost."""
    if s.ahead and not s.oyster:
        return NO_MOVE
    colour = first_colour(s.held)
    lead = s.lead + s.in_hand[colour] + s.bonus
    for place in range(s.size):
        if s.known[place] & s.rivals_hold and not likes(s.known[place], colour):
            lead -= pearls(s.known[place])
    hope = in_deck_pearls(s, s.unknown) + s.oyster * s.turns * s.holders
    if lead + s.riches[colour] + hope <= 0 and may(s, CALL):
        return move_code(CALL, NO_COLOUR, 0, 0)
    plan(s, colour, 0, 0, t.steps)
    unseen = in_deck_pearls(s, (s.unknown + s.length) * s.rival_tentacles)
    if s.oyster:
        unseen -= in_deck_pearls(s, t.risks * s.rival_tentacles)
    if lead + s.worth > unseen or (s.behind and not s.turns):
        return policy.open_offer(s, colour)
    return NO_MOVE
