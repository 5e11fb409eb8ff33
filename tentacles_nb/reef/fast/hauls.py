"""What an offer is sure to gather, from the critters that a player knows. It needs no numba."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tentacles_nb.core.tuples import put
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.bots import chains
from tentacles_nb.reef.bots.codes import NO_LIMIT
from tentacles_nb.reef.bots.sight import sight_of
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.options import PRINTED, Options
from tentacles_nb.reef.telling import tell_bonus
from tentacles_nb.reef.view import View

STEPS = 20_000  # For each group of friends: enough to be exact on a reef of the usual size.


class Haul(NamedTuple):
    colour: str
    chain: tuple[str, ...]
    in_chain: int
    in_hand: int
    bonus: int = 0
    options: Options = PRINTED  # They say what the bonus is called.

    @property
    def pearls(self) -> int:
        return self.in_chain + self.in_hand + self.bonus

    def __str__(self) -> str:
        chain = f"{self.in_chain} from {listed(self.chain)}"
        hand = f"{self.in_hand} from your hand"
        sure = f"{self.colour} is sure of {counted(self.pearls, 'pearl')}"
        sure += f" with {tell_bonus(self.bonus, self.options)}" * bool(self.bonus)
        if self.chain and self.in_hand:
            return f"{sure}: {chain}, and {hand}"
        if self.pearls:
            return f"{sure}, from {listed(self.chain) if self.chain else 'your hand'}"
        return f"{self.colour} is sure of nothing"


def hauls(view: View, colours: Iterable[str], start: str | None = None) -> list[Haul]:
    """Each colour's richest chain, or its richest from `start`, clear of any open offer's."""
    sight, (spots, place, _), offer = sight_of(view), view.public.grid, view.public.offer
    found = []
    for colour in colours:
        total = chains.weigh(sight, COLOURS.index(colour))
        for spot in offer.chain if offer else ():
            sight.weight[place[spot]] = chains.BLOCKED
        if start:
            chains.forget_chain(sight)
            chains.walk(sight, place[start], NO_LIMIT, STEPS)
        else:
            chains.best_chain(sight, total, STEPS)
        chain = tuple(spots[at] for at in sight.chain[: sight.length])
        hand = addable(view, colour)
        bonus = bonus_at_stake(view) if chain or hand else 0
        in_hand = sum(critter.pearls for critter in hand)
        found.append(Haul(colour, chain, max(sight.worth, 0), in_hand, bonus, view.options))
    return found


def after(view: View, move: Move) -> View:
    """The view with just a swap's or a trade's critters moved. One taken blind counts for none."""
    known, hand, place = view._known, view.hand, view.public.grid.place
    a, b = place[move.spots[0]], place[move.spots[-1]]
    if move.critter is None:
        return replace(view, _known=put(put(known, a, known[b]), b, known[a]))
    hand = put(hand, hand.index(move.critter), known[a] or Critter(0, ()))
    return replace(view, _known=put(known, a, move.critter), hand=hand)


def bonus_at_stake(view: View) -> int:
    """Any bonus, unless the open offer is sure of it already."""
    offer = view.public.offer
    return 0 if offer and (offer.chain or offer.added) else view.public.bonus


def addable(view: View, colour: str) -> list[Critter]:
    return [critter for critter in view.hand if can_add(view, critter, colour)]


def can_add(view: View, critter: Critter, colour: str) -> bool:
    return critter.likes(colour) and (view.public.options.wild_from_hand or not critter.wild)
