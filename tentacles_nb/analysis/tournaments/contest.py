"""A tournament with forfeits: a bot that goes wrong loses that game, and harms no other bot."""

import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from math import inf
from random import Random

import cloudpickle
import numpy as np

from tentacles_nb.analysis.simulation.readable import (
    TRANSCRIPT,
    UNFINISHED,
    ReadableSimulator,
    seed_for,
)
from tentacles_nb.analysis.simulation.runs import FORFEITED, Run
from tentacles_nb.analysis.simulation.simulating import Setting
from tentacles_nb.analysis.tournaments.processes import BotProcess, Forfeit
from tentacles_nb.analysis.tournaments.referee import Played, as_it_stands, referee
from tentacles_nb.analysis.tournaments.results import Fault, Seatings, Seats, Tournament
from tentacles_nb.bots.folder import BotFile, Entry, printable
from tentacles_nb.bots.worker import Terms
from tentacles_nb.core.shuffle import shuffled
from tentacles_nb.core.words import listed

WATCH_SECONDS = 0.1
# A bot that holds up this many games, and this part of all it has played, is asked no more.
STRIKES, STRIKE_RATE = 8, 0.9
GROUP = 20  # Two groups of bots meet at a time, so a whole school needn't fit in memory.
LOOKAHEAD = 200
Job = tuple[Seats, Callable[[], None]]  # With the bots that it needs to itself.


