"""Averages and rates with their 95% confidence intervals."""

import re
from math import ceil, floor, inf, sqrt
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

Z = 1.959964
LOPSIDED = 1.5  # A rate's interval is spelt out if one side is this much longer than the other.
_BLOCK = 1 << 20


class Estimate(float):
    """A number with its 95% interval. In sums, sorting, numpy and pandas it is just the number."""

    def __new__(cls, value: float, low: float, high: float) -> Self:
        return super().__new__(cls, value)

    def __init__(self, value: float, low: float, high: float) -> None:
        self.low, self.high = float(low), float(high)

    @property
    def value(self) -> float:
        return float(self)

    @property
    def margin(self) -> float:
        return max(self.high - self, self - self.low)

    def __getitem__(self, index: int) -> float:
        """For `value, low, high = estimate`. With `__iter__`, pandas would take it for a list."""
        return (self.value, self.low, self.high)[index]

    def __reduce__(self) -> tuple[type[Self], tuple[float, float, float]]:
        return type(self), (self.value, self.low, self.high)

    def __format__(self, spec: str) -> str:
        """As `f"{estimate:.1%}"` says. Rounding never claims certainty, or more than 100%."""
        spec = spec or ".2f"
        value, margin = format(self.value, spec), format(self.margin, spec.lstrip("+"))
        if not value.strip(" -0.%"):
            value = format(0.0, spec)  # Never "-0.0".
        if self.margin and not margin.strip("0.%"):
            margin = "1".join(margin.rsplit("0", 1))
        if spec[-1] in "f%" and 0 <= self.low < self.high <= 1:
            whole = 100 if spec.endswith("%") else 1
            middle, reach = (float(re.sub(r"[^\d.]", "", words)) for words in (value, margin))
            lopsided = self.margin > LOPSIDED * min(self.high - self, self - self.low)
            if lopsided or reach > min(middle, whole - middle):
                steps = whole * 10 ** len(re.sub(r"\D", "", value.partition(".")[2]))
                low, high = floor(self.low * steps) / steps, ceil(self.high * steps) / steps
                return f"{value} ({low:{spec}} to {high:{spec}})"
        return f"{value} ± {margin}"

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
