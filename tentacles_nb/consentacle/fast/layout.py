"""The numpy records that hold cards, positions and bots in the kernels."""

import numpy as np

from tentacles_nb.compiled.compiling import Struct, inlined
from tentacles_nb.consentacle.bots.codes import SLOTS
from tentacles_nb.consentacle.bots.sight import GUESSES, KNOTS, WEIGHTS
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.core.fields import MOST_CARDS

RANDOM, GREEDY, HABITS, SEARCH = range(4)
MOST_OPTIONS = 32
LONGEST_OPTION = 3

# The fields of `sight.Rules`, and what only the engine needs: combos and desires.
RULES = np.dtype(
    [
        ("kinds", "i8"),
        ("weights", "f8", (32, 6)),
        ("horizon", "i8"),
        ("plans", "f8", (KNOTS[-1] + 1, len(WEIGHTS))),
        *[(name, "i8") for name in ("reach", "stride", "combos")],
        ("power", "i4", (MOST_CARDS, 5)),
        ("bonus", "i4", (MOST_CARDS, 3)),
        ("promise", "f8", MOST_CARDS),
        ("icon", "i2", MOST_CARDS),
        ("alphabet", "i2", MOST_CARDS),  # Each card's place among the names, sorted.
        ("early", "i2", MOST_CARDS),
        ("signal", "i2", (4, MOST_CARDS)),
        ("effects", "i2", (3 * MOST_CARDS, 5)),
        ("combo_name", "i2", 3 * MOST_CARDS),
        ("oooh", "i2", 3 * MOST_CARDS),
        ("extensions", "i2", (MOST_CARDS, 16)),
        ("desires", "i2", (MOST_CARDS, 4)),
        ("pairing", "i2", (MOST_CARDS, MOST_CARDS)),
    ],
    align=True,
)

# The fields of `sight.Sight`, and what only the engine needs.
_FACTS = [
    *[(name, "i8") for name in ("mode", "phase", "top", "last", "seed", "index")],
    ("pool", "i4", 3),
    *[(name, "i4", 2) for name in ("trust", "kept", "size", "shown", "awaited", "down")],
    *[(name, "i4", 2) for name in ("face_up", "signal", "revealed", "refusals", "uses")],
    *[(name, "i4", 2) for name in ("desire", "progress", "paid")],
    ("like", "i4", 2),  # The size of the deck whose shuffles each of these follows.
    ("withdrawn", "i4"),  # Whether anyone has withdrawn this turn.
    ("suggested", "i4", (2, 2)),
    ("split", "i4", (2, 2)),
    ("effects", "i4", (2, 5)),
    ("extensions", "i4", (2, SLOTS)),
    ("used", "i4", (2, SLOTS)),
    ("refused", "i4", (2, HAND)),
]
WORDS = np.dtype(_FACTS, align=True).itemsize // 8
_PLAIN = np.dtype([*_FACTS, ("cards", "i2", (2, MOST_CARDS))], align=True)
# `words` lies over all the fields before `cards`, so that one short loop copies them.
POSITION = np.dtype({**_PLAIN.fields, "words": (("i8", WORDS), 0)})  # type: ignore[call-overload, dict-item]
POSITIONS = 4  # The true one, a player's knowledge, a redeal of that, and a rollout.

# A bot: its kind, its habits, and room to think, as in `sight.Mind`.
MIND = np.dtype(
    [
        *[
            (name, "i8")
            for name in ("kind", "plans", "seed", "budget", "redraw_below", "reveal_from")
        ],
        ("withdraw_for", "f8"),
        ("depth", "i8"),  # The turns that a rollout plays before it is appraised; 0 is all.
        ("rng", "u8", 1),
        ("copies", "i4", MOST_CARDS),
        *[(name, "i8", 8) for name in ("left", "ready")],
        *[(name, "i4", 2 * MOST_CARDS) for name in ("unplayed", "in_hand", "awaits")],
        ("merit", "f8", GUESSES + 1),
        ("guess", "i8", GUESSES + 1),
        ("chance", "f8", GUESSES),
        # The courses of action that a search compares, each a few moves long.
        ("count", "i8"),
        ("best", "i8"),
        ("options", "i8", (MOST_OPTIONS, LONGEST_OPTION, 3)),
        ("alive", "i8", MOST_OPTIONS),
        ("gain", "f8", MOST_OPTIONS),  # Summed over rollouts, beside the first option.
        ("squares", "f8", MOST_OPTIONS),
        ("base", "f8"),  # The first option's own sum.
        ("unfairness", "f8"),
    ],
    align=True,
)


@inlined
def copy_position(source: Struct, target: Struct) -> None:
    for word in range(WORDS):
        target.words[word] = source.words[word]
    for player in range(2):
        for place in range(max(0, source.top - 1), source.size[player]):
            target.cards[player, place] = source.cards[player, place]