class Contest:
    """First `load` the bots, then `play`, and at last `close`."""

    def __init__(
        self,
        setting: Setting,
        bots: Mapping[str, object],
        seconds: float,
        allow_print: bool,
        threads: int,
    ) -> None:
        self.setting, self.bots, self.threads = setting, bots, threads
        trial = setting.spec.new_game(seed=0, **setting.options)
        self.terms = Terms(trial.name, b"", trial.view(trial.to_act[0]), seconds, allow_print)
        self.pool, self.lock, self.closed = ThreadPoolExecutor(threads), threading.Lock(), False
        self.processes: dict[str, BotProcess] = {}
        self.entries: dict[str, Entry] = {}
        self.borrowed = defaultdict[str, set[str]](set)
        self.out: dict[str, str] = {}  # Why each of these bots is asked no more.
        self.left_out: dict[str, str] = {}  # Why each of these files is no entrant.
        self.tried, self.strikes = Counter[str](), Counter[str]()
        self.played: dict[tuple[Seats, int], Played] = {}

    def load(self) -> list[str]:
        """The names of the entrants: all but the files that turn out to hold no bot."""
        names = list(self.bots)
        for first in range(0, len(names), 2 * GROUP):
            group = names[first : first + 2 * GROUP]
            self._keep_only(group)
            self._run([((name,), partial(self._ready, name)) for name in group], lambda _: None)
        entrants = []
        for name, bot in self.bots.items():
            if isinstance(bot, BotFile):
                self.entries.setdefault(name, Entry(printable(bot.path.name)))
            if name in self.entries and name not in self.out and (why := self._no_bot(name)):
                self.left_out[self.entries[name].file] = why
            else:
                entrants.append(name)
        return entrants

    def _no_bot(self, name: str) -> str:
        entry = self.entries[name]
        users = [other.file for other in self.entries.values() if entry.file in other.imports]
        if users and entry.guessed:
            return f"It has no my_bot, and is a helper of {listed(users)}."
        if entry.others and not entry.plays:
            return f"It has no my_bot, and {listed(entry.others)} gave no move when tried."
        return "" if entry.plays else "It has no my_bot, nor anything else that takes a view."

    def play(self, seatings: Seatings, advance: Callable[[int], None]) -> Tournament:
        names = list(dict.fromkeys(seats[0] for seats in seatings))
        size = GROUP if len(names) > 2 * GROUP else len(names)
        group = {name: place // size for place, name in enumerate(names)}
        stages = defaultdict[tuple[int, ...], list[Job]](list)
        for seats, (games, seed) in seatings.items():
            jobs = [(seats, partial(self._game, seats, seed, n)) for n in range(games)]
            stages[tuple(sorted(group[name] for name in seats))] += jobs
        for groups, stage in sorted(stages.items()):
            self._keep_only([name for name in names if group[name] in groups])
            # Mixed, so that no bot is judged by its games in one seat or with one rival.
            self._run(shuffled(stage, Random(0)), advance)
        faults = [
            Fault(seats[seat], seats, number, played.moves, forfeit.cause)
            for seats, (games, _) in seatings.items()
            for number, played in ((n, self.played[seats, n]) for n in range(games))
            for seat, forfeit in played.forfeits.items()
        ]
        return Tournament(
            self.terms.game,
            {seats: self._results(seats, *seatings[seats]) for seats in seatings},
            tuple(sorted(faults, key=lambda fault: fault.bot)),
            {name: self.entries[name] for name in names if name in self.entries},
            {
                name: tuple(sorted(self.borrowed[name]))
                for name in names
                if self.borrowed[name] and not isinstance(self.bots[name], str)
            },
            self.left_out,
        )

    def _run(self, jobs: Iterable[Job], advance: Callable[[int], None]) -> None:
        """The pool's threads wait on the bots, and this one watches the bots' time and memory."""
        todo, running, watched = deque(jobs), dict[Future[None], Seats](), -inf
        while todo or running:
            while len(running) < self.threads and (job := _take_free(todo, running.values())):
                running[self.pool.submit(job[1])] = job[0]
            for future in wait(running, WATCH_SECONDS, FIRST_COMPLETED).done:
                del running[future]
                future.result()
                advance(1)
            if time.monotonic() > watched + WATCH_SECONDS:
                watched = time.monotonic()
                for process in self.processes.copy().values():
                    process.watch()

    def _ready(self, name: str) -> None:
        """Start this bot's process if it has none, or else put the bot out."""
        if name in self.out or (name in self.processes and not self.processes[name].ended):
            return
        bot = self.bots[name]
        try:
            pickled = cloudpickle.dumps(bot)
        except Exception as error:
            self.out[name] = f"It can't be sent to a worker process: {error}"
            return
        # Our own bots may have to compile first.
        seconds = inf if isinstance(bot, str) else self.terms.seconds
        with self.lock:
            if self.closed:
                raise InterruptedError
            if name in self.processes:
                self.processes[name].close()
            terms = self.terms._replace(bot=pickled, seconds=seconds)
            process = self.processes[name] = BotProcess(terms, self.borrowed[name])
        try:
            if found := process.load():
                file, plays, others, guessed, imports = found
                self.entries[name] = Entry(file, plays, tuple(others), guessed, tuple(imports))
        except Forfeit as forfeit:
            self.out[name] = f"It didn't load. {forfeit.cause}"
            process.end()

    def _game(self, seats: Seats, seed: int, number: int) -> None:
        game = self._simulator(seats).start(seed, number)
        for name in seats if self.out.keys().isdisjoint(seats) else ():
            self._ready(name)
        if out := {seat: Forfeit(self.out[n]) for seat, n in enumerate(seats) if n in self.out}:
            self.played[seats, number] = as_it_stands(game, [], out)
            return
        seeds = [seed_for(seed, number, f"seat {seat}") for seat in range(len(seats))]
        played = referee(game, [self.processes[n] for n in seats], seeds, self.setting.max_moves)
        self.played[seats, number] = played
        if not played.forfeits:
            self.tried.update(seats)
        for seat, forfeit in played.forfeits.items():
            self.tried[name := seats[seat]] += 1
            self.strikes[name] += forfeit.costly
            if self.strikes[name] >= max(STRIKES, STRIKE_RATE * self.tried[name]):
                why = f"It had held up {self.strikes[name]} of {self.tried[name]} games"
                self.out[name] = f"{why}, so it was asked no more. {forfeit.cause}"

    def _simulator(self, seats: Seats) -> ReadableSimulator:
        return ReadableSimulator(self.terms.game, seats, self.setting.options)

    def _results(self, seats: Seats, games: int, seed: int) -> Run:
        played = [self.played[seats, number] for number in range(games)]
        columns = {
            "scores": np.array([each.scores for each in played], np.int32),
            "moves": np.array([each.moves for each in played], np.int32),
            TRANSCRIPT: np.array([each.transcript for each in played], object),
            FORFEITED: np.array([[s in p.forfeits for s in range(len(seats))] for p in played]),
        }
        if self.setting.max_moves:
            columns[UNFINISHED] = np.array([each.unfinished for each in played])
        return Run(self.terms.game, seats, seed, columns, self._simulator(seats), seed)

    def _keep_only(self, names: Iterable[str]) -> None:
        for name in self.processes.keys() - set(names):
            self.processes.pop(name).close()

    def close(self) -> None:
        with self.lock:
            self.closed = True
        for process in self.processes.values():
            process.end()
        self.pool.shutdown(cancel_futures=True)
        self._keep_only(())


def _take_free(todo: deque[Job], busy: Iterable[Seats]) -> Job | None:
    """One of the next jobs whose bots are all free: a bot plays one game at a time."""
    taken = {name for seats in busy for name in seats}
    for place, job in enumerate(islice(todo, LOOKAHEAD)):
        if taken.isdisjoint(job[0]):
            del todo[place]
            return job
    return None
