"""Moves and their notation."""

import re
from functools import lru_cache
from typing import NamedTuple

from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.core.reading import move_words, not_a_move, unreadable
from tentacles_nb.core.tuples import one_item
from tentacles_nb.core.words import listed, quoted

EXAMPLES = {
    "yes": "yes",
    "no": "no",
    "stop": "stop",
    "keep": "keep",
    "redraw": "redraw",
    "suggest": "suggest gaze wink",
    "signal": "signal share",
    "reveal": "reveal eyes",
    "use": "use eyes gaze gaze kiss",
    "play": "play gaze",
    "go": "go share=1 take=0",
    "withdraw": "withdraw",
    "split": "split 3 2",
}
SIGNALS = {"practice": (), "gestures": STEPS, "eyes": ("me", "pool", "you"), "stare": ()}
_ALL_SIGNALS = [signal for signals in SIGNALS.values() for signal in signals]
_WORDS = {"suggest": 2, "signal": 1, "reveal": 1, "play": 1, "split": 2}
_AMOUNT = re.compile(r"-?[0-9]{1,6}")


class Move(NamedTuple):
    kind: str
    words: tuple[str, ...] = ()  # Cards, a signal, or an extension and then its cards.
    caps: tuple[tuple[str, int], ...] = ()  # A lowered `go`, as (step, amount).
    split: tuple[int, ...] = ()

    def __str__(self) -> str:
        caps = [f"{step}={amount}" for step, amount in self.caps]
        return " ".join([self.kind, *self.words, *caps, *map(str, self.split)])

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
    example = EXAMPLES[kind]
    if kind == "go":
        return Move(kind, caps=_caps(text, words))
    if (kind, words) == ("stop", ["unnamed"]):  # From a shared screen, where either may press it.
        return Move(kind, tuple(words))
    if kind == "use" and words:
        return Move(kind, (words[0], *sorted(words[1:])))
    if kind == "use" or len(words) != _WORDS.get(kind, 0):
        raise unreadable(text, f"these aren't the words that '{kind}' takes", example)
    if kind == "split":
        if not all(map(_AMOUNT.fullmatch, words)):
            raise unreadable(text, "a split is two whole numbers, the human's first", example)
        return Move(kind, split=tuple(map(int, words)))
    if kind == "signal" and words[0] not in _ALL_SIGNALS:
        raise unreadable(text, f"the signals are {listed(_ALL_SIGNALS)}", example)
    return Move(kind, tuple(words))


def _caps(text: str, words: list[str]) -> tuple[tuple[str, int], ...]:
    caps: dict[str, int] = {}
    for word in " ".join(words).replace(" =", "=").replace("= ", "=").split():
        step, _, amount = word.partition("=")
        if step not in STEPS or not _AMOUNT.fullmatch(amount):
            raise unreadable(text, f"{quoted(word)} isn't a step and a number", EXAMPLES["go"])
        if step in caps:
            raise unreadable(text, f"it names {step} twice", EXAMPLES["go"])
        caps[step] = int(amount)
    return tuple((step, caps[step]) for step in STEPS if step in caps)
