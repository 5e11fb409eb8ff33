"""Every bot against (or beside) every other, with the seats alternated."""

from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from math import inf
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tentacles_nb.analysis.batches import cores
from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.readable import bot_name
from tentacles_nb.analysis.runs import Run
from tentacles_nb.analysis.simulating import Setting, game_count
from tentacles_nb.bots.folder import BotFile
from tentacles_nb.bots.own import checked_bot
from tentacles_nb.core.checks import sequence, true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import counted, quoted
from tentacles_nb.games import get

if TYPE_CHECKING:
    from pandas import DataFrame

    from tentacles_nb.analysis.plots import Plot

SECONDS = 1.0
CAUSES_SHOWN = 2
Seats = tuple[str, ...]  # The names of the bots in seats 0 and 1.


class Fault(NamedTuple):
    """A forfeit. `runs[seats].game(game)` is the position in which it happened."""

    bot: str
    seats: Seats
    game: int
    move: int  # How many moves had been made.
    cause: str


@dataclass(frozen=True, eq=False, repr=False)
class Tournament:
    """A result is a share of the wins or, in a cooperative game, the pair's total score."""

    name: str
    runs: Mapping[Seats, Run]
    faults: tuple[Fault, ...] = ()

    def result(self, bot: str, other: str | None = None) -> Estimate:
        """How a bot did in its games with one other, or with all of them."""
        cooperative = get(self.name).cooperative
        outcomes = [
            run.totals() if cooperative else run.wins(pair.index(bot))
            for pair, run in self.runs.items()
            if bot in pair and other in (None, pair[1 - pair.index(bot)])
        ]
        if not outcomes:
            raise SetupError(f"{bot!r} played no games with {other or 'anyone'!r}.")
        return (mean if cooperative else rate)(np.concatenate(outcomes))

    @property
    def standings(self) -> dict[str, Estimate]:
        """Each bot's result over all its games, best first."""
        results = {bot: self.result(bot) for bot in dict.fromkeys(seats[0] for seats in self.runs)}
        return dict(sorted(results.items(), key=lambda item: -item[1].value))

    def rows(self) -> list[dict[str, object]]:
        """The standings, with each bot's forfeits and their commonest cause."""
        standings, rows = self.standings, list[dict[str, object]]()
        measure = "total" if get(self.name).cooperative else "win_rate"
        for bot, result in standings.items():
            causes = self._causes(bot)
            rows.append(
                {
                    "place": 1 + sum(other > result for other in standings.values()),
                    "bot": bot,
                    measure: result.value,
                    f"{measure}_low": result.low,
                    f"{measure}_high": result.high,
                    "games": sum(len(run) for seats, run in self.runs.items() if bot in seats),
                    "forfeits": causes.total(),
                    "cause": causes.most_common(1)[0][0] if causes else "",
                }
            )
        return rows

    def to_frame(self) -> "DataFrame":
        """A row for each bot, best first."""
        from pandas import DataFrame

        return DataFrame(self.rows())

    def _causes(self, bot: str) -> Counter[str]:
        return Counter(fault.cause for fault in self.faults if fault.bot == bot)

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
        for bot in dict.fromkeys(fault.bot for fault in self.faults):
            causes = self._causes(bot)
            lines.append(f"{bot} forfeited {counted(causes.total(), 'game')}:")
            lines += [f"  {n:4}  {cause}" for cause, n in causes.most_common(CAUSES_SHOWN)]
            if others := sum(n for _, n in causes.most_common()[CAUSES_SHOWN:]):
                lines.append(f"  {others:4}  Other causes.")
        return "\n".join([f"{get(self.name).title}, {games:,} games", *lines])


def tournament(
    game: str,
    bots: Iterable[object] | Mapping[str, object],
    games: int = 1000,
    seed: int | None = 0,
    *,
    forfeit: bool = False,
    seconds: float | None = None,
    allow_print: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Tournament:
    """Each pair of bots plays `games` games, half in each seating. A dict gives the bots names.

    With `forfeit=True` the bots play in worker processes (as many as `threads`), which are no
    sandbox. One that fails, prints, or takes over `seconds` (1) for a move loses that game, and
    the rest go on. The other arguments are those of `simulate`.
    """
    listed = list(bots.values()) if isinstance(bots, Mapping) else sequence(bots, "bots")
    names = [str(name) for name in bots] if isinstance(bots, Mapping) else map(bot_name, listed)
    entrants = dict(zip(names, listed, strict=True))
    if len(entrants) < len(listed):
        raise SetupError('Two bots have the same name. Name them in a dict: {"mine": bot, ...}.')
    if len(entrants) < 2:
        raise SetupError("A tournament needs two bots or more.")
    spec, pairs = get(game), list(combinations(entrants, 2))
    entrants |= {n: checked_bot(game, b) for n, b in entrants.items() if not isinstance(b, BotFile)}
    table = Setting.checked(spec, ["random"] * 2, options)
    games, seed = game_count(games, len(pairs), fewest=2), fixed_seed(seed)
    # Deals of its own for each seating, since the intervals take games as independent.
    seatings: dict[Seats, tuple[int, int]] = {
        seats: (share, int(stream(seed, repr(seats)).random() * 2**53))
        for a, b in pairs
        for seats, share in (((a, b), games - games // 2), ((b, a), games // 2))
    }
    with progress_bar(games * len(pairs), progress) as advance:
        if true_or_false(forfeit, "forfeit"):
            from tentacles_nb.analysis.forfeits import Contest

            _check_forfeits(game, seconds, executor)
            workers = cores() if threads is None else whole_number(threads, "threads", 1, 60)
            terms = (table.options, float(seconds or SECONDS), bool(allow_print), workers)
            return Tournament(
                spec.name, *Contest(seatings, advance).play(spec.name, entrants, *terms)
            )
        if seconds is not None or any(isinstance(bot, BotFile) for bot in listed):
            raise SetupError("A time limit, and bots from a folder, need forfeit=True.")
        runs = {}
        for seats, (share, deals) in seatings.items():
            setting = table._replace(bots=[entrants[name] for name in seats])
            runs[seats] = setting.play(share, deals, threads, executor, advance)
    return Tournament(spec.name, runs)


def _check_forfeits(game: str, seconds: object, executor: Executor | None) -> None:
    if (spec := get(game)).cooperative:
        raise SetupError(f"Nobody wins or loses {spec.title}, so nobody can forfeit it.")
    if executor is not None:
        raise SetupError("With forfeit=True the games have workers of their own, not an executor.")
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < inf):
        raise SetupError(f"seconds must be a number above 0, not {quoted(seconds)}.")
