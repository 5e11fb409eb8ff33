"""What each game's `report` part declares: the things to measure, and how to say them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.analysis.reports.designs import Design, Trial

Samples = NDArray[Any]  # A number for each game. NaN marks a game that doesn't count.
SKILL = "How much skill counts"


class Measure(NamedTuple):
    section: str
    name: str
    # With {value} and {level}; the games' {low}, {median} and {high}; a loss's {kept}.
    sentence: str
    trials: Mapping[str, Sequence[Trial]]  # By level, weakest first.
    samples: Callable[..., Samples]  # From the columns of one level's trials.
    kind: Literal["number", "rate", "loss"] = "number"  # A loss is `fair` less a rate.
    fair: float | None = None  # The value that says "no effect", if one does.
    reverse: str = ""  # The sentence for a value below 0, which is given without its sign.
    absent: str = "It never came up."  # The sentence if no game counts, or there are no trials.


class ReportPart(ABC):
    levels: tuple[str, ...]  # By default, weakest first.
    # The options that say who sits down to play and how, and are no part of a design's rules.
    company: tuple[str, ...]
    headlines: tuple[str, ...]  # The few measures that the workshop keeps in view.
    tuned_for_any: tuple[str, ...] = ()  # The options that the bots were tuned for every value of.
    caveat: str = ""

    @abstractmethod
    def measures(self, design: Design, levels: Sequence[str]) -> Iterable[Measure]:
        """In the order of the report. This must not load numba."""

    @abstractmethod
    def with_habit(self, bot: str, habit: str) -> object:
        """A bot that a kernel can play."""

    def of_turns(self, turns: Columns, games: range) -> Columns:
        """More columns, with a row for each game, from those with a row for each turn."""
        return {}


def report_part(game: str) -> ReportPart:
    return cast(ReportPart, games.load(game, "report:REPORT", "design report"))


def shares(played: Columns) -> Samples:
    """Each player's share of each game's win."""
    top = played["scores"] == played["scores"].max(axis=1, keepdims=True)
    return np.asarray(top / top.sum(axis=1, keepdims=True))


def own_share(played: Columns) -> Samples:
    """That of the one bot among its rivals."""
    return np.asarray(shares(played)[np.arange(len(played["seat"])), played["seat"]])


def lost(usual: Columns, without: Columns) -> Samples:
    """Of all the players' scores together."""
    return np.asarray(usual["scores"].sum(axis=1) - without["scores"].sum(axis=1))


def rungs(design: Design) -> Iterator[tuple[str, str]]:
    """Each bot of the ladder that is quick enough, after the one below it."""
    spec = design.spec
    return pairwise(["random", *(bot for bot in spec.ladder if bot not in spec.slow_bots)])
