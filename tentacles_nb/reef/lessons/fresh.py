"""Positions drawn at random, on which a learner's function is checked."""

from random import Random
from typing import Any

from tentacles_nb.reef import View, house_cards, position
from tentacles_nb.reef.cards import COLOURS, Critter


def some_critters(rng: Random, count: int) -> list[Critter]:
    return rng.sample(house_cards().critters, count)


def fresh_view(rng: Random, unknown: int | None = None, **more: Any) -> View:
    """A reef of 4 by 2, of which you know some, and a hand of three."""
    drawn = some_critters(rng, 11)
    hidden = rng.sample(range(8), rng.randint(2, 5) if unknown is None else unknown)
    spots = ["?" if place in hidden else critter for place, critter in enumerate(drawn[:8])]
    return position([spots[:4], spots[4:]], drawn[8:], rng.getrandbits(32), **more).view(0)


def view_and_colour(rng: Random) -> tuple[View, str]:
    return fresh_view(rng), rng.choice(COLOURS)
