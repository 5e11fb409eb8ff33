"""Moves and their notation."""

import re
from functools import lru_cache
from typing import NamedTuple

from tentacles_nb.core.errors import CardError
from tentacles_nb.core.reading import move_words, not_a_move, unreadable
from tentacles_nb.core.tuples import one_item
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.reef.cards import COLOURS, Critter, read_critter

EXAMPLES = {
    "peek": "peek red a1 b2",
    "trade": "trade red 3r a1",
    "swap": "swap red a1 b2",
    "offer": "offer red a1",
    "share": "share a2",
    "add": "add 3r",
    "done": "done",
    "pass": "pass",
    "call": "call",
}
# What may follow each kind: t a tentacle, c a critter, s a spot.
_SHAPES = {
    "peek": ("tss", "ts"),
    "trade": ("tcs", "cs"),
    "swap": ("tss", "ss"),
    "offer": ("ts",),
    "share": ("s",),
    "add": ("c",),
}
_SPOT = re.compile(r"[a-z][1-9][0-9]?")


class Move(NamedTuple):
    kind: str
    colour: str | None = None
    spots: tuple[str, ...] = ()
    critter: Critter | None = None

    def __str__(self) -> str:
        words = (self.kind, self.colour, self.critter, *self.spots)
        return " ".join([str(word) for word in words if word is not None])

    def __repr__(self) -> str:
        return f"<{self}>"

    def __array__(self, dtype: object = None, copy: object = None) -> object:
        return one_item(self)


def read_move(move: object) -> Move:
    """A Move goes through the reader too, so that a malformed one never reaches the rules."""
    if not isinstance(move, str | Move):
        raise not_a_move(move)
    return _parse(move)


@lru_cache(maxsize=8192)
def _parse(move: Move | str) -> Move:
    text = str(move)
    kind, words = move_words(text, EXAMPLES)
    colour, critter, spots, shape = None, None, [], ""
    for word in words:
        if word in COLOURS:
            colour, shape = word, shape + "t"
        elif _SPOT.fullmatch(word):
            spots.append(word)
            shape += "s"
        else:
            try:
                critter, shape = read_critter(word), shape + "c"
            except CardError:
                cause = (
                    f"{quoted(word)} is not a spot, a critter or a tentacle "
                    f"({listed(COLOURS, 'or')})"
                )
                raise unreadable(text, cause, EXAMPLES[kind]) from None
    if shape not in _SHAPES.get(kind, ("",)):
        raise unreadable(text, f"these aren't the words that '{kind}' takes", EXAMPLES[kind])
    spots.sort(key=lambda spot: (int(spot[1:]), spot[0]))
    return Move(kind, colour, tuple(spots), critter)
