"""Judge lines of play by playing the game out, in worlds that agree with all the player saw."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, Structs
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.bots.codes import NO_LIMIT, NO_MOVE, encode_move
from tentacles_nb.reef.cards import COLOURS, house_cards
from tentacles_nb.reef.fast.belief import Stays
from tentacles_nb.reef.fast.guessing import guess
from tentacles_nb.reef.fast.kernels import roll_out
from tentacles_nb.reef.fast.layout import HAND
from tentacles_nb.reef.fast.packing import public_facts, seats_of, sights_of
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.view import View

Line = tuple[Move, ...]  # The first moves of the rest of a turn.
LONGEST_LINE = len(COLOURS)
FEWEST_WORLDS = 3  # For a standard error to mean anything.
MOODS = 32
STRONG = Tactics()


def moods(tactics: Tactics) -> list[Tactics]:
    """Variations on a bot, one of which plays each turn of a rollout.

    Once the reef is known, one fixed bot would play the same way in every world. A search would
    then find lines that work against that bot alone, and be quite sure of them.
    """
    rng = Random(0)

    def varied(name: str, value: Any) -> Any:
        if name in ("enough", "opening", "closing"):
            return value + round(4 * rng.random() - 2)
        if name in ("peeks", "hoards", "hides", "builds", "spoils", "steps"):
            return round(value * (0.3 + 1.4 * rng.random()))
        return value

    return [Tactics._make(map(varied, tactics._fields, tactics)) for _ in range(MOODS)]


@cache
def _casts(rivals: tuple[Tactics, ...]) -> Structs:
    return np.array([[seats_of(moods(bot)) for bot in (STRONG, rival)] for rival in rivals])


class Rollouts:
    def __init__(self, view: View, rng: Random, rivals: tuple[Tactics, ...] = (STRONG,)) -> None:
        """The player goes on as `strong` does. The worlds take turns at each of the `rivals`."""
        if len(view.deck) > MOST_CARDS:
            raise SetupError(f"The search takes a deck of up to {MOST_CARDS:,} critters.")
        self.view, self.rng, self.stays = view, rng, Stays(view)
        self.casts, self.standard = _casts(rivals), is_standard(view)
        self.position, self.sights = public_facts(view), sights_of(view, [None])

    def leads(
        self, lines: Sequence[Line], worlds: int, offers: int = NO_LIMIT, prize: float = 0
    ) -> Numbers:
        """The final lead, lines x worlds. Every line meets the same fresh worlds.

        At a standard table, it may be estimated after so many more `offers`. Where it is not,
        a win counts `prize` more, and a loss that much less.
        """
        leads = np.empty((len(lines), worlds))
        codes, offers = self.codes(lines), offers if self.standard else NO_LIMIT
        roll_out(
            self.deal(worlds),
            self.position.copy(),
            self.sights,
            self.casts,
            codes,
            offers,
            float(prize),
            leads,
        )
        return leads

    def affordable(self, budget: int, offers: int = NO_LIMIT) -> int:
        """A budget counts rollouts of a whole standard game. It buys more that are shorter."""
        public = self.view.public
        length = max(sum(map(len, public.tentacles)) / 8, 0.5)
        if self.standard:
            return int(budget / min(length, offers / 4))
        crowd, size = max(len(public.holders) / 2, 1), max(len(public.faces) / 24, 1)
        return int(budget / (length * crowd**0.2 * size**1.1))

    def codes(self, lines: Sequence[Line]) -> Numbers:
        codes = np.full((len(lines), LONGEST_LINE), NO_MOVE, np.int64)
        for row, line in zip(codes, lines, strict=True):
            row[: len(line)] = [encode_move(move, self.view.public.grid) for move in line]
        return codes

    def deal(self, count: int) -> Structs:
        held, size = HAND * self.view.players, len(self.stays.stays)
        seed = int(self.rng.random() * 2**53)
        cards, worlds = guess(self.stays, count, seed), np.repeat(self.position, count)
        worlds["rng"][:, 0] = seed + np.arange(count)
        worlds["hands"][:, :held] = cards[:, :held]
        worlds["reef"][:, :size] = cards[:, held : held + size]
        worlds["deck"][:, : self.view.public.drifters] = cards[:, held + size :]
        return worlds


def is_standard(view: View) -> bool:
    """Whether this is the game that `prospects` were fitted to: the defaults, or 8 by 3."""
    # A head start is in the pearls already, and a bonus is won before anything is estimated.
    options = view.options._replace(head_start=None, opening_bonus=0)
    usual = options in (Options(), Options(cols=8, rows=3))
    return usual and view.deck == tuple(sorted(house_cards().critters))


def error_of(samples: Numbers) -> Numbers:
    """The standard error of the mean of each row."""
    return np.asarray(samples.std(axis=-1, ddof=1) / samples.shape[-1] ** 0.5)
