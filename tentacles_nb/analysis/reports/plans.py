"""Which pieces a report takes, and the report that follows from those that have been played."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.analysis.reports import verdicts
from tentacles_nb.analysis.reports.designs import Design, Piece, Trial
from tentacles_nb.analysis.reports.findings import Finding, Report
from tentacles_nb.analysis.reports.measures import Measure, Samples, report_part
from tentacles_nb.bots.shipped import bot_called
from tentacles_nb.core.checks import sequence, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import quoted

MOST_GAMES = 100_000  # For each of some fifty trials, all of which are kept.
PIECE = 250  # Games. The slowest bots take about a tenth of a second over them.
Played = Mapping[Piece, Columns]


class Plan:
    """Give each of `pieces` to `play_piece`, anywhere, and ask for the `report` at any time.

    It takes the arguments of `analysis.report`, and loads no numba.
    """

    def __init__(
        self,
        game: str,
        options: Keywords,
        beside: Keywords | None = None,
        levels: Iterable[str] | None = None,
        games: int = 2000,
        seed: int | None = 0,
    ) -> None:
        self.designs = [design := Design.checked(game, options)]
        part = report_part(design.game)
        if beside is not None:
            if not isinstance(beside, Mapping):
                example = "{} for the printed game, or dict(cards=x)"
                raise SetupError(f"beside must be a dict, such as {example}, not {quoted(beside)}.")
            company = {name: value for name, value in design.options if name in part.company}
            self.designs.append(Design.checked(game, {**company, **beside}))
        self._labels = verdicts.labels(self.designs)
        self.levels = _levels(design, part.levels if levels is None else levels)
        self.games = whole_number(games, "The number of games", 12, MOST_GAMES)
        self.seed = int(stream(fixed_seed(seed), "report").random() * 2**53)
        self._measures = [
            {measure.name: measure for measure in part.measures(each, self.levels)}
            for each in self.designs
        ]
        # The other design may have measures that this one lacks.
        rows = {name: m.section for measures in self._measures for name, m in measures.items()}
        sections = list(dict.fromkeys(rows.values()))
        self._names = sorted(rows, key=lambda name: sections.index(rows[name]))
        trials = dict.fromkeys(trial for name in self._names for trial in self._trials(name))
        self._pieces = {trial: list(self._cut(trial)) for trial in trials}
        self.pieces = [piece for pieces in self._pieces.values() for piece in pieces]

    def pieces_for(self, name: str) -> list[Piece]:
        """Those that one measure takes."""
        return [piece for trial in self._trials(name) for piece in self._pieces[trial]]

    def _trials(self, name: str) -> Iterator[Trial]:
        for measure in filter(None, (measures.get(name) for measures in self._measures)):
            for trials in measure.trials.values():
                yield from trials

    def _cut(self, trial: Trial) -> Iterator[Piece]:
        seats = trial.design.start().players if trial.rivals else 1
        ends = [self.games * seat // seats for seat in range(seats + 1)]
        for seat, (first, last) in enumerate(pairwise(ends)):
            for start in range(first, last, PIECE):
                games = range(start, min(start + PIECE, last))
                yield Piece(trial, self.designs[-1].cards, self.seed, games, seat)

    def report(self, played: Played, earlier: Iterable[Finding] = ()) -> Report:
        """A figure appears once all its games are in, so none ever changes.

        The pieces of the `earlier` findings that were finished aren't needed again.
        """
        known = {each.name: each for each in earlier if not each.waiting}
        columns = {
            trial: _joined([played[piece] for piece in pieces])
            for trial, pieces in self._pieces.items()
            if all(piece in played for piece in pieces)
        }
        findings = [known.get(name) or self._finding(name, columns) for name in self._names]
        design = self.designs[0]
        return Report(
            design.spec.title,
            tuple(map(verdicts.described, self.designs)),
            self._labels,
            self.games,
            self.levels,
            tuple(findings),
            tuple(verdicts.warnings(self.designs, findings)),
            design.spec.notice,
        )

    def _finding(self, name: str, columns: Mapping[Trial, Columns]) -> Finding:
        measures = [each.get(name) for each in self._measures]
        samples = [_samples(measure, columns) for measure in measures]
        return verdicts.finding(measures, samples, self._labels)


def _samples(measure: Measure | None, columns: Mapping[Trial, Columns]) -> dict[str, Samples]:
    if measure is None:
        return {}
    return {
        level: np.asarray(measure.samples(*(columns[trial] for trial in trials)), np.float64)
        for level, trials in measure.trials.items()
        if all(trial in columns for trial in trials)
    }


def _joined(parts: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _levels(design: Design, given: object) -> tuple[str, ...]:
    levels = tuple(
        dict.fromkeys(bot_called(design.game, str(b)) for b in sequence(given, "levels"))
    )
    if not levels:
        raise SetupError("A report needs one level of play or more.")
    for bot in levels:
        if bot == "random" or bot in design.spec.slow_bots:
            why = "has no habits to go without" if bot == "random" else "is too slow"
            raise SetupError(f"The {bot} bot {why}, so it can't be a level. Try it in compare().")
    return levels
