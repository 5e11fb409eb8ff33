"""The process of one bot, which is sent that bot's views and nothing else of any game.

It is no sandbox: a bot can do all that its user can. It loads no numpy, and so starts quickly.

It reads pickles: its `Terms`, then for each game a seed, the views and None. It answers each but
the None with a line of text, so the referee never unpickles what a bot could have written.
"""

import io
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce, wraps
from importlib import import_module
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from tentacles_nb import games
from tentacles_nb.bots.folder import BotFile
from tentacles_nb.bots.own import seated
from tentacles_nb.bots.shipped import make, names
from tentacles_nb.core.errors import GameError, IllegalMove
from tentacles_nb.core.protocol import View
from tentacles_nb.core.trail import Trail
from tentacles_nb.core.words import quoted

Answer = dict[str, Any]
MOVE = "="  # Begins the usual answer, a move alone, which is too common to spend JSON on.
LONGEST_CAUSE = 200
# A game's modules that are good for nothing but choosing moves, so that loading one is enough.
_CHOOSERS = {"fast.search": "search", "fast.advice": "the coach"}
# The unit's solutions that choose moves. It tells pupils to import the others.
_SOLUTIONS, _SOLVED_BOTS = "lessons.solutions", ("hasty", "my_bot", "best_move")


class Terms(NamedTuple):
    game: str
    bot: bytes  # Pickled, since even unpickling it may fail.
    trial: View  # Of no game of the tournament, for finding a file's bot.
    seconds: float  # For a move.
    allow_print: bool


class ViewPickler(pickle.Pickler):
    """For one player's views of one game, in order. What an earlier one held isn't sent again."""

    def __init__(self, file: IO[bytes]) -> None:
        self.dispatch_table = {Trail: _LogSoFar().reduced}
        super().__init__(file, pickle.HIGHEST_PROTOCOL)


class _LogSoFar:
    log: Trail[object] | None = None

    def reduced(self, log: Trail[object]) -> tuple[Callable[..., object], tuple[object, ...]]:
        before, self.log = self.log, log
        if before is None:
            return Trail, (log.since(),)
        return reduce, (Trail.plus, log.since(len(before)), before)


class _Fault(BaseException):
    """It passes through a bot's own `except Exception`."""


class _Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        raise _Fault(f"It printed {quoted(text)}. A bot returns its move instead.")


def too_slow(seconds: float) -> str:
    return f"It took more than {seconds:g} s."


def serve(referee: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The referee hears it too, and ends this.
    threading.Thread(target=_end_with, args=[referee], daemon=True).start()
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform != "win32":  # A bot's own forks must not hold the line open after its end.
        os.register_at_fork(after_in_child=partial(os.dup2, nowhere, outbox))

    def send(answer: Answer) -> None:
        plain = len(answer) == 1 and "move" in answer
        os.write(outbox, f"{MOVE + answer['move'] if plain else json.dumps(answer)}\n".encode())

    player = _Player(pickle.load(inbox))
    send({"pid": os.getpid()})
    send(player.answer(player.load, timed=False))
    sys.stdout = sys.stdout if player.terms.allow_print else _Silence()
    while True:
        send(player.answer(partial(player.sit_down, pickle.load(inbox))))
        views = pickle.Unpickler(inbox)
        while view := views.load():
            send(player.answer(partial(player.move, view)))


def _end_with(referee: int) -> None:
    try:
        psutil.Process(referee).wait()
    finally:
        os._exit(1)


class _Player:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.borrowed = terms, set[str]()
        spec = games.get(terms.game)
        self.choosers = {f"{spec.package}.{module}": name for module, name in _CHOOSERS.items()}
        ours = [make(spec.name, name) for name in names(spec.name) if name not in spec.slow_bots]
        for kind in {type(bot) for bot in ours}:
            self._note_calls(kind, "choose", kind.__name__)
        with suppress(ModuleNotFoundError):  # A game may have no unit.
            solutions = import_module(f"{spec.package}.{_SOLUTIONS}")
            for name in _SOLVED_BOTS:
                self._note_calls(solutions, name, "the unit's solutions")

    def _note_calls(self, owner: object, name: str, mark: str) -> None:
        choose = getattr(owner, name)

        @wraps(choose)
        def noted(*arguments: object, **keywords: object) -> object:
            self.borrowed.add(mark)
            return choose(*arguments, **keywords)

        setattr(owner, name, noted)

    def answer(self, question: Callable[[], Answer], timed: bool = True) -> Answer:
        """Run the bot's code."""
        began = time.monotonic()
        try:
            answer = question()
        except _Fault as fault:
            answer = {"fault": str(fault)[:LONGEST_CAUSE]}
        except SystemExit:
            answer = {"fault": "It called exit()."}
        except BaseException as error:
            answer = {"fault": _crash(error)[:LONGEST_CAUSE]}
        if timed and time.monotonic() - began > self.terms.seconds:
            answer = {"fault": too_slow(self.terms.seconds), "late": True}
        self.borrowed.update(name for each, name in self.choosers.items() if each in sys.modules)
        return answer | {"borrowed": list(self.borrowed)} if self.borrowed else answer

    def load(self) -> Answer:
        self.entrant = pickle.loads(self.terms.bot)
        if not isinstance(self.entrant, BotFile):
            return {}
        self.entrant, entry = self.entrant.load(self._gives_move)
        self.borrowed.clear()  # A file may try its bot against ours, and needn't play by them.
        return {"entry": entry}

    def _gives_move(self, thing: object) -> bool:
        with suppress(Exception, SystemExit):
            answer = seated(self.terms.game, thing, 0).choose(self.terms.trial)
            with suppress(IllegalMove):
                self.terms.trial.check(answer)
            return True
        return False

    def sit_down(self, seed: int) -> Answer:
        random.seed(seed)  # So that a bot which uses `random` itself can be repeated.
        self.bot = seated(self.terms.game, self.entrant, seed)
        return {}

    def move(self, view: View) -> Answer:
        answer = self.bot.choose(view)
        try:
            return {"move": str(view.check(answer))}
        except GameError as error:
            raise _Fault(f"It played {quoted(answer)}. {error}") from None


def _crash(error: BaseException) -> str:
    """The error, after the last line of the bot's own file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    package = str(Path(games.__file__).parent)
    files = [f.filename for f in frames if not f.filename.startswith((package, "<frozen"))]
    lines = [frame.lineno for frame in frames if frame.filename in files[:1]]
    if isinstance(error, GameError) and not lines:
        return str(error)
    line = lines[-1] if lines else getattr(error, "lineno", None)
    words = traceback.format_exception_only(error)[-1].strip()
    return f"Line {line} raised {words}" if line else f"It raised {words}"
