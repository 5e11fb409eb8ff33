"""The numpy records and the numbers that stand for cards, positions and moves in the kernels."""

from typing import Any

import numpy as np

from tentacles_nb.analysis.compiling import inlined
from tentacles_nb.consentacle.bots import GUESSES
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.core.fields import MOST_CARDS

NONE = -1
SLOTS = 3  # For extensions.
# These follow the order of moves.EXAMPLES, game.MODES, cards.STEPS and so on.
YES, NO, STOP, KEEP, REDRAW, SUGGEST, SIGNAL, REVEAL, USE, PLAY, GO, WITHDRAW, SPLIT = range(13)
PRACTICE, GESTURES, EYES, STARE = range(4)
BUILD, SHARE, CREATE, TAKE, MORE = range(5)
SHOW, PLAY_FACE_UP, TAKE_BACK = range(3)
COMBO, PARTNER_ICON, END_PARTNER_LEAD, END_TRUST, END_LEVEL, END_POOL_EMPTY = range(6)
PHASES = ("consent", "redraw", "play", "confirm", "split", "over")
ASKING, REDRAWING, PLAYING, CONFIRMING, SPLITTING, OVER = range(6)
RANDOM, GREEDY, HABITS, SEARCH = range(4)

# The columns of `extensions` and `desires`. YOU and PARTNER each begin five amounts.
COST, ICON, ABILITY, CARDS, PRICE, PER_TURN, YOU, PARTNER = 0, 1, 2, 3, 4, 5, 6, 11
WHEN, AT_LEAST, REWARD, SUBJECT = range(4)

# A move is (kind, a, b). Where b holds several cards or caps, each takes BITS bits.
Code = tuple[int, int, int]
BITS = 10
MOST_OPTIONS = 32
LONGEST_OPTION = 3

RULES = np.dtype(
    [
        ("kinds", "i8"),
        ("weights", "f8", (32, 6)),  # Greedy's, by the number of turns left.
        ("horizon", "i8"),
        ("promise", "f8", MOST_CARDS),
        ("icon", "i2", MOST_CARDS),
        ("early", "i2", MOST_CARDS),
        ("signal", "i2", (4, MOST_CARDS)),  # The one that announces a card, in each mode.
        # A row for each card, then two for each combo. `pairing` gives the human's row for a pair
        # of cards, or 0 if they make no combo; the alien's row is its neighbour.
        ("effects", "i2", (3 * MOST_CARDS, 5)),
        ("combo_name", "i2", 3 * MOST_CARDS),
        ("oooh", "i2", 3 * MOST_CARDS),
        ("extensions", "i2", (MOST_CARDS, 16)),
        ("desires", "i2", (MOST_CARDS, 4)),
        ("pairing", "i2", (MOST_CARDS, MOST_CARDS)),
    ],
    align=True,
)

_FACTS: list[Any] = [
    *[(name, "i8") for name in ("mode", "phase", "top", "last", "seed", "index")],
    ("pool", "i4", 3),
    *[(name, "i4", 2) for name in ("trust", "kept", "size", "shown", "awaited", "down")],
    *[(name, "i4", 2) for name in ("face_up", "signal", "revealed", "refusals", "uses")],
    *[(name, "i4", 2) for name in ("desire", "progress", "paid")],
    ("withdrawn", "i4"),  # Whether anyone has withdrawn this turn.
    ("suggested", "i4", (2, 2)),
    ("split", "i4", (2, 2)),
    ("effects", "i4", (2, 5)),
    ("extensions", "i4", (2, SLOTS)),
    ("used", "i4", (2, SLOTS)),
    ("refused", "i4", (2, HAND)),
]
WORDS = np.dtype(_FACTS, align=True).itemsize // 8


def _position() -> np.dtype[Any]:
    # A player's row of `cards` is the discards, then from `top` the hand (the `shown` cards
    # first), then the deck. `last` is the `top` of the final turn.
    plain = np.dtype([*_FACTS, ("cards", "i2", (2, MOST_CARDS))], align=True)
    # `words` lies over all the fields before `cards`, so that one short loop copies them.
    fields = {name: field[:2] for name, field in (plain.fields or {}).items()}
    overlaid: Any = {**fields, "words": (np.dtype(("i8", WORDS)), 0)}
    position: np.dtype[Any] = np.dtype(overlaid)
    return position


POSITION = _position()
TABLE = 4  # Positions: the true one, a player's knowledge, a redeal of that, and a rollout.

# A bot: its kind, its habits, and room to think.
MIND = np.dtype(
    [
        *[(name, "i8") for name in ("kind", "seed", "budget", "redraw_below", "reveal_from")],
        ("withdraw_for", "f8"),
        ("rng", "u8", 1),
        ("copies", "i4", MOST_CARDS),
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
def unpacked(several: int, place: int) -> int:
    return (several >> (BITS * place)) & ((1 << BITS) - 1)


@inlined
def copy_position(source: Any, target: Any) -> None:
    for word in range(WORDS):
        target.words[word] = source.words[word]
    for player in range(2):
        for place in range(max(0, source.top - 1), source.size[player]):
            target.cards[player, place] = source.cards[player, place]
