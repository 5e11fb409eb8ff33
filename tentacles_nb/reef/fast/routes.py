"""The kernel behind the solvers: the route through the reef that can expect the most."""

from typing import NamedTuple

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, kernel
from tentacles_nb.reef.bots.codes import WAYS, nearby
from tentacles_nb.reef.bots.sight import rule_numbers
from tentacles_nb.reef.options import Options

FRESH = -1.0  # The chance of a place whose critter is a fresh draw from the pool.
# Coarse passes first, so that a search that runs out of budget has still looked everywhere.
TOLERANCES = (2.0, 0.3, 0.02, 1e-9)


class Terrain(NamedTuple):
    """For each place, the chance that a chain gets through it and what it can expect there."""

    options: Options
    chances: list[float]
    gains: list[float]
    draws: tuple[float, ...] = ()  # The chance of the 1st, 2nd, ... fresh draw, if all got through.
    fresh_gain: float = 0.0  # The mean of the fresh draws that get through.


class Found(NamedTuple):
    places: list[int]
    value: float
    exact: bool


def search(
    terrain: Terrain, starts: list[int], budget: int, longest: int | None = None
) -> list[Found]:
    """The best route from each start. They share the budget, which counts steps."""
    size = len(terrain.chances)
    near = np.array(nearby(terrain.options.cols, terrain.options.rows), np.int64)
    chances, gains = np.array([*terrain.chances, 0.0]), np.array([*terrain.gains, 0.0])
    draws, tails = np.zeros(size + 1), np.zeros(size + 2)
    draws[: len(terrain.draws)] = terrain.draws
    for drawn in reversed(range(len(terrain.draws))):
        tails[drawn] = draws[drawn] * (terrain.fresh_gain + tails[drawn + 1])
    totals = np.array([terrain.fresh_gain, sum(terrain.gains), max(terrain.gains)], float)
    marks, sums = np.zeros((5, size + 1), np.int64), np.zeros((3, size + 1))

    found = []
    for index, start in enumerate(starts):
        allowed = left = budget // (len(starts) - index)
        value, length = -1.0, 0
        for tolerance in TOLERANCES if terrain.draws else TOLERANCES[-1:]:
            limits = (
                start,
                max(left, size),
                longest or size,
                rule_numbers(terrain.options)["ways"],
            )
            steps, value, better = _search(
                near, chances, gains, draws, tails, totals, marks, sums, limits, tolerance, value
            )
            left, length = left - steps, better or length
            finished = steps <= limits[1]
            if not finished:
                break
        budget -= allowed - max(left, 0)
        found.append(Found(marks[0, :length].tolist(), max(value, 0.0), finished))
    return found


@kernel
def _search(
    near: Numbers,
    chances: Numbers,
    gains: Numbers,
    draws: Numbers,
    tails: Numbers,
    totals: Numbers,
    marks: Numbers,
    sums: Numbers,
    limits: tuple[int, int, int, int],
    tolerance: float,
    best: float,
) -> tuple[int, float, int]:
    """Branch and bound. Returns the steps taken, the best value, and its length if it is new."""
    place, budget, longest, exits = limits
    route, path, ways, drawn, visited = marks[0], marks[1], marks[2], marks[3], marks[4]
    reach, value, ahead = sums[0], sums[1], sums[2]
    fresh_gain, richest = totals[0], totals[2]
    # Row `depth` describes the route of that many places.
    reach[0], value[0], ahead[0], drawn[0] = 1.0, 0.0, totals[1], 0
    depth = steps = length = 0
    while True:
        fresh = chances[place] == FRESH
        chance = draws[drawn[depth]] if fresh else chances[place]
        if chance > 0 and not visited[place]:
            gain = chance * fresh_gain if fresh else gains[place]
            steps += 1
            depth += 1
            path[depth], ways[depth], visited[place] = place, 0, 1
            reach[depth], drawn[depth] = reach[depth - 1] * chance, drawn[depth - 1] + fresh
            value[depth] = value[depth - 1] + reach[depth - 1] * gain
            ahead[depth] = ahead[depth - 1] - gains[place]
            if value[depth] > best + 1e-12:
                best, length = value[depth], depth
                for step in range(depth):
                    route[step] = path[step + 1]
        while depth:
            hope = min(ahead[depth], (longest - depth) * richest) + tails[drawn[depth]]
            promising = value[depth] + reach[depth] * hope > best + tolerance
            if promising and ways[depth] < exits and steps <= budget:
                break
            visited[path[depth]] = 0
            depth -= 1
        if not depth:
            return steps, best, length
        place = near[WAYS * path[depth] + ways[depth]]
        ways[depth] += 1
