"""What lets the course see that a try at Reef Friends can no longer succeed."""

from collections.abc import Hashable, Iterable, Iterator

from tentacles_nb.course.script import Conditions, Facts, number
from tentacles_nb.course.syllabus import Lookahead
from tentacles_nb.reef import Game, View
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.state import State


def moves(view: View, goal: Conditions) -> Iterator[Move]:
    """Unless the goal is about what you know, one peek with a tentacle is as good as another."""
    every_peek, peeked = goal.mention("peeked", "known", "richest"), set()
    for move in view.legal_moves():
        if move.kind != "peek" or every_peek or move.colour not in peeked:
            yield move
        if move.kind == "peek":
            peeked.add(move.colour)


def key(game: Game) -> Hashable:
    state = game._state
    public = state.public._replace(used=tuple(sorted(state.public.used)))
    return public, state.reef, tuple([tuple(sorted(hand)) for hand in state.hands])


def promise(game: Game, facts: Facts, goal: Conditions, last_turn: bool) -> int | None:
    """The most pearls that one offer might gather as things lie, if the goal is in reach at all."""
    state = game._state
    public, player = state.public, state.public.turn
    colours = public.unused if last_turn else public.tentacles[player]
    offers = int(min(len(colours), goal.most("offers") - number(facts, "offers")))
    can_prepare = public.finale or not last_turn or len(colours) > 1
    stock = [*state.reef, *state.hands[player], *(state.drifters if offers > 1 else ())]
    if not last_turn and not public.finale:  # A rival's moves may bring anything into the reef.
        stock = [*state.reef, *state.drifters, *(c for hand in state.hands for c in hand)]

    if "R20" in goal.values("ended", "=") and last_turn and public.holders[1:]:
        # To bare the reef takes an offer, and a trade for each critter that would refuse them all.
        unwanted = sum(
            not set(critter.colours) & set(colours) for critter in filter(None, state.reef)
        )
        if unwanted >= len(colours):
            return None

    now = {colour: _as_they_lie(state, colour) for colour in colours}
    open_now = public.offer and public.offer.colour
    ever = {
        colour: (_worth(stock, colour),) * 2 if can_prepare and colour != open_now else now[colour]
        for colour in colours
    }
    best = sorted([whole for _, whole in ever.values()], reverse=True)[:offers]
    if number(facts, "pearls") + sum(best) < goal.least("pearls"):
        return None
    wanted = goal.values("colour", "=")
    chain, whole = goal.least("chain_pearls"), goal.least("offer_pearls")
    options = [*ever.items(), (str(facts["colour"]), _latest(facts))]
    if not any(c in (wanted or [c]) and a >= chain and b >= whole for c, (a, b) in options):
        return None
    worths = [now[colour][not chain] for colour in colours if colour in (wanted or [colour])]
    if goal.mention("pearls", "ended"):
        return 2 * (number(facts, "pearls") + sum(sorted(worths)[-offers:])) + bool(open_now)
    return 2 * max(worths, default=0) + bool(open_now)


def _latest(facts: Facts) -> tuple[int, int]:
    return number(facts, "chain_pearls"), number(facts, "offer_pearls")


def _worth(critters: Iterable[Critter | None], colour: str) -> int:
    return sum([critter.pearls for critter in critters if critter and colour in critter.colours])


def _as_they_lie(state: State, colour: str) -> tuple[int, int]:
    """No more than this can an offer gather now: in its chain, and with the hand."""
    public = state.public
    spots, place, neighbours = public.grid
    offer = public.offer if public.offer and public.offer.colour == colour else None
    friends = {s for s, c in zip(spots, state.reef, strict=True) if c and colour in c.colours}
    starts, chain, added = list(friends), 0, 0
    if offer:
        friends -= set(offer.chain)
        starts = [] if offer.refused else list(neighbours[offer.chain[-1]])
        added = _worth(offer.added, colour)
    for start in starts:
        patch, worth = [start], 0
        for spot in patch:
            if spot in friends:
                friends.remove(spot)
                worth += _worth([state.reef[place[spot]]], colour)
                patch += neighbours[spot]
        chain = max(chain, worth)
    chain += offer.pearls - added if offer else 0
    hand = [c for c in state.hands[public.turn] if public.options.wild_from_hand or not c.wild]
    return chain, chain + added + _worth(hand, colour)


LOOKAHEAD = Lookahead(moves, key, ("offers", "scored", "shown", "peeked", "moved"), promise)
