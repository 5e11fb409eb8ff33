"""Puzzles and their themes. `python -m tentacles_nb.coach` mines them from simulated play."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from tentacles_nb import games
from tentacles_nb.boards.html import asset
from tentacles_nb.coach import judging
from tentacles_nb.core.protocol import Game, Move, View, play_all

V = TypeVar("V", bound=View)

FILE = "{}/coach/puzzles.jsonl"
CLEAR = 4  # Standard errors between the answer and every other move.


class Solution(NamedTuple):
    answers: list[str]  # The best move, then any other ways to do the very same thing.
    reason: str
    margin: float  # How much less the next best move is worth.


class Theme(NamedTuple, Generic[V]):
    question: str
    nudge: str
    moves: Callable[[V], Sequence[Move]]  # From a view: all that the question lets one try.
    solve: Callable[[V, Sequence[Any], int], Solution | None]  # From a view, those and a seed.
    wanted: int = 3  # How many to mine.


class Puzzle(NamedTuple):
    game: str
    theme: str
    options: dict[str, object]  # For `new_game`, the seed included.
    moves: list[tuple[int, str]]
    player: int
    answers: list[str]
    reason: str
    margin: float

    @property
    def id(self) -> str:
        """Names its position, so that a visitor's progress outlasts a change of order."""
        return f"{self.game}/puzzle-{self.options['seed']}-{len(self.moves)}"

    @property
    def kind(self) -> Theme[View]:
        return games.get(self.game).coach.themes[self.theme]

    def position(self) -> Game:
        return play_all(games.get(self.game).new_game(**self.options), self.moves)


@cache
def puzzles(game: str) -> tuple[Puzzle, ...]:
    lines = asset(FILE.format(games.get(game).name)).splitlines()
    return tuple(Puzzle(**json.loads(line)) for line in lines)


def played_out(view: View, moves: Sequence[Move], answer: Move, seed: int) -> Solution | None:
    """The solution, if playing every move out shows this one to be clearly the best."""
    least = games.get(view.name).coach.slack
    # A quick look discards most positions. The margin comes from other deals, so it is unbiased.
    for deals, effort in ((2 * seed, 0.03), (2 * seed + 1, 0.4)):
        best, *others = judging.rank(view, deals, effort * len(moves), moves, only=True)
        if best.move != answer or not others or best.value - others[0].value < least:
            return None
    if any(best.value - other.value < CLEAR * other.error for other in others):
        return None
    return Solution([str(answer)], best.reason, round(best.value - others[0].value, 1))
