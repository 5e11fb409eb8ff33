"""A whole game that a player can't tell from the one that they are in. It needs no numba."""

from collections import Counter
from functools import lru_cache
from random import Random

from tentacles_nb.core.protocol import play_all
from tentacles_nb.core.shuffle import pick, shuffled
from tentacles_nb.reef.bots.codes import KINDS, UNKNOWN, decode_critter
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.fast.belief import Belief
from tentacles_nb.reef.game import Game, Setup
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View


def redeal(view: View, rng: Random) -> Game:
    """A game with `game.view(view.player) == view`, where all that is unseen is dealt afresh."""
    setup, history = retell(view, rng)
    return play_all(setup.start(), history)


def retell(view: View, rng: Random) -> tuple[Setup, list[tuple[int, Move]]]:
    """That game's set-up and moves."""
    belief = _belief(view, view.deck)
    deal = [belief.seen.get(card, UNKNOWN) for card in range(len(view.deck))]
    hands = [list(hand) for hand in belief.opening.hands()]
    cards = {card: card for card in range(len(deal))}  # From a stay to its place in the deal.
    for (player, given, taken), picked in zip(
        belief.partings, belief.sample_picks(rng), strict=True
    ):
        card = cards[given] = pick([card for card in hands[player] if deal[card] == picked], rng)
        deal[card] = belief.seen.get(given, picked)
        hands[player].remove(card)
        if taken is not None:
            hands[player].append(cards[taken])

    rest = iter(shuffled((Counter(view.deck) - Counter(_critters(deal))).elements(), rng))
    critters = tuple(decode_critter(code) if code else next(rest) for code in deal)
    parted = (critters[cards[parting.given]] for parting in belief.partings)
    history = []
    for event in view.log:
        if event.kind in KINDS and event.player is not None:
            colour = event.colour if event.kind in ("peek", "trade", "swap", "offer") else None
            spots = () if event.kind == "done" else event.spots
            critter = next(parted) if event.kind in ("trade", "add") else None
            history.append((event.player, Move(event.kind, colour, spots, critter)))
    return Setup(view.options, critters, view.opening), history


def _critters(codes: list[int]) -> list[Critter]:
    return [decode_critter(code) for code in codes if code != UNKNOWN]


@lru_cache(maxsize=2)
def _belief(view: View, deck: tuple[Critter, ...]) -> Belief:
    """A tree search redeals one view many times. Equal views may differ in their decks."""
    return Belief(view)
