"""The kernels' random numbers: SplitMix64, whose whole state is an array of one uint64."""

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.compiled.compiling import Numbers, helper, inlined

Rng = NDArray[np.uint64]
GAP = -1
_STEP = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _mixed(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def reseed(rng: Rng, seed: int, index: int, purpose: int) -> None:
    """Start the stream for one purpose (the deal, a seat) in game or rollout number `index`."""
    bits = _mixed(_mixed(np.uint64(seed) + _STEP) + np.uint64(index) * _STEP)
    rng[0] = _mixed(bits + np.uint64(purpose) * _STEP)


@inlined
def below(rng: Rng, limit: int) -> int:
    """A whole number from 0 to `limit - 1`, for a limit under 2**32."""
    rng[0] += _STEP
    high = _mixed(rng[0]) >> np.uint64(32)
    return np.int64((high * np.uint64(limit)) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def shuffle(rng: Rng, items: Numbers, start: int, stop: int) -> None:
    """Shuffle `items[start:stop]` in place."""
    for last in range(stop - 1, start, -1):
        other = start + below(rng, last - start + 1)
        items[last], items[other] = items[other], items[last]


@helper
def shuffle_like(rng: Rng, items: Numbers, start: int, stop: int, like: int) -> None:
    """A fair shuffle of `items[start:stop]`, as near as can be to that of `items[start:like]`.

    If `like` is further, so much longer is the pile, and GAPs in it stand for the missing cards.
    Each card more or fewer changes one place, and leaves the later random numbers as they were.
    """
    shuffle(rng, items, start, like)
    later = rng[0]
    rng[0] = _mixed(later)
    for last in range(like, stop):
        other = start + below(rng, last - start + 1)
        items[last], items[other] = items[other], items[last]
    rng[0] = later
    for place in range(start, stop if like > stop else start):
        while items[place] == GAP:
            like -= 1
            items[place] = items[like]
