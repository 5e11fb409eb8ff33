"""`simulate`, and the run that it returns."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis import batches
from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.progress import progress_bar
from tentacles_nb.analysis.protocol import Columns, Integers, Simulator
from tentacles_nb.analysis.readable import RECORD, ReadableSimulator, bot_name
from tentacles_nb.bots.own import check_bot
from tentacles_nb.core.checks import seat, sequence, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import counted, quoted
from tentacles_nb.games import get

MOST_GAMES = 10**9


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The results of numbered games. Every `Estimate` has a 95% interval."""

    name: str
    bots: tuple[str, ...]
    seed: int
    scores: Integers  # games x players
    moves: Integers
    facts: Columns  # What else the game's kernel counts, a row for each game.
    _replay: Callable[[int], Game]

    def __len__(self) -> int:
        return len(self.scores)

    def game(self, index: int) -> Game:
        """One of the games, finished, on the readable engine."""
        return self._replay(whole_number(index, "The game", -len(self), len(self) - 1) % len(self))

    def score(self, player: int) -> Estimate:
        return mean(self.scores[:, seat(player, len(self.bots))])

    def total(self) -> Estimate:
        """All the players' scores together."""
        return mean(self.scores.sum(axis=1, dtype=np.int32))

    def leads(self, player: int) -> Integers:
        """In each game, this player's score less the best of the others'."""
        others = np.delete(self.scores, seat(player, len(self.bots)), axis=1)
        return np.asarray(self.scores[:, player] - others.max(axis=1, initial=0))

    def wins(self, player: int) -> NDArray[np.float32]:
        """In each game, this player's share of the win: 1, 0, or a part of a tie."""
        if (spec := get(self.name)).cooperative:
            raise SetupError(f"Nobody wins or loses {spec.title}. Try total().")
        top = self.scores == self.scores.max(axis=1, keepdims=True)
        return np.asarray(top[:, seat(player, len(self.bots))] / top.sum(axis=1, dtype=np.float32))

    def win_rate(self, player: int) -> Estimate:
        return rate(self.wins(player))

    def __repr__(self) -> str:
        spec, width = get(self.name), max(map(len, self.bots))
        lines = [f"{spec.title}, {len(self):,} game{'s' * (len(self) != 1)}"]
        for player, bot in enumerate(self.bots):
            wins = "" if spec.cooperative else f", wins {self.win_rate(player):.1%}"
            lines.append(f"  {player} {bot:{width}}  scores {self.score(player)}{wins}")
        return "\n".join(lines + [f"  together {self.total()}"] * spec.cooperative)


def simulate(
    game: str,
    bots: Iterable[object] = ("random", "random"),
    games: int = 10_000,
    seed: int | None = 0,
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Run:
    """Play many games, with one bot in each seat. Other keywords go to the game's `new_game`.

    A bot is a name, a function of the view, or an object or class with `choose(view)`. The results
    depend on the seed, and never on `threads` (every core by default) or on the `executor`.
    """
    games = whole_number(games, "The number of games", 1, MOST_GAMES)
    with progress_bar(games, progress) as advance:
        return play_run(
            get(game), bots, games, fixed_seed(seed), options, threads, executor, advance
        )


def play_run(
    spec: GameSpec,
    bots: Iterable[object],
    games: int,
    seed: int,
    options: Mapping[str, object],
    threads: int | None,
    executor: Executor | None,
    advance: Callable[[int], None],
) -> Run:
    seats = sequence(bots, "bots")
    simulator = _simulator(spec, seats, options)
    threads = _cores() if threads is None else whole_number(threads, "threads", 1, 1024)
    if isinstance(simulator, ReadableSimulator) and not all(isinstance(b, str) for b in seats):
        threads = 1  # A user's bot needn't be thread-safe, and Python would gain nothing.
    key = seed if 0 <= seed < 2**63 else int(stream(seed, "run").random() * 2**53)
    if executor is None:
        played = batches.play_here(simulator, key, [range(games)], threads)
    elif isinstance(executor, Executor):
        played = batches.play_elsewhere(simulator, key, games, executor, threads)
    else:
        raise SetupError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "A Dask client has one: client.get_executor()."
        )

    columns: Columns = {}
    with closing(played):
        for batch in played:
            for label, rows in batch.columns.items():
                if label not in columns:
                    columns[label] = np.empty((games, *rows.shape[1:]), rows.dtype)
                columns[label][batch.games.start : batch.games.stop] = rows
            advance(len(batch.games))
    replay = _Replay(simulator, key, cast(Sequence[bytes] | None, columns.pop(RECORD, None)))
    scores, moves = columns.pop("scores"), columns.pop("moves")
    return Run(spec.name, tuple(map(bot_name, seats)), seed, scores, moves, columns, replay)


@dataclass(frozen=True)
class _Replay:
    simulator: Simulator
    seed: int
    records: Sequence[bytes] | None

    def __call__(self, index: int) -> Game:
        if isinstance(self.simulator, ReadableSimulator) and self.records is not None:
            return self.simulator.replay(self.seed, index, self.records[index])
        return self.simulator.game(self.seed, index)


def _simulator(spec: GameSpec, bots: Sequence[object], options: Mapping[str, object]) -> Simulator:
    spec.check_options(options)
    if "players" in spec.options:
        options = {"players": len(bots), **options}
    # Every game reads the options afresh, and an iterator can be read only once.
    options = {key: tuple(v) if isinstance(v, Iterator) else v for key, v in options.items()}
    players = spec.new_game(**options).players
    if players != len(bots):
        raise SetupError(f"This game needs {counted(players, 'bot')}, not {len(bots)}.")
    for bot in bots:
        check_bot(spec.name, bot)
    bots = [spec.bot_called(bot) if isinstance(bot, str) else bot for bot in bots]
    return spec.fast.compiled(bots, options) or ReadableSimulator(spec.name, bots, options)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
