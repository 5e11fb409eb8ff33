"""Share the games of a run among threads, or among the workers of any executor."""

import time
import warnings
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from tentacles_nb.analysis.protocol import Columns, Simulator

BATCH_SECONDS = 0.03  # Long enough to hide the hand-over, short enough to interrupt.
REMOTE_BATCHES = 128
LARGEST_BATCH = 100_000
POLL_SECONDS = 0.2  # On Windows, Ctrl+C doesn't end a wait.


class Batch(NamedTuple):
    games: range
    columns: Columns
    seconds: float


Batches = Generator[Batch, None, None]


def play_batch(simulator: Simulator, seed: int, games: range) -> Batch:
    began = time.perf_counter()
    columns = simulator.play(seed, games.start, games.stop)
    return Batch(games, columns, time.perf_counter() - began)


def play_here(simulator: Simulator, seed: int, spans: list[range], threads: int) -> Batches:
    """Batches grow to fit the speed of the bots. No result depends on how they are cut."""
    todo, size, first = deque(spans), 1, True
    running: set[Future[Batch]] = set()
    pool = ThreadPoolExecutor(threads)
    try:
        while todo or running:
            # The first batch may compile, and only the caller's thread can announce that.
            if first or threads == 1:
                batches, first = [play_batch(simulator, seed, _take(todo, size))], False
            else:
                while todo and len(running) < 2 * threads:
                    running.add(pool.submit(play_batch, simulator, seed, _take(todo, size)))
                done, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
                batches = [future.result() for future in done]
            for batch in batches:
                growth = min(8.0, BATCH_SECONDS / max(batch.seconds, 1e-9))
                size = min(max(1, int(len(batch.games) * growth)), LARGEST_BATCH)
                yield batch
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _take(todo: deque[range], size: int) -> range:
    span = todo.popleft()
    if len(span) > size:
        todo.appendleft(span[size:])
    return span[:size]


def play_elsewhere(
    simulator: Simulator, seed: int, games: int, executor: Executor, threads: int
) -> Batches:
    """What the executor fails to play is played here, so a bot's own error still comes out."""
    size = min(-(-games // REMOTE_BATCHES), LARGEST_BATCH)
    running: dict[Future[Batch], range] = {}
    lost: list[range] = []
    cause: BaseException | None = None
    try:
        for start in range(0, games, size):
            span = range(start, min(start + size, games))
            try:
                running[executor.submit(play_batch, simulator, seed, span)] = span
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
        for future in running:
            future.cancel()
    if lost:
        yield from play_here(simulator, seed, lost, threads)
        warnings.warn(
            f"The executor failed on {sum(map(len, lost)):,} games ({cause!r}), "
            "so they were played in this process.",
            RuntimeWarning,
            stacklevel=4,
        )
