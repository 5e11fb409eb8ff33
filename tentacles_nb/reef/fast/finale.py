"""The best arrangement for one offer in the finale, where swaps and trades are free."""

from typing import NamedTuple

from tentacles_nb.core.checks import a_view, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.reef.fast.hauls import addable, can_add
from tentacles_nb.reef.fast.odds import BUDGET, check_colour
from tentacles_nb.reef.fast.routes import Terrain, search
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

__all__ = ["Arrangement", "arrange"]

# Up to this many critters, every track is tried, to find the one that needs the fewest moves.
FEW = 25


class Arrangement(NamedTuple):
    moves: tuple[Move, ...]  # The swaps and trades, then the whole offer as far as `done`.
    chain: tuple[str, ...]
    pearls: int
    exact: bool  # If false, the budget ran out while a longer chain might still have fitted.


def arrange(view: View, colour: str, budget: int = BUDGET) -> Arrangement:
    """The most pearls that this colour can score now, and the moves that score them."""
    a_view(view)
    public = view.public
    check_colour(colour)
    if not public.finale or public.offer or view.player not in view.to_act:
        raise SetupError("Only the player of the finale can arrange the reef, between offers.")
    view.check(Move("offer", colour, (public.filled[0],)))
    # A card is a number here, so that twins can be told apart. It is at a spot, or in the hand.
    cards = [*view.known.values(), *view.hand]
    where: list[str | None] = [*view.known, *[None] * len(view.hand)]
    friends = [card for card, critter in enumerate(cards) if critter.likes(colour)]
    portable = {card for card in friends if can_add(view, cards[card], colour)}
    wanted = len(friends) - len(addable(view, colour))
    track, exact = _track(view, colour, wanted, whole_number(budget, "The budget", 1, None))

    def settled(card: int) -> bool:
        return where[card] in track or (where[card] is None and card in portable)

    # The sets that can score together form a matroid, so taking the best first is optimal.
    chosen: list[int] = []
    room = len(track)
    for card in sorted(friends, key=lambda card: (-cards[card].pearls, not settled(card))):
        if len(chosen) < len(track) + len(view.hand) and (card in portable or room):
            chosen.append(card)
            room -= card not in portable
    in_hand = sorted(
        portable.intersection(chosen),
        key=lambda card: (where[card] is not None, where[card] in track, card),
    )[: len(chosen) - len(track)]
    in_chain = [card for card in chosen if card not in in_hand]

    moves = []
    for card in in_chain + in_hand:
        homes: set[str | None] = set(track) if card in in_chain else {None}
        owners = set(in_chain if card in in_chain else in_hand)
        if where[card] not in homes:
            other = next(c for c, at in enumerate(where) if at in homes and c not in owners)
            spots = sorted(filter(None, (where[card], where[other])), key=public.filled.index)
            given = None if len(spots) == 2 else cards[other if where[card] else card]
            moves.append(Move("trade" if given else "swap", None, tuple(spots), given))
            where[card], where[other] = where[other], where[card]
    moves.append(Move("offer", colour, (track[0] if track else public.filled[0],)))
    moves += [Move("share", None, (spot,)) for spot in track[1:]]
    moves += [Move("add", None, (), cards[card]) for card in in_hand]
    total = sum(cards[card].pearls for card in chosen) + (public.bonus if chosen else 0)
    return Arrangement((*moves, Move("done")), tuple(track), total, exact)


def _track(view: View, colour: str, wanted: int, budget: int) -> tuple[list[str], bool]:
    """A path of `wanted` critters round the holes, or else the longest that there is."""
    if not wanted:
        return [], True
    known, (spots, place, _) = view.known, view.public.grid
    bonus = 1 / (2 * len(spots)) if len(known) <= FEW else 0.0
    gains = [1 + bonus * known[spot].likes(colour) if spot in known else 0.0 for spot in spots]
    terrain = Terrain(view.public.options, [float(spot in known) for spot in spots], gains)
    found = search(terrain, [place[spot] for spot in known], budget, wanted)
    best = max(found, key=lambda route: round(route.value, 6))
    exact = len(best.places) in (wanted, len(known)) or all(route.exact for route in found)
    return [spots[at] for at in best.places], exact
