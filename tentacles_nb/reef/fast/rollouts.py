"""Judge moves by playing the game out, in worlds that agree with all the player has seen."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tentacles_nb.analysis.compiling import Numbers, Records
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.tuples import put
from tentacles_nb.reef.bots import STYLES, Style
from tentacles_nb.reef.bots.sight import (
    EMPTY,
    UNKNOWN,
    colour_bits,
    critter_code,
    encode_move,
    sight_of,
)
from tentacles_nb.reef.fast.belief import Belief
from tentacles_nb.reef.fast.kernels import blank, roll_out
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import HAND
from tentacles_nb.reef.view import View

# How the player is taken to go on, and the styles that each rival may turn out to have.
OWN_STYLE = Style(enough=24, keeps=1, spoils=True)
RIVAL_STYLES = (STYLES["greedy"], STYLES["waiter"], OWN_STYLE)
FEWEST_WORLDS = 3  # For a standard error to mean anything.


class Rollouts:
    def __init__(self, view: View, rng: Random) -> None:
        if len(view.deck) > MOST_CARDS:
            raise SetupError(f"The search takes a deck of up to {MOST_CARDS:,} critters.")
        self.view, self.rng, self.belief = view, rng, Belief(view)
        self.position, self.sights = blank(view.public.options)
        self._copy_public_facts()

    def leads(self, moves: Sequence[Move], worlds: int) -> Numbers:
        """The final lead, moves x worlds. Every move meets the same fresh worlds."""
        view = self.view
        codes = np.array([encode_move(move, view.public.grid) for move in moves], np.int64)
        styles = np.arange(worlds)[:, None] + np.arange(view.players)
        seats = np.array(RIVAL_STYLES, np.int64)[styles % len(RIVAL_STYLES)]
        seats[:, view.public.turn] = OWN_STYLE
        leads = np.empty((len(moves), worlds), np.int64)
        roll_out(self._deal(worlds), self.position.copy(), self.sights, seats, codes, leads)
        return leads

    def _deal(self, count: int) -> Records:
        belief, size = self.belief, len(self.belief.stays)
        # The legacy generator, because numpy promises that its stream will never change.
        generator = np.random.RandomState(int(self.rng.random() * 2**32))
        drawn = generator.choice(len(belief.chances), count, p=list(belief.chances.values()))
        possibilities, held = list(belief.chances), HAND * self.view.players
        cards = np.empty((count, held + size + self.view.public.drifters), np.int16)
        own = tuple(map(critter_code, self.view.hand))  # In order, which breaks the policy's ties.
        for index in np.unique(drawn):
            possibility, rows = possibilities[index], drawn == index
            everyones = put(possibility.hands, self.view.public.turn, own)
            hands = [code for hand in everyones for code in (*hand, *[EMPTY] * HAND)[:HAND]]
            reef = [EMPTY if code is None else code for code in belief.reef(possibility)]
            row = np.array(hands + reef + [UNKNOWN] * self.view.public.drifters, np.int16)
            unseen = np.array(list(belief.unseen(possibility).elements()), np.int16)
            dealt = np.tile(row, (rows.sum(), 1))
            order = generator.random_sample((len(dealt), len(unseen))).argsort(axis=1)
            dealt[:, row == UNKNOWN] = unseen[order[:, : (row == UNKNOWN).sum()]]
            cards[rows] = dealt
        worlds = np.repeat(self.position, count)
        worlds["hands"][:, :held] = cards[:, :held]
        worlds["reef"][:, :size] = cards[:, held : held + size]
        worlds["deck"][:, : self.view.public.drifters] = cards[:, held + size :]
        return worlds

    def _copy_public_facts(self) -> None:
        public, position, sight = self.view.public, self.position[0], sight_of(self.view)
        offer, place = public.offer, public.grid.place
        for name in ("unused", "holders", "offered", "calls", "quiet", "finale", "offer"):
            position[name] = getattr(sight, name)
        position["turn"], position["deck_size"] = public.turn, public.drifters
        position["down"], position["filled"] = len(public.face_down), len(public.filled)
        if offer:
            position["refused"], position["gain"] = bool(offer.refused), offer.pearls
            position["length"] = len(offer.chain)
        order = [
            place[s] for s in dict.fromkeys([*public.face_down, *public.filled, *public.empty])
        ]
        lists: dict[str, Sequence[int] | Numbers] = {
            "held": [colour_bits(colours) for colours in public.tentacles],
            "pearls": public.pearls,
            "hand_size": public.hand_sizes,
            "reef": [EMPTY] * (len(place) + 1),
            "seen": self.belief.watchers,
            "order": order,
            "rank": np.argsort(order),
            "chain": [place[spot] for spot in offer.chain] if offer else [],
        }
        for name, values in lists.items():
            position[name][: len(values)] = values


def affordable(view: View, budget: int) -> int:
    """A budget counts rollouts of the standard game. A bigger table gets fewer, in proportion."""
    options = view.public.options
    cost = max(options.cols * options.rows / 32, 1) * max(options.players / 3, 1) ** 0.5
    return int(budget / cost)


def error_of(samples: Numbers) -> float:
    return float(samples.std(ddof=1) / len(samples) ** 0.5)
