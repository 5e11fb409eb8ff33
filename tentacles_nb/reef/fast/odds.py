"""Odds and best routes, from a view alone. A budget counts the steps of a search."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from tentacles_nb.core.checks import a_view, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.reef.bots.codes import EMPTY, UNKNOWN, likes, pearls
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.fast.belief import WIDTH as QUICK_WIDTH
from tentacles_nb.reef.fast.belief import Belief, Stays
from tentacles_nb.reef.fast.guessing import guess
from tentacles_nb.reef.fast.hauls import addable
from tentacles_nb.reef.fast.layout import HAND
from tentacles_nb.reef.fast.routes import FRESH, Terrain, search
from tentacles_nb.reef.view import View

__all__ = ["Chances", "Route", "best_chain", "chances", "offers"]

BUDGET = 5_000_000
WIDTH = 3_000
MOST_TRADES = 8  # By rivals. Beyond these, the stories of their hands are too many to weigh.
GUESSES = 300
Mix = dict[int, float]  # From a critter's code to its chance, or to its expected copies.


class Chances(NamedTuple):
    likes: dict[str, dict[str, float]]  # By spot, then by colour.
    exact: bool


class Outlook(NamedTuple):
    mixes: list[Mix]  # By place: what may lie there.
    fresh: list[bool]  # By place: whether that is simply a draw from the pool.
    pool: Mix
    exact: bool
    certain: bool  # Whether the rivals' trades leave no doubt.


class Route(NamedTuple):
    spots: tuple[str, ...]
    pearls: float
    exact: bool  # If false, a better route may exist, or the pearls are an estimate.


def chances(view: View, budget: int = WIDTH) -> Chances:
    """The chance that each critter of the reef likes each colour.

    A rival who trades is taken to part with any critter in their hand as readily as another. The
    budget is the number of such stories to keep in mind at once. After many trades the chances are
    estimated from likely deals instead, in which rivals keep their richer critters.
    """
    a_view(view)
    outlook = _outlook(view, view.deck, whole_number(budget, "The budget", 1, None))
    spots = view.public.grid.spots
    odds = {spot: dict.fromkeys(COLOURS, 0.0) for spot in view.public.filled}
    for spot, mix in zip(spots, outlook.mixes, strict=True):
        for colour, name in enumerate(COLOURS if mix else ()):
            odds[spot][name] = _liking(mix, colour)[0] / sum(mix.values())
    return Chances(odds, outlook.exact)


def best_chain(view: View, colour: str, budget: int = BUDGET) -> Route:
    """The chain with the most pearls among the critters in `view.known`."""
    a_view(view)
    check_colour(colour)
    known, spots = view.known, view.public.grid.spots
    friends = [spot in known and known[spot].likes(colour) for spot in spots]
    gains = [known[s].pearls if friend else 0.0 for s, friend in zip(spots, friends, strict=True)]
    terrain = Terrain(view.public.options, [*map(float, friends)], [*map(float, gains)])
    starts = [place for place, friend in enumerate(friends) if friend]
    found = search(terrain, starts, whole_number(budget, "The budget", 1, None))
    if not found:
        return Route((), 0, True)
    best = max(found, key=lambda route: route.value)
    exact = best.value == sum(gains) or all(route.exact for route in found)
    return Route(tuple(spots[place] for place in best.places), round(best.value), exact)


def offers(view: View, colour: str, budget: int = BUDGET) -> dict[str, Route]:
    """For each spot, the best route to plan from it and its expected pearls.

    Those count the hand, and any bonus by its chance.
    """
    a_view(view)
    terrain, exact = _terrain(view, check_colour(colour))
    spots, place, _ = view.public.grid
    filled, hand = view.public.filled, addable(view, colour)
    # With nothing to add, the bonus hangs on the first critter.
    first = [(*terrain.draws, 0.0)[0] if c == FRESH else c for c in terrain.chances]
    extra = {
        spot: sum(c.pearls for c in hand) + view.public.bonus * (1 if hand else first[place[spot]])
        for spot in filled
    }
    found = search(terrain, [place[s] for s in filled], whole_number(budget, "The budget", 1, None))
    return {
        spot: Route(
            tuple(spots[at] for at in path) or (spot,), value + extra[spot], exact and ended
        )
        for spot, (path, value, ended) in zip(filled, found, strict=True)
    }


def onward(view: View, budget: int = BUDGET) -> dict[str, Route]:
    """The same for each spot that the open offer can be shared with: what is still to gain."""
    offer, (spots, place, _) = view.public.offer, view.public.grid
    assert offer
    terrain, exact = _terrain(view, check_colour(offer.colour))
    for spot in offer.chain:
        terrain.chances[place[spot]] = terrain.gains[place[spot]] = 0.0
    nexts = [move.spots[0] for move in view.legal_moves() if move.kind == "share"]
    found = search(terrain, [place[spot] for spot in nexts], budget)
    return {
        spot: Route(tuple(spots[at] for at in places), value, exact and searched)
        for spot, (places, value, searched) in zip(nexts, found, strict=True)
    }


def check_colour(colour: str) -> int:
    if colour not in COLOURS:
        raise SetupError(f"The colour must be {listed(COLOURS, 'or')}, not {quoted(colour)}.")
    return COLOURS.index(colour)


@lru_cache(maxsize=4)
def _outlook(view: View, deck: tuple[Critter, ...], width: int) -> Outlook:
    """A hint asks about one view many times. Equal views may differ in their decks."""
    if sum(e.kind == "trade" and not e.critters[0] for e in view.log) > MOST_TRADES:
        return _guessed_outlook(Stays(view))
    belief = Belief(view, width)
    pool: Mix = defaultdict(float)
    for possibility, chance in belief.chances.items():
        for code, copies in belief.unseen(possibility).items():
            pool[code] += chance * copies
    reefs = [belief.reef(possibility) for possibility in belief.chances]
    fresh = [set(codes) == {UNKNOWN} for codes in zip(*reefs, strict=True)]
    stories = {(story.placed, story.drawn) for story in belief.chances}
    return Outlook(_mixes(belief), fresh, pool, belief.exact, len(stories) == 1)


def _guessed_outlook(stays: Stays) -> Outlook:
    view, first = stays.view, HAND * stays.view.players
    deals = guess(stays, GUESSES * 100 // max(len(view.deck), 100), 0)
    mixes: list[Mix] = [
        {code: copies / len(deals) for code, copies in Counter(codes).items() if code != EMPTY}
        for codes in deals[:, first : first + len(stays.stays)].T.tolist()
    ]
    return Outlook(mixes, [False] * len(mixes), {}, False, False)


def _mixes(belief: Belief) -> list[Mix]:
    """By place: what may lie there."""
    mixes: list[Mix] = [defaultdict(float) for _ in belief.stays]
    for possibility, chance in belief.chances.items():
        unseen = belief.unseen(possibility)
        total = unseen.total()
        for mix, code in zip(mixes, belief.reef(possibility), strict=True):
            if code == UNKNOWN:
                for drawn, copies in unseen.items():
                    mix[drawn] += chance * copies / total
            elif code is not None:
                mix[code] += chance
    return mixes


def _liking(mix: Mix, colour: int) -> tuple[float, float]:
    """The weight of the critters that like the colour, and that weight times their pearls."""
    friends = [(weight, pearls(code)) for code, weight in mix.items() if likes(code, colour)]
    return sum(w for w, _ in friends) + 0.0, sum(w * gain for w, gain in friends) + 0.0


def _terrain(view: View, colour: int) -> tuple[Terrain, bool]:
    """It is exact unless a rival's trades leave spots in doubt: those are taken as independent."""
    mixes, fresh, pool, exact, certain = _outlook(view, view.deck, QUICK_WIDTH)
    through, gains = [], []
    for mix, is_fresh in zip(mixes, fresh, strict=True):
        chance, gain = (FRESH, 0.0) if is_fresh else _liking(mix, colour)
        through.append(chance)
        gains.append(gain)
    (friends, gain), total = _liking(pool, colour), sum(pool.values())
    most = min(through.count(FRESH), round(friends))
    draws = tuple((friends - drawn) / (total - drawn) for drawn in range(most))
    terrain = Terrain(view.public.options, through, gains, draws, gain / (friends or 1))
    return terrain, exact and certain
