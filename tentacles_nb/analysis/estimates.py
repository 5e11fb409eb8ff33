"""Averages and rates with their 95% confidence intervals."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z = 1.959964
_BLOCK = 1 << 20


class Estimate(NamedTuple):
    """A value and its 95% interval. It formats like a number: `f"{estimate:.1%}"`."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        margin = format(self.margin, spec.lstrip("+"))
        if self.margin and not margin.strip("0.%"):  # Rounding must not claim certainty.
            margin = "1".join(margin.rsplit("0", 1))
        return f"{self.value:{spec}} ± {margin}"

    def __repr__(self) -> str:
        return format(self)


def mean(samples: ArrayLike) -> Estimate:
    """For a difference between two runs of one seed, pass the differences game by game."""
    values = np.asarray(samples).reshape(-1)
    count, average = len(values), float(values.mean(dtype=np.float64))
    if count < 2:
        return Estimate(average, -inf, inf)
    blocks = (values[start : start + _BLOCK] for start in range(0, count, _BLOCK))
    squares = sum(float(np.square(block - np.float64(average)).sum()) for block in blocks)
    # Student's t by its expansion in 1/n: within 1% from five samples on.
    free = count - 1
    t = Z + 2.3723 / free + 2.8225 / free**2 + 2.5558 / free**3 + 2.996 / free**4
    margin = t * sqrt(squares / free / count)
    return Estimate(average, average - margin, average + margin)


def rate(outcomes: ArrayLike) -> Estimate:
    """Wilson's interval, for outcomes from 0 to 1. It stays honest at 0% and 100%."""
    values = np.asarray(outcomes).reshape(-1)
    count, share = len(values), float(values.mean(dtype=np.float64))
    centre = (share + Z**2 / (2 * count)) / (1 + Z**2 / count)
    margin = Z * sqrt(share * (1 - share) / count + (Z / (2 * count)) ** 2) / (1 + Z**2 / count)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Estimate(share, min(low, share), max(high, share))
