"""Puzzles and their themes. `python -m tentacles_nb.coach` mines them from simulated play."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

from tentacles_nb import games
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.core.protocol import Game, Move, View, play_all
from tentacles_nb.screens.html import asset

V = TypeVar("V", bound=View)

FILE = "{}/coach/puzzles.jsonl"


class Theme(NamedTuple, Generic[V]):
    """Its functions take the solver's view, and need no numba."""

    question: str
    nudge: str
    span: tuple[int, int]  # Where its puzzles stand, from 0 for the easiest to 100.
    wanted: int  # How many to mine.
    moves: Callable[[V], Sequence[Move]]  # All that the question lets one try.
    tell: Callable[[V, Any], str]  # What one of those leads to.
    is_fit: Callable[[V, Sequence[Any]], bool]  # Whether these answers make a puzzle worth asking.
    tally: Callable[[V, Any], int] | None = None  # A move's exact worth, or None to play it out.
    best: str = ""  # With a place for the answer's tally.


class Puzzle(NamedTuple):
    game: str
    theme: str
    options: dict[str, object]  # For `new_game`, the seed included.
    moves: list[tuple[int, str]]
    player: int
    answers: list[str]  # Every move that is best.
    margin: float  # How much less the next best move is worth.
    values: dict[str, float]  # Of each move, if they were played out.

    @property
    def id(self) -> str:
        """Names its position and question, so that a visitor's progress never passes to another."""
        asked = json.dumps([self.theme, self.options, self.moves, self.player], sort_keys=True)
        return f"{self.game}/puzzle-{sha256(asked.encode()).hexdigest()[:10]}"

    @property
    def kind(self) -> Theme[View]:
        return adviser_of(self.game).themes[self.theme]

    def position(self) -> Game:
        return play_all(games.get(self.game).new_game(**self.options), self.moves)

    def upshot(self, view: View, move: Move) -> str:
        """What a wrong move leads to, beside the best."""
        kind, best = self.kind, self.answers[0]
        if kind.tally:
            beside = kind.best.format(abs(kind.tally(view, view.check(best))))
        else:
            worth = adviser_of(self.game).amount(self.values[str(move)])
            beside = f"You would end with about {worth}, and the best gives {self.values[best]:g}."
        return f"{kind.tell(view, move)} {beside}"


@cache
def puzzles(game: str) -> tuple[Puzzle, ...]:
    """From easy to hard."""
    lines = asset(FILE.format(games.with_part(game, "coach", "coach").name)).splitlines()
    return tuple(Puzzle(**json.loads(line)) for line in lines)
