"""A tournament's games in worker processes, where a bot that goes wrong loses only that game."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cloudpickle
import numpy as np
import psutil
from loky.backend import get_context

from tentacles_nb.analysis.simulation.readable import (
    TRANSCRIPT,
    ReadableSimulator,
    seed_for,
    transcript_of,
)
from tentacles_nb.analysis.simulation.runs import FORFEITED, Run
from tentacles_nb.analysis.tournaments.results import Fault, Seats
from tentacles_nb.bots.worker import ASKED, Fixture, Forfeit, Terms, serve, too_slow
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.shuffle import shuffled

POLL_SECONDS = 0.05
LOADING_SECONDS = 20.0
# A bot that holds up this many games, and this part of all it has played, is asked no more.
STRIKES, STRIKE_RATE = 8, 0.9
Scores = tuple[int, ...]
Key = tuple[Seats, int]  # A game: its seating, and its number there.


class Played(NamedTuple):
    transcript: bytes
    moves: int
    scores: Scores | None  # None if it was cut short.
    causes: Mapping[int, str]  # By the seats that forfeit.


class Worker:
    """One process. It writes each step on its tape, so that nothing is lost if it is killed."""

    def __init__(self, tape: Path, terms: Terms) -> None:
        # Loky starts a fresh Python on every system, and doesn't run the main script again.
        context = get_context("loky")
        self.tape, (self.pipe, theirs) = tape, context.Pipe()
        self.process = context.Process(target=serve, args=(theirs, tape, terms, os.getpid()))
        self.process.start()
        theirs.close()

    def begin(self, fixture: Fixture) -> None:
        self.tape.write_bytes(b"")
        self.size, self.since = 0, time.monotonic()
        with suppress(OSError):  # If the process has gone, `answer` says so.
            self.pipe.send(fixture)

    def answer(self) -> Scores | Forfeit | None:
        """None while it is still at work. After a stall or a crash, the worker is closed."""
        try:
            if self.pipe.poll():
                answer: Scores | Forfeit = self.pipe.recv()
                return answer
        except (EOFError, OSError):
            self.close()
            if not (asked := self._asked()):
                raise SetupError("A worker process ended before any bot ran in it.") from None
            return Forfeit((asked[0],), "It ended its process.", late=True)
        now = time.monotonic()
        if (size := self.tape.stat().st_size) != self.size:
            self.size, self.since = size, now
        waited = now - self.since - POLL_SECONDS
        if waited > 0 and (asked := self._asked()) and waited > asked[1]:
            self.close()
            return too_slow(*asked)
        return None

    def _asked(self) -> tuple[int, float] | None:
        """The seat that was last asked, and how long it may take."""
        lines = [line.split() for line in self._lines() if line.startswith(ASKED)]
        return (int(lines[-1][1]), float(lines[-1][2])) if lines else None

    def moves(self) -> list[str]:
        return [line for line in self._lines() if not line.startswith(ASKED)]

    def _lines(self) -> list[str]:
        return self.tape.read_text(encoding="utf-8").split("\n")[:-1]

    def close(self) -> None:
        if not self.pipe.closed:
            with suppress(psutil.Error):
                process = psutil.Process(self.process.pid)
                for each in [process, *process.children(recursive=True)]:
                    each.kill()
            self.process.join()
            self.pipe.close()


class Pool(ExitStack):
    def __init__(self, terms: Terms, size: int) -> None:
        super().__init__()
        self.terms, self.size, self.idle = terms, size, list[Worker]()
        self.folder = Path(self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self.busy: dict[Worker, Key] = {}
        self.started = 0
        self.callback(self._close_workers)

    def _close_workers(self) -> None:
        for worker in (*self.idle, *self.busy):
            worker.close()

    def play(
        self,
        keys: Sequence[Key],
        fixture_for: Callable[[Key], Fixture | None],
        done: Callable[[Key, Scores | Forfeit, list[str]], None],
    ) -> None:
        """Each fixture is made only when a worker is free for it, and None is passed over."""
        todo = deque(keys)
        while todo or self.busy:
            while todo and len(self.busy) < self.size:
                if fixture := fixture_for(key := todo.popleft()):
                    self.busy[worker := self._free_worker()] = key
                    worker.begin(fixture)
            wait([worker.pipe for worker in self.busy], POLL_SECONDS)
            for worker in list(self.busy):
                if (answer := worker.answer()) is not None:
                    self.idle += [] if worker.pipe.closed else [worker]
                    done(self.busy.pop(worker), answer, worker.moves())

    def _free_worker(self) -> Worker:
        self.started += 1
        return self.idle.pop() if self.idle else Worker(self.folder / str(self.started), self.terms)


class Contest:
    """The games of each seating, from that seating's seed."""

    def __init__(
        self, seatings: Mapping[Seats, tuple[int, int]], advance: Callable[[int], None]
    ) -> None:
        self.seatings, self.advance = seatings, advance
        self.played: dict[Key, Played] = {}
        self.out: dict[str, str] = {}  # Why each of these bots is asked no more.
        self.tried, self.strikes = Counter[str](), Counter[str]()

    def play(
        self,
        game: str,
        bots: Mapping[str, object],
        options: Keywords,
        seconds: float,
        allow_print: bool,
        workers: int,
    ) -> tuple[dict[Seats, Run], tuple[Fault, ...]]:
        pickled = {}
        for name, bot in bots.items():
            try:
                pickled[name] = cloudpickle.dumps(bot)
            except Exception as error:
                self.out[name] = f"It can't be sent to a worker process: {error}"
        keys = [(seats, n) for seats, (games, _) in self.seatings.items() for n in range(games)]
        terms = Terms(game, options, pickled, seconds, max(seconds, LOADING_SECONDS), allow_print)
        with Pool(terms, workers) as pool:
            pool.play([((name,), 0) for name in pickled], lambda key: Fixture(key[0]), self._loaded)
            # Mixed, so that no bot is judged by its games in one seat or with one rival.
            pool.play(shuffled(keys, Random(0)), self._fixture, self._ended)
        faults = [
            Fault(seats[seat], seats, number, self.played[seats, number].moves, cause)
            for seats, number in keys
            for seat, cause in self.played[seats, number].causes.items()
        ]
        runs = {seats: self._run(game, options, seats) for seats in self.seatings}
        return runs, tuple(sorted(faults, key=lambda fault: fault.bot))

    def _loaded(self, key: Key, answer: Scores | Forfeit, moves: list[str]) -> None:
        if isinstance(answer, Forfeit):
            self.out[key[0][0]] = f"It didn't load. {answer.cause}"

    def _fixture(self, key: Key) -> Fixture | None:
        seats, number = key
        if causes := {seat: self.out[name] for seat, name in enumerate(seats) if name in self.out}:
            self.played[key] = Played(transcript_of([]), 0, (0,) * len(seats), causes)
            self.advance(1)
            return None
        seed = self.seatings[seats][1]
        seeds = tuple(seed_for(seed, number, f"seat {seat}") for seat in range(len(seats)))
        return Fixture(seats, seed_for(seed, number, "deal"), seeds)

    def _ended(self, key: Key, answer: Scores | Forfeit, moves: list[str]) -> None:
        self.advance(1)
        if not isinstance(answer, Forfeit):
            self.played[key] = Played(transcript_of(moves), len(moves), answer, {})
            self.tried.update(key[0])
            return
        causes = dict.fromkeys(answer.seats, answer.cause)
        self.played[key] = Played(transcript_of(moves), len(moves), None, causes)
        for name in (key[0][seat] for seat in answer.seats):
            self.tried[name] += 1
            self.strikes[name] += answer.late
            if self.strikes[name] >= max(STRIKES, STRIKE_RATE * self.tried[name]):
                why = f"It had held up {self.strikes[name]} of {self.tried[name]} games"
                self.out.setdefault(name, f"{why}, so it was asked no more. {answer.cause}")

    def _run(self, game: str, options: Keywords, seats: Seats) -> Run:
        games, seed = self.seatings[seats]
        played = [self.played[seats, number] for number in range(games)]
        simulator = ReadableSimulator(game, seats, options)
        scores = [
            each.scores or simulator.replay(seed, number, each.transcript).scores
            for number, each in enumerate(played)
        ]
        columns = {
            "scores": np.array(scores, np.int32),
            "moves": np.array([each.moves for each in played], np.int32),
            TRANSCRIPT: np.array([each.transcript for each in played], object),
            FORFEITED: np.array([[s in each.causes for s in range(len(seats))] for each in played]),
        }
        return Run(game, seats, seed, columns, simulator, seed)
