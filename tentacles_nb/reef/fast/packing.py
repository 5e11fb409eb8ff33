"""From views and bots to the kernels' structs."""

from collections.abc import Sequence

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, Structs
from tentacles_nb.reef.bots import Style, Tactics
from tentacles_nb.reef.bots.codes import EMPTY, NO_COLOUR, UNKNOWN, colour_bits, nearby
from tentacles_nb.reef.bots.sight import (
    limit_numbers,
    rule_numbers,
    typical_pearls,
    watchers,
)
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.fast import layout
from tentacles_nb.reef.view import View

Policy = Style | Tactics | None  # None is `random`.


def seats_of(bots: Sequence[Policy]) -> Structs:
    seats = np.zeros(len(bots), layout.SEAT)
    for seat, bot in zip(seats, bots, strict=True):
        if bot is not None:
            seat["kind"] = layout.STYLE if isinstance(bot, Style) else layout.TACTICS
            for name in layout.HABITS:
                seat[name] = getattr(bot, name, 0)
    return seats


def sights_of(view: View, bots: Sequence[Policy]) -> Structs:
    """A sight for each bot, with all that stays the same for a whole game."""
    sights, options = np.zeros(len(bots), layout.SIGHT), view.options
    near = nearby(options.cols, options.rows)
    sights["near"][:, : len(near)], sights["typical"] = near, typical_pearls(view.deck)
    for sight, bot in zip(sights, bots, strict=True):
        for name, number in (rule_numbers(options) | limit_numbers(bot)).items():
            sight[name] = number
    return sights


def public_facts(view: View) -> Structs:
    """An array of one position, with no critters in it yet."""
    positions, public = np.zeros(1, layout.POSITION), view.public
    offer, place = public.offer, public.grid.place
    numbers = rule_numbers(view.options) | {
        **{name: getattr(public, name) for name in ("turn", "offered", "calls", "quiet")},
        "finale": public.finale,
        "bonus": public.bonus,
        "deck_size": public.drifters,
        "unused": colour_bits(public.unused),
        "holders": len(public.holders),
        "down": len(public.face_down),
        "filled": len(public.filled),
        "offer": COLOURS.index(offer.colour) if offer else NO_COLOUR,
    }
    if offer:
        numbers |= {"refused": place.get(offer.refused or "", -1) + 1, "added": bool(offer.added)}
        numbers |= {"gain": offer.pearls, "length": len(offer.chain)}
    order = [place[s] for s in dict.fromkeys([*public.face_down, *public.filled, *public.empty])]
    lists: dict[str, Sequence[int] | Numbers] = {
        "held": [colour_bits(colours) for colours in public.tentacles],
        "pearls": public.pearls,
        "hand_size": public.hand_sizes,
        "reef": [*(EMPTY if spot in public.empty else UNKNOWN for spot in place), EMPTY],
        "seen": watchers(view),
        "order": order,
        "rank": np.argsort(order),
        "chain": [place[spot] for spot in offer.chain] if offer else [],
    }
    for name, number in numbers.items():
        positions[name] = number
    for name, values in lists.items():
        positions[name][0, : len(values)] = values
    return positions
