"""The results of numbered games."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.protocol import Columns, CompiledSimulator, Halt, Integers, Simulator
from tentacles_nb.analysis.simulation import batches
from tentacles_nb.analysis.simulation.readable import (
    TRANSCRIPT,
    UNFINISHED,
    ReadableSimulator,
    moves_in,
)
from tentacles_nb.core.checks import seat, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.core.words import counted
from tentacles_nb.files.records import to_record
from tentacles_nb.games import get

if TYPE_CHECKING:
    from pandas import DataFrame

FORFEITED = "forfeited"  # A fact of the runs of a tournament with forfeits.
MOST_GAMES_BY_TURN = 10**6


class Run:
    """The results of numbered games. Every `Estimate` has a 95% interval."""

    def __init__(
        self,
        name: str,
        bots: tuple[str, ...],
        seed: int,
        columns: Columns,
        simulator: Simulator,
        key: int,
    ) -> None:
        self.name, self.bots, self.seed = name, bots, seed
        self.facts = dict(columns)  # What else the game's kernel counts, a row for each game.
        self.scores: Integers = self.facts.pop("scores")  # games x players
        self.moves: Integers = self.facts.pop("moves")
        self._transcripts, self._simulator, self._key = (
            self.facts.pop(TRANSCRIPT, ()),
            simulator,
            key,
        )

    def __len__(self) -> int:
        return len(self.scores)

    def game(self, index: int) -> Game:
        """One of the games, as it ended, on the readable engine."""
        index = self._number(index)
        if isinstance(self._simulator, ReadableSimulator):
            start = self._simulator.start(self._key, index)
            return play_all(start, moves_in(self._transcripts[index]))
        return self._simulator.game(self._key, index)

    def record(self, index: int) -> dict[str, object]:
        """One of the games as a record's data. Moves that were kept aren't played again for it."""
        if not isinstance(self._simulator, ReadableSimulator):
            return to_record(self.game(index))
        start = self._simulator.start(self._key, index := self._number(index))
        moves = (*start.history, *moves_in(self._transcripts[index]))
        return to_record(start) | {"moves": [[player, str(move)] for player, move in moves]}

    def _number(self, index: int) -> int:
        return whole_number(index, "The game", -len(self), len(self) - 1) % len(self)

    def score(self, player: int) -> Estimate:
        return mean(self.scores[:, seat(player, len(self.bots))])

    def totals(self) -> Integers:
        """In each game, all the players' scores together."""
        return np.asarray(self.scores.sum(axis=1, dtype=np.int32))

    def total(self) -> Estimate:
        return mean(self.totals())

    def leads(self, player: int) -> Integers:
        """In each game, this player's score less the best of the others'."""
        others = np.delete(self.scores, seat(player, len(self.bots)), axis=1)
        return np.asarray(self.scores[:, player] - others.max(axis=1, initial=0))

    def wins(self, player: int) -> NDArray[np.float32]:
        """In each game, this player's share of the win: 1, 0, or a part of a tie."""
        if (spec := get(self.name)).cooperative:
            raise SetupError(f"Nobody wins or loses {spec.title}. Try total().")
        scores = np.where(self.facts.get(FORFEITED, False), -1, self.scores)
        top = scores == scores.max(axis=1, keepdims=True, initial=0)
        winners = top.sum(axis=1, dtype=np.float32).clip(min=1)
        return np.asarray(top[:, seat(player, len(self.bots))] / winners)

    def win_rate(self, player: int) -> Estimate:
        return rate(self.wins(player))

    def to_frame(self) -> "DataFrame":
        """A row for each game. What each player has for themselves ends in their number."""
        from pandas import DataFrame

        columns: Columns = {"score": self.scores, "total": self.totals()}
        if not get(self.name).cooperative:
            columns["win"] = np.column_stack([self.wins(p) for p in range(len(self.bots))])
        flat: Columns = {}
        for name, rows in {**columns, "moves": self.moves, **self.facts}.items():
            by_player = enumerate(rows.T) if rows.ndim > 1 else ()
            flat |= {f"{name}_{player}": column for player, column in by_player} or {name: rows}
        return _widened(DataFrame(flat)).rename_axis("game")

    def turns(self, *, progress: bool = True) -> "DataFrame":
        """A row for each turn of each game. The games are played again for it."""
        from pandas import DataFrame, concat

        if len(self) > MOST_GAMES_BY_TURN:
            raise SetupError(
                f"The turns of more than {MOST_GAMES_BY_TURN:,} games would take gigabytes of "
                "memory. A shorter run with the same seed has this one's first games."
            )
        if isinstance(self._simulator, ReadableSimulator):
            played = batches.play_in_python(self._replayed_turns, [range(len(self))])
        else:
            work = partial(cast(CompiledSimulator, self._simulator).turns, self._key, self.moves)
            played = batches.play_in_threads(work, [range(len(self))], batches.cores())
        parts = {}
        with closing(played), progress_bar(len(self), progress) as advance:
            for batch in played:
                parts[batch.games.start] = batch.columns
                advance(len(batch.games))
        frames = [DataFrame(parts[start]) for start in sorted(parts) if parts[start]]
        return _widened(concat(frames or [DataFrame()], ignore_index=True))

    def _replayed_turns(self, games: range, halt: Halt) -> Columns:
        turns_of = fast_of(self.name).turns_of
        rows = [{"game": index, **row} for index in games for row in turns_of(self.game(index))]
        return {name: np.array([row[name] for row in rows]) for name in (rows[0] if rows else ())}

    def __repr__(self) -> str:
        spec, width = get(self.name), max(map(len, self.bots))
        lines = [f"{spec.title}, {len(self):,} game{'s' * (len(self) != 1)}"]
        for player, bot in enumerate(self.bots):
            wins = "" if spec.cooperative else f", wins {self.win_rate(player):.1%}"
            lines.append(f"  {player} {bot:{width}}  scores {self.score(player)}{wins}")
        lines += [f"  together {self.total()}"] * spec.cooperative
        return "\n".join(lines + stopped_early([self]))


def stopped_early(runs: Iterable[Run]) -> list[str]:
    """A line about the games that reached `max_moves`, if any did."""
    count = sum(int(np.sum(run.facts.get(UNFINISHED, 0))) for run in runs)
    return [f"Stopped at max_moves, and scored as it stood: {counted(count, 'game')}."] * bool(
        count
    )


def _widened(frame: "DataFrame") -> "DataFrame":
    """A run keeps small numbers in single bytes, on which an analyst's sums would overflow."""
    return frame.astype(dict.fromkeys(frame.select_dtypes("integer").columns, "int64"))
