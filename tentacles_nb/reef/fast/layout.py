"""The structs that hold positions, sights and bots in the kernels."""

import numpy as np

from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.reef.bots import Style, Tactics, sight
from tentacles_nb.reef.bots.codes import WAYS
from tentacles_nb.reef.options import LARGEST_HAND, LONGEST_SIDE, MOST_PLAYERS

HAND = LARGEST_HAND  # The room for each player's hand.
PLACES = LONGEST_SIDE**2 + 4  # One for off the reef, and enough more to keep structs aligned.
# `refused` is one more than the place that refused the open offer, or else 0.
_COUNTERS = (
    *("drawn", "deck_size", "bonus", "turn", "turns", "unused", "holders", "offered"),
    *("calls", "quiet", "finale", "ended_by", "offer", "refused", "length", "added", "gain"),
    *("down", "filled", "finale_offers", "finale_pearls"),
)
_FACTS = [
    *[(name, np.int64) for name in (*sight.RULES, *_COUNTERS)],
    *[(name, np.int64, (MOST_PLAYERS,)) for name in ("held", "pearls", "peeked", "hand_size")],
]
WORDS = np.dtype(_FACTS).itemsize // 8
_PLAIN = np.dtype(
    [
        *_FACTS,
        ("rng", np.uint64, (1,)),
        ("hands", np.int16, (MOST_PLAYERS * HAND,)),
        ("deck", np.int16, (MOST_CARDS,)),
        # `order` lists the `down` face-down places, then the face-up ones as far as `filled`, then
        # the empty ones; `rank` is its inverse. So a random place of a kind takes one draw.
        *[(name, np.int16, (PLACES,)) for name in ("reef", "seen", "order", "rank", "chain")],
    ],
    align=True,
)
# `words` lies over all the facts, so that one short loop copies them.
POSITION = np.dtype({**_PLAIN.fields, "words": (("i8", WORDS), 0)})  # type: ignore[call-overload, dict-item]
SIGHT = np.dtype(
    [
        *[(name, np.int64) for name in sight.NUMBERS],
        ("hand", np.int16, (HAND,)),
        ("near", np.int16, (WAYS * PLACES,)),
        ("todo", np.int32, (WAYS * PLACES,)),
        *[(name, np.int16, (PLACES,)) for name in sight.LISTS],
        *[(name, np.int64, (PLACES,)) for name in sight.TALLIES],
    ],
    align=True,
)
RANDOM, STYLE, TACTICS = range(3)
# A bot's limits aren't here, but in its sight.
HABITS = sorted({*Style._fields, *Tactics._fields} - {*sight.NUMBERS})
SEAT = np.dtype([(name, np.int64) for name in ("kind", *HABITS)])
