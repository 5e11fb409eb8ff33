"""A bot in a process of its own, as the referee sees it."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import IO, Any, cast

import psutil

from tentacles_nb.bots.folder import printable
from tentacles_nb.bots.worker import MOVE, Answer, Terms, ViewPickler, too_slow
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import View

LOADING_SECONDS = 20.0
GRACE_SECONDS = 0.2  # For an answer to travel. The process times the bot itself.
MOST_MEMORY = 10**9
LEAK = 2 * 10**8  # A process that has grown this much is started afresh between games.
LONGEST_ANSWER = 10**6
_PROGRAM = "from tentacles_nb.bots.worker import serve; serve({})"


class Forfeit(Exception):
    """It is `costly` if it held the tournament up."""

    def __init__(self, cause: str, costly: bool = False) -> None:
        self.cause, self.costly = printable(cause), costly


class BotProcess:
    """One thread at a time asks it. Another calls `watch`, which ends it if it breaks a limit.

    It is a fresh Python on every system, which inherits nothing and runs no main script.
    """

    def __init__(self, terms: Terms, borrowed: set[str]) -> None:
        self.terms, self.borrowed = terms, borrowed
        self.ended = ""  # Why.
        self._lock, self._due, self._allowed = threading.RLock(), inf, inf
        self._itself: psutil.Process | None = None
        path = os.pathsep.join(each or "." for each in map(str, sys.path))
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-B", "-c", _PROGRAM.format(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A fixed hash seed keeps the order of a bot's sets the same from run to run.
            env={**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": "0"},
        )
        self._to, self._from = (
            cast(IO[bytes], self._child.stdin),
            cast(IO[bytes], self._child.stdout),
        )

    def load(self) -> Any:
        """Gives the fields of an `Entry`, if the bot is a file."""
        try:
            # On Windows the child may be only a launcher.
            pid = self._ask(partial(pickle.dump, self.terms, self._to), inf)["pid"]
        except Forfeit:
            raise SetupError("A bot's process ended before any bot ran in it.") from None
        with suppress(psutil.Error):
            self._itself = psutil.Process(pid)
        answer = self._ask(lambda: None, max(self.terms.seconds, LOADING_SECONDS))
        self._loaded_size = self._size()
        return answer.get("entry")

    def sit_down(self, seed: int) -> None:
        self._views = ViewPickler(self._to)
        self._ask(partial(pickle.dump, seed, self._to), self.terms.seconds)

    def choose(self, view: View) -> str:
        return str(self._ask(partial(self._views.dump, view), self.terms.seconds).get("move"))

    def stand_up(self) -> None:
        with suppress(OSError):
            self._views.dump(None)
        if self._size() > self._loaded_size + LEAK:
            self.end()

    def _ask(self, write: Callable[[], None], seconds: float) -> Answer:
        self._allowed, self._due = seconds, time.monotonic() + seconds + GRACE_SECONDS
        try:
            write()
            self._to.flush()
            line = self._from.readline(LONGEST_ANSWER).decode()
            answer = {"move": line[1:-1]} if line.startswith(MOVE) else dict(json.loads(line))
        except (OSError, ValueError, TypeError):
            self.end()
        with self._lock:
            self._due = inf
            if self.ended:
                raise Forfeit(self.ended, costly=True)
        self.borrowed.update(answer.get("borrowed", ()))
        if "fault" in answer:
            raise Forfeit(str(answer["fault"]), "late" in answer)
        return answer

    def watch(self) -> None:
        with self._lock:
            if time.monotonic() > self._due:
                self.end(too_slow(self._allowed))
        if self.terms.seconds < inf and self._size() > MOST_MEMORY:
            self.end(f"It took more than {MOST_MEMORY / 1e9:g} GB of memory.")

    def _size(self) -> int:
        with suppress(psutil.Error):
            return self._itself.memory_info().rss if self._itself and not self.ended else 0
        return 0

    def end(self, why: str = "It ended its process.") -> None:
        """With any that it started. Whoever is asking it then stops waiting."""
        with self._lock:
            if not self.ended:
                self.ended, offspring = why, []
                with suppress(psutil.Error):
                    offspring = psutil.Process(self._child.pid).children(recursive=True)
                for each in (self._child, *offspring):
                    with suppress(psutil.Error):
                        each.kill()

    def close(self) -> None:
        self.end()
        with suppress(OSError):  # What was still to be sent has nowhere to go.
            self._to.close()
        self._from.close()
        self._child.wait()
