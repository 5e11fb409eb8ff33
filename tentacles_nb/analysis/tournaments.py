"""Every bot against (or beside) every other, with the seats alternated."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.progress import progress_bar
from tentacles_nb.analysis.readable import bot_name
from tentacles_nb.analysis.runs import MOST_GAMES, Run, play_run
from tentacles_nb.bots.own import check_bot
from tentacles_nb.core.checks import sequence, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.games import get

if TYPE_CHECKING:
    from tentacles_nb.analysis.plots import Plot


@dataclass(frozen=True, eq=False, repr=False)
class Tournament:
    """A result is a share of the wins or, in a cooperative game, the pair's total score."""

    name: str
    runs: Mapping[tuple[str, str], Run]  # By the names of the bots in seats 0 and 1.

    def result(self, bot: str, other: str | None = None) -> Estimate:
        """How a bot did in its games with one other, or with all of them."""
        cooperative = get(self.name).cooperative
        outcomes = [
            run.scores.sum(axis=1) if cooperative else run.wins(pair.index(bot))
            for pair, run in self.runs.items()
            if bot in pair and other in (None, pair[1 - pair.index(bot)])
        ]
        if not outcomes:
            raise SetupError(f"{bot!r} played no games with {other or 'anyone'!r}.")
        return (mean if cooperative else rate)(np.concatenate(outcomes))

    @property
    def standings(self) -> dict[str, Estimate]:
        """Each bot's result over all its games, best first."""
        results = {bot: self.result(bot) for bot, _ in self.runs}
        return dict(sorted(results.items(), key=lambda item: -item[1].value))

    def plot(self, bot: str | None = None) -> "Plot":
        """The standings, or one bot's result with each of the others."""
        from tentacles_nb.analysis.plots import bars

        results, title = self.standings, "The standings"
        if bot is not None:
            results = {other: self.result(bot, other) for other in results if other != bot}
            title = f"How {bot} did with each of the others"
        if get(self.name).cooperative:
            return bars(results, title, "score together")
        return bars(results, title, "games won", spec=".0%", level=0.5)

    def __repr__(self) -> str:
        cooperative, standings = get(self.name).cooperative, self.standings
        width, games = max(map(len, standings)), sum(map(len, self.runs.values()))
        measure, spec = ("together", ".2f") if cooperative else ("wins", ".1%")
        lines = [f"  {bot:{width}}  {measure} {result:{spec}}" for bot, result in standings.items()]
        return "\n".join([f"{get(self.name).title}, {games:,} games", *lines])


def tournament(
    game: str,
    bots: Iterable[object] | Mapping[str, object],
    games: int = 1000,
    seed: int | None = 0,
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Tournament:
    """Each pair of bots plays `games` games, half in each seating. A dict gives the bots names.

    The other arguments are those of `simulate`.
    """
    listed = list(bots.values()) if isinstance(bots, Mapping) else sequence(bots, "bots")
    names = [str(name) for name in bots] if isinstance(bots, Mapping) else map(bot_name, listed)
    entrants = dict(zip(names, listed, strict=True))
    if len(entrants) < len(listed):
        raise SetupError('Two bots have the same name. Name them in a dict: {"mine": bot, ...}.')
    if len(entrants) < 2:
        raise SetupError("A tournament needs two bots or more.")
    spec = get(game)
    for bot in listed:
        check_bot(game, bot)
    games, seed = whole_number(games, "The number of games", 2, MOST_GAMES), fixed_seed(seed)
    pairs, runs = list(combinations(entrants, 2)), {}
    with progress_bar(games * len(pairs), progress) as advance:
        for a, b in pairs:
            for pair, share in (((a, b), games - games // 2), ((b, a), games // 2)):
                # Deals of its own for each seating, since the intervals take games as independent.
                deals = int(stream(seed, repr(pair)).random() * 2**53)
                seats = [entrants[name] for name in pair]
                runs[pair] = play_run(
                    spec, seats, share, deals, options, threads, executor, advance
                )
    return Tournament(spec.name, runs)
