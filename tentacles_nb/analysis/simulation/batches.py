"""Share the games of a run among threads, or among the workers of any executor."""

import time
import warnings
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.protocol import Columns, Halt, never_halt
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted

BATCH_SECONDS = 0.03  # Long enough to hide the hand-over, short enough to show progress.
REMOTE_BATCHES = 128
LARGEST_BATCH = 100_000
POLL_SECONDS = 0.2  # On Windows, Ctrl+C doesn't end a wait.

Work = Callable[[range, Halt], Columns]


class Batch(NamedTuple):
    games: range
    columns: Columns
    seconds: float


Batches = Generator[Batch, None, None]
Player = Callable[[list[range]], Batches]


def cores() -> int:
    """As many as this process may use, within a container's quota too."""
    from loky import cpu_count  # Not sooner: Python in a browser has no processes.

    return int(cpu_count())


def thread_count(threads: object) -> int:
    return cores() if threads is None else whole_number(threads, "threads", 1, 1024)


def play_batch(work: Work, games: range, halt: Halt) -> Batch:
    began = time.perf_counter()
    # An unpickled array may be read-only, which numba compiles for afresh.
    columns = work(games, np.require(halt, requirements="W"))
    return Batch(games, columns, time.perf_counter() - began)


def play_in_python(work: Work, spans: list[range]) -> Batches:
    """On the caller's thread: a user's bot needn't be thread-safe, and would gain nothing."""
    todo, size = deque(spans), 1
    while todo:
        yield (batch := play_batch(work, _take(todo, size), never_halt()))
        size = _next_size(batch)


def play_in_threads(work: Work, spans: list[range], threads: int) -> Batches:
    """A kernel can't hear Ctrl+C, so the caller's thread only waits, even for a single game."""
    todo, size, halt = deque(spans), 1, never_halt()
    running: set[Future[Batch]] = set()
    work(range(0), halt)  # It may compile, and only the caller's thread can announce that.
    pool = ThreadPoolExecutor(threads)
    try:
        while todo or running:
            while todo and len(running) < 2 * threads:
                running.add(pool.submit(play_batch, work, _take(todo, size), halt))
            done, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                yield (batch := future.result())
                size = _next_size(batch)
    finally:
        halt[0] = True
        pool.shutdown(wait=False, cancel_futures=True)


def _next_size(batch: Batch) -> int:
    """Batches grow to fit the speed of the bots. No result depends on how they are cut."""
    growth = min(8.0, BATCH_SECONDS / max(batch.seconds, 1e-9))
    return min(max(1, int(len(batch.games) * growth)), LARGEST_BATCH)


def _take(todo: deque[range], size: int) -> range:
    span = todo.popleft()
    if len(span) > size:
        todo.appendleft(span[size:])
    return span[:size]


def play_anywhere(
    work: Work, games: int, executor: object, play_here: Player, things: str = "games"
) -> Batches:
    if executor is None:
        return play_here([range(games)])
    if not isinstance(executor, Executor):
        raise SetupError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "A Dask client has one: client.get_executor()."
        )
    return _play_elsewhere(work, games, executor, play_here, things)


def _play_elsewhere(
    work: Work, games: int, executor: Executor, play_here: Player, things: str
) -> Batches:
    """What the executor fails to play is played here, so a bot's own error still comes out."""
    size, halt = min(-(-games // REMOTE_BATCHES), LARGEST_BATCH), never_halt()
    running: dict[Future[Batch], range] = {}
    lost: list[range] = []
    cause: BaseException | None = None
    try:
        for start in range(0, games, size):
            span = range(start, min(start + size, games))
            try:
                running[executor.submit(play_batch, work, span, halt)] = span
            except Exception as error:
                lost.append(range(start, games))
                cause = error
                break
        while running:
            wait(running, POLL_SECONDS, FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                span = running.pop(future)
                try:
                    batch = future.result()
                except Exception as error:
                    lost.append(span)
                    cause = cause or error
                else:
                    yield batch
    finally:
        halt[0] = True
        for future in running:
            future.cancel()
    if lost:
        yield from play_here(lost)
        warnings.warn(
            f"The executor failed on {sum(map(len, lost)):,} {things} ({cause!r}), "
            "so they were played in this process.",
            RuntimeWarning,
            stacklevel=4,
        )
