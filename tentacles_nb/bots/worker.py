"""A process in which bots play whole games, so that none can end or hang its parent.

It is no sandbox: a bot can do all that its user can. It loads no numpy, and so starts quickly.
"""

import io
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from tentacles_nb import games
from tentacles_nb.bots.folder import BotFile
from tentacles_nb.bots.own import seated
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Bot, Game, Keywords, View
from tentacles_nb.core.words import quoted

T = TypeVar("T")
MOST_IN_A_ROW = 1000  # Moves of one player. Where moves are free, a bot could go on for ever.
MOST_MOVES = 20_000
LONGEST_CAUSE = 200
# The lines of a tape: "? SEAT SECONDS" before a bot runs, and "SEAT MOVE" for each move made.
ASKED = "?"


class Terms(NamedTuple):
    game: str
    options: Keywords
    bots: Mapping[str, bytes]  # Pickled, since even unpickling one may fail.
    seconds: float  # For a move.
    loading_seconds: float
    allow_print: bool


class Fixture(NamedTuple):
    """A game. With no deal, its one bot is only loaded."""

    seats: tuple[str, ...]
    deal: int | None = None
    seeds: tuple[int, ...] = ()


class Forfeit(BaseException):
    """It passes through a bot's own `except Exception`."""

    def __init__(self, seats: tuple[int, ...], cause: str, late: bool = False) -> None:
        super().__init__(seats, cause, late)
        self.seats, self.late = seats, late
        # A bot's own words go to a terminal, where control characters would act.
        self.cause = "".join(c if c.isprintable() else " " for c in cause[:LONGEST_CAUSE])


def too_slow(seat: int, seconds: float) -> Forfeit:
    return Forfeit((seat,), f"It took more than {seconds:g} s.", late=True)


def serve(pipe: Connection, tape: Path, terms: Terms, parent: int) -> None:
    """Answer each fixture with the scores, or with a Forfeit."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it too, and ends this.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    sys.dont_write_bytecode = True
    with Path(os.devnull).open("r+") as nowhere, tape.open("ab", buffering=0) as file:
        for descriptor in (0, 1, 2):
            os.dup2(nowhere.fileno(), descriptor)
        referee = _Referee(terms, file, nowhere)
        while True:
            fixture = pipe.recv()
            try:
                pipe.send(referee.play(fixture))
            except Forfeit as forfeit:
                pipe.send(forfeit)


def _end_with(parent: int) -> None:
    try:
        psutil.Process(parent).wait()
    finally:
        os._exit(1)


class _Referee:
    def __init__(self, terms: Terms, tape: io.FileIO, nowhere: io.TextIOWrapper) -> None:
        self.terms, self.tape, self.nowhere = terms, tape, nowhere
        self.loaded: dict[str, object] = {}

    def play(self, fixture: Fixture) -> tuple[int, ...]:
        terms = self.terms
        for seat, name in enumerate(fixture.seats):
            if name not in self.loaded:
                load = partial(_load, terms.bots[name])
                self.loaded[name] = self.ask(seat, terms.loading_seconds, load)
        if fixture.deal is None:
            return ()
        random.seed(fixture.deal + 1)  # So that a bot which uses `random` itself can be repeated.
        entrants = [self.loaded[name] for name in fixture.seats]
        # Our own bots may have to compile first.
        limits = [inf if isinstance(bot, str) else terms.seconds for bot in entrants]
        bots = [
            self.ask(seat, limits[seat], partial(seated, terms.game, bot, fixture.seeds[seat]))
            for seat, bot in enumerate(entrants)
        ]
        return self.finish(
            games.get(terms.game).new_game(seed=fixture.deal, **terms.options), bots, limits
        )

    def finish(self, game: Game, bots: list[Bot], limits: list[float]) -> tuple[int, ...]:
        seat, in_a_row = -1, 0
        while game.to_act:
            seat, in_a_row = game.to_act[0], in_a_row + 1 if game.to_act[0] == seat else 1
            if in_a_row > MOST_IN_A_ROW:
                cause = f"It made {MOST_IN_A_ROW:,} moves in a row, and never ended its turn."
                raise Forfeit((seat,), cause, late=True)
            if game.moves_made >= MOST_MOVES:
                everyone = tuple(range(len(bots)))
                raise Forfeit(everyone, f"The game wasn't over in {MOST_MOVES:,} moves.")
            move = self.ask(seat, limits[seat], partial(_move, seat, bots[seat], game.view(seat)))
            game = game.play(seat, move)
            self.tape.write(f"{seat} {move}\n".encode())
        return game.scores

    def ask(self, seat: int, seconds: float, question: Callable[[], T]) -> T:
        """Run a bot's code. The tape tells the parent whose fault it is if this never returns."""
        self.tape.write(f"{ASKED} {seat} {seconds}\n".encode())
        sys.stdout = self.nowhere if self.terms.allow_print else _Silence(seat)
        began = time.monotonic()
        try:
            answer = question()
        except Forfeit:
            raise
        except SystemExit:
            raise Forfeit((seat,), "It called exit().") from None
        except BaseException as error:
            raise Forfeit((seat,), _crash(error)) from None
        if time.monotonic() - began > seconds:
            raise too_slow(seat, seconds)
        return answer


def _load(pickled: bytes) -> object:
    bot = pickle.loads(pickled)
    return bot.load() if isinstance(bot, BotFile) else bot


def _move(seat: int, bot: Bot, view: View) -> str:
    answer = bot.choose(view)
    try:
        return str(view.check(answer))
    except GameError as error:
        raise Forfeit((seat,), f"It played {quoted(answer)}. {error}") from None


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


class _Silence(io.TextIOBase):
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def write(self, text: str) -> int:
        raise Forfeit((self.seat,), f"It printed {quoted(text)}. A bot returns its move instead.")
