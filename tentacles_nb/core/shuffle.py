"""Shuffles that a seed fixes for good.

Python promises only that `Random.random` stays the same between versions, so nothing else is used.
"""

import secrets
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from tentacles_nb.core.checks import native
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted

T = TypeVar("T")


def fixed_seed(seed: object) -> int:
    """The seed itself, or an unguessable one for None."""
    if seed is None:
        return secrets.randbits(128)
    seed = native(seed)
    if isinstance(seed, bool) or not isinstance(seed, int) or abs(seed) >= 2**256:
        raise SetupError(f"The seed must be a whole number or None, not {quoted(seed)}.")
    return int(seed)


def stream(seed: int, purpose: str) -> Random:
    """A generator of its own for each purpose, so that one shuffle never shifts another."""
    return Random(f"{purpose}/{seed}")


def pick(items: Sequence[T], rng: Random) -> T:
    return items[int(rng.random() * len(items))]


def shuffled(items: Iterable[T], rng: Random) -> tuple[T, ...]:
    pile = list(items)
    for last in range(len(pile) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        pile[last], pile[other] = pile[other], pile[last]
    return tuple(pile)
