"""What a tournament came to: its runs, its standings and its faults."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.simulation.runs import FORFEITED, Run, stopped_early
from tentacles_nb.bots.folder import Entry
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import counted, listed
from tentacles_nb.files.writing import FilePath, write
from tentacles_nb.games import get, load

if TYPE_CHECKING:
    from pandas import DataFrame

    from tentacles_nb.analysis.plots import Plot

CAUSES_SHOWN = 2
Seats = tuple[str, ...]  # The names of the bots in seats 0 and 1.
Seatings = Mapping[Seats, tuple[int, int]]  # How many games each has, and their seed.
PageMaker = Callable[["Tournament"], str]  # A game's `tournament` part.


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
    entries: Mapping[str, Entry] = field(default_factory=dict)  # For the bots that are files.
    borrowed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Our bots, by caller.
    left_out: Mapping[str, str] = field(default_factory=dict)  # Why, by the file's name.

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
                    "won_by_forfeit": self.won_by_forfeit(bot),
                    "calls_our_bots": ", ".join(self.borrowed.get(bot, ())),
                    "entry": self.entries[bot].plays if bot in self.entries else "",
                }
            )
        return rows

    def to_frame(self) -> "DataFrame":
        """A row for each bot, best first."""
        from pandas import DataFrame

        return DataFrame(self.rows())

    def won_by_forfeit(self, bot: str) -> int:
        """How many games this bot won because its rival forfeited."""
        return sum(
            int(
                np.sum(
                    run.facts[FORFEITED].any(axis=1) & ~run.facts[FORFEITED][:, seats.index(bot)]
                )
            )
            for seats, run in self.runs.items()
            if bot in seats and FORFEITED in run.facts
        )

    def remarks(self, bot: str) -> list[str]:
        """What must be said beside this bot's result."""
        lost, won = self._causes(bot).total(), self.won_by_forfeit(bot)
        remarks = [f"{won} won by forfeit"] * bool(won) + [f"{lost} forfeited"] * bool(lost)
        if bot in self.borrowed:
            remarks.append(f"calls our bots ({listed(self.borrowed[bot])})")
        return remarks

    def files(self) -> dict[str, str]:
        """What became of each file."""
        told = {file: f"Left out. {why}" for file, why in self.left_out.items()}
        for entry in self.entries.values():
            told[entry.file] = f"Its entry is {entry.plays}." if entry.plays else "It didn't load."
            if entry.others:
                told[entry.file] += f" It could also have been {listed(entry.others, 'or')}."
        return dict(sorted(told.items(), key=lambda item: item[0].casefold()))

    def page(self) -> str:
        """A page to project, which holds every game and needs no other file."""
        return cast(PageMaker, load(self.name, "tournament.page:PAGE", "tournament page"))(self)

    def save_page(self, path: FilePath) -> None:
        write(path, self.page())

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
        lines = [
            ", ".join([f"  {bot:{width}}  {measure} {result:{spec}}", *self.remarks(bot)])
            for bot, result in standings.items()
        ]
        lines += stopped_early(self.runs.values())
        for bot in dict.fromkeys(fault.bot for fault in self.faults):
            causes = self._causes(bot)
            lines.append(f"{bot} forfeited {counted(causes.total(), 'game')}:")
            lines += [f"  {n:4}  {cause}" for cause, n in causes.most_common(CAUSES_SHOWN)]
            if others := sum(n for _, n in causes.most_common()[CAUSES_SHOWN:]):
                lines.append(f"  {others:4}  Other causes.")
        if files := self.files():
            lines += ["The files:", *(f"  {file}: {words}" for file, words in files.items())]
        return "\n".join([f"{get(self.name).title}, {games:,} games", *lines])
