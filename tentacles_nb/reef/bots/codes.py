"""The numbers that stand for critters and moves, in Python and compiled alike.

A place is a spot's number in reading order, and a colour its index in COLOURS. Place `size` stands
for everything off the reef, and is always empty.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Grid

# A critter is a bit for each colour that it likes, a bit if it is wild, and then its pearls.
UNKNOWN, EMPTY, WILD = 0, -32, 16
NO_COLOUR = 4
NO_LIMIT = 1 << 30
KINDS = ("peek", "trade", "swap", "offer", "share", "add", "done", "pass", "call")
PEEK, TRADE, SWAP, OFFER, SHARE, ADD, DONE, PASS, CALL = range(len(KINDS))
NO_MOVE = -1
# Sideways comes first, so that a walk snakes along rows. The corners count only under H2.
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
WAYS = len(_STEPS)

# What a bot decides from: a namespace in Python, and a struct in a kernel. See sight.py.
Sight = Any


def likes(critter: int, colour: int) -> bool:
    return critter >> colour & 1 == 1


def pearls(critter: int) -> int:
    return critter >> 5


def count_bits(colours: int) -> int:
    return 0x4332_3221_3221_2110 >> 4 * (colours & 15) & 15  # A digit for each set of colours.


def may(s: Sight, kind: int) -> bool:
    """Whether this bot ever makes moves of this kind."""
    return not s.never >> kind & 1


def move_code(kind: int, colour: int, place: int, other: int) -> int:
    """`other` is a second place (the same again for a lone peek), or a critter."""
    return kind | colour << 4 | place << 8 | other << 18


def move_parts(code: int) -> tuple[int, int, int, int]:
    return code & 15, code >> 4 & 15, code >> 8 & 1023, code >> 18


def colour_bits(colours: Iterable[str]) -> int:
    return sum(1 << COLOURS.index(colour) for colour in set(colours))


@cache
def critter_code(critter: Critter | None) -> int:
    if critter is None:
        return UNKNOWN
    return critter.pearls << 5 | WILD * critter.wild | colour_bits(critter.colours)


@cache
def decode_critter(code: int) -> Critter:
    colours = tuple(name for colour, name in enumerate(COLOURS) if likes(code, colour))
    return Critter(pearls(code), colours, bool(code & WILD))


def encode_move(move: Move, layout: Grid) -> int:
    colour = COLOURS.index(move.colour) if move.colour else NO_COLOUR
    places = [layout.place[spot] for spot in move.spots] or [0]
    other = critter_code(move.critter) if move.critter else places[-1]
    return move_code(KINDS.index(move.kind), colour, places[0], other)


def decode_move(code: int, layout: Grid) -> Move:
    kind, colour, place, other = move_parts(code)
    places = {place, other} if kind in (PEEK, SWAP) else {place} if kind < ADD else set()
    return Move(
        KINDS[kind],
        None if colour == NO_COLOUR else COLOURS[colour],
        tuple(layout.spots[place] for place in sorted(places)),
        decode_critter(other) if kind in (TRADE, ADD) else None,
    )


@cache
def nearby(cols: int, rows: int) -> tuple[int, ...]:
    """The place that each of the WAYS leads to, from each place."""
    return tuple(
        r * cols + c if 0 <= c < cols and 0 <= r < rows else cols * rows
        for row, col in (divmod(place, cols) for place in range(cols * rows))
        for c, r in ((col + across, row + down) for across, down in _STEPS)
    )
