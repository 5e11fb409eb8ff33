"""`simulate`: from a game, bots and options to a run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from inspect import isclass, isroutine
from typing import Any, NamedTuple, cast

import numpy as np

from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.protocol import Columns, CompiledSimulator, Simulator
from tentacles_nb.analysis.simulation import batches
from tentacles_nb.analysis.simulation.readable import ReadableSimulator, bot_name
from tentacles_nb.analysis.simulation.runs import Run
from tentacles_nb.bots.own import checked_bot
from tentacles_nb.core.checks import sequence, true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.protocol import Game, Keywords, View
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import counted, listed, quoted
from tentacles_nb.games import get

MOST_GAMES = 10**8  # Their results alone take about 3 GB.


def simulate(
    game: str,
    bots: Iterable[object] = ("random", "random"),
    games: int = 10_000,
    seed: int | None = 0,
    *,
    position: Game | View | None = None,
    max_moves: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Run:
    """Play many games, with one bot in each seat. Other keywords go to the game's `new_game`.

    A bot is a name, a function of the view, or an object or class with `choose(view)`. The results
    depend on the seed, and never on `threads` (every core by default) or on the `executor`.
    With `both_signal=True`, a player who has signalled waits for their partner's answer.

    With a `position`, each game goes on from there, and all that the player to move hasn't seen is
    dealt afresh. With `max_moves`, a game stops after that many, with its scores as they stand.
    """
    games = game_count(games)
    setting = Setting.checked(
        get(game), bots, {**options, "position": position, "max_moves": max_moves}
    )
    with progress_bar(games, progress) as advance:
        return setting.play(games, fixed_seed(seed), threads, executor, advance)


def game_count(games: object, runs: int = 1, fewest: int = 1) -> int:
    count = whole_number(games, "The number of games", fewest, None)
    if count * runs > MOST_GAMES:
        raise SetupError(
            f"That is more than {MOST_GAMES:,} games, whose results alone would take gigabytes of "
            "memory. Play fewer at a time, with a new seed for each part."
        )
    return count


class Setting(NamedTuple):
    """Who plays, and with what options."""

    spec: GameSpec
    bots: Sequence[object]
    options: Keywords
    both_signal: bool
    max_moves: int | None
    position: View | None

    @classmethod
    def checked(cls, spec: GameSpec, bots: object, given: Keywords) -> "Setting":
        seats = sequence(bots, "bots")
        # Every game reads the options afresh, and an iterator can be read only once.
        options = {key: tuple(v) if isinstance(v, Iterator) else v for key, v in given.items()}
        both_signal = bool(spec.talk) and options.pop("both_signal", False)
        max_moves = options.pop("max_moves", None)
        if max_moves is not None:
            max_moves = whole_number(max_moves, "max_moves", 1, 10**9)
        position = _seen(spec, options.pop("position", None))
        spec.check_options(options)
        if position and options:
            raise SetupError(
                f"A position has its own cards and rules. Leave out {listed(options)}."
            )
        if "players" in spec.options and not position:
            options = {"players": len(seats), **options}
        players = (position or spec.new_game(**options)).players
        if players != len(seats):
            raise SetupError(f"This game needs {counted(players, 'bot')}, not {len(seats)}.")
        seats = tuple(checked_bot(spec.name, bot) for bot in seats)
        both_signal = true_or_false(both_signal, "both_signal")
        return cls(spec, seats, options, both_signal, max_moves, position)

    def simulator(self, like: "Setting | None" = None) -> Simulator:
        spec, bots = self.spec, self.bots
        options = {**self.options, **({"both_signal": True} if self.both_signal else {})}
        pattern = like.options if like else None

        def compiled(bots: Sequence[object], max_moves: int | None) -> CompiledSimulator | None:
            engine = fast_of(spec.name)
            return engine.compiled(
                bots, options, pattern, position=self.position, max_moves=max_moves
            )

        # No kernel knows a function or a class, so numba needn't load to say so.
        own = any(isroutine(bot) or isclass(bot) for bot in bots)
        if not own and (fast := compiled(bots, self.max_moves)):
            return fast
        dealer = like and compiled(["random"] * len(bots), None)
        talk = spec.talk if self.both_signal else ()
        return ReadableSimulator(
            spec.name, bots, self.options, talk, dealer, self.max_moves, self.position
        )

    def play(
        self,
        games: int,
        seed: int,
        threads: int | None,
        executor: Executor | None,
        advance: Callable[[int], None],
        like: "Setting | None" = None,
    ) -> Run:
        """With `like`, the deals are those that a kernel gives that setting, as near as can be."""
        simulator = self.simulator(like)
        at_once = batches.thread_count(threads)
        key = seed if 0 <= seed < 2**63 else int(stream(seed, "run").random() * 2**53)
        work = partial(simulator.play, key)
        readable = isinstance(simulator, ReadableSimulator)

        def play_here(spans: list[range]) -> batches.Batches:
            if readable and not all(isinstance(bot, str) for bot in self.bots):
                yield from batches.play_in_python(work, spans)
                return
            if readable:  # A bot's kernels may compile, which only this thread can announce.
                yield from batches.play_in_python(work, [spans[0][:1]])
                spans = [span for span in (spans[0][1:], *spans[1:]) if span]
            yield from batches.play_in_threads(work, spans, at_once)

        played = batches.play_anywhere(work, games, executor, play_here)
        columns: Columns = {}
        with closing(played):
            for batch in played:
                for label, rows in batch.columns.items():
                    if label not in columns:
                        columns[label] = np.empty((games, *rows.shape[1:]), rows.dtype)
                    columns[label][batch.games.start : batch.games.stop] = rows
                advance(len(batch.games))
        return Run(self.spec.name, tuple(map(bot_name, self.bots)), seed, columns, simulator, key)


def _seen(spec: GameSpec, position: Any) -> View | None:
    """A game is replaced by the view of its player to move, so that no secret of it is used."""
    if position is None:
        return None
    if getattr(position, "name", None) != spec.name or not hasattr(position, "to_act"):
        cause = f"position must be a game of {spec.title}, or a view of one"
        raise SetupError(f"{cause}, not {quoted(position)}.")
    if position.is_over:
        raise SetupError("That game is over, so there is nothing to play on from.")
    return cast(View, position.view(position.to_act[0]) if hasattr(position, "view") else position)
