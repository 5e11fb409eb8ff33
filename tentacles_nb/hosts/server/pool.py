"""A few processes for slow work, so that neither its time nor its failure reaches a click."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import TypeVar, cast

import cloudpickle
import psutil

from tentacles_nb.core.errors import GameError

T = TypeVar("T")
SIZE = min(max(2, os.cpu_count() or 1), 4)
LONGEST_SECONDS = 300  # Room for a slow machine to compile the kernels.
TOO_MUCH = "That was too much for the server, so it was stopped. Nothing has changed."


class Pool:
    """Jobs wait their turn. One that is cancelled before its turn costs nothing."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(SIZE)
        self._workers = [_Worker() for _ in range(SIZE)]
        self._idle: LifoQueue[_Worker] = LifoQueue()  # The latest used has most loaded.
        for worker in self._workers:
            self._idle.put(worker)

    async def call(self, job: Callable[[], T]) -> T:
        return cast(T, await asyncio.wrap_future(self._threads.submit(self._call, job)))

    def _call(self, job: Callable[[], object]) -> object:
        worker = self._idle.get()
        try:
            return worker.call(job)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()


class _Worker:
    """Its process starts when it is first needed, and again after a job has ended it."""

    _process: multiprocessing.process.BaseProcess | None = None
    _is_closed = False

    def call(self, job: Callable[[], object]) -> object:
        letter = cloudpickle.dumps(job)  # It may hold a function from a notebook's cell.
        try:
            line = self._line if self._process and self._process.is_alive() else self._start()
            line.send_bytes(letter)
            if not line.poll(LONGEST_SECONDS):
                raise TimeoutError
            result, error = pickle.loads(line.recv_bytes())
        except (OSError, EOFError):
            self._stop()
            raise GameError(TOO_MUCH) from None
        if error:
            raise error
        return result

    def _start(self) -> Connection:
        if self._is_closed:
            raise EOFError
        context = multiprocessing.get_context("spawn")
        self._line, far_end = context.Pipe()
        with far_end:
            process = context.Process(target=_serve, args=(far_end,), daemon=True)
            process.start()
        self._process = process
        return self._line

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def close(self) -> None:
        self._is_closed = True
        self._stop()


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops this.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    with suppress(EOFError, OSError):  # The server has gone.
        while letter := line.recv_bytes():
            try:
                answer = pickle.dumps((pickle.loads(letter)(), None))
            except GameError as error:
                answer = pickle.dumps((None, error))
            except Exception:
                answer = pickle.dumps((None, RuntimeError(traceback.format_exc())))
            line.send_bytes(answer)
