"""Puzzles and their themes. `python -m tentacles_nb.coach` mines them from simulated play.

Each game's `themes` module has `THEMES`, and `table(rng)`: the options and the bots of a game to
look for puzzles in.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tentacles_nb import games
from tentacles_nb.boards.html import asset
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import voice_for
from tentacles_nb.core.protocol import Game, View, play_all

FILE = "puzzles.jsonl"
CLEAR = 4  # Standard errors between the answer and every other move.


class Solution(NamedTuple):
    answers: list[str]  # The best move, then any other ways to do the very same thing.
    reason: str
    margin: float  # How much less the next best move is worth.


class Theme(NamedTuple):
    question: str
    nudge: str
    moves: Callable[[Any], Sequence[Any]]  # From a view: all that the question lets one try.
    solve: Callable[[Any, Sequence[Any], int], Solution | None]  # From a view, those and a seed.
    wanted: int = 3  # How many to mine.


class Puzzle(NamedTuple):
    game: str
    theme: str
    options: dict[str, Any]  # For `new_game`, the seed included.
    moves: list[tuple[int, str]]
    player: int
    answers: list[str]
    reason: str
    margin: float

    @property
    def kind(self) -> Theme:
        return themes(self.game)[self.theme]

    def position(self) -> Game:
        start: Game = games.part(self.game).new_game(**self.options)
        return play_all(start, self.moves)


def themes(game: str) -> Mapping[str, Theme]:
    return dict(games.part(game, "coach", "themes").THEMES)


@cache
def puzzles(game: str) -> tuple[Puzzle, ...]:
    lines = asset(games.part(game, "coach").__name__, FILE).splitlines()
    return tuple(Puzzle(**json.loads(line)) for line in lines)


def played_out(view: View, moves: Sequence[Any], answer: Any, seed: int) -> Solution | None:
    """The solution, if playing every move out shows this one to be clearly the best."""
    least = voice_for(view.name).slack
    # A quick look discards most positions. The margin comes from other deals, so it is unbiased.
    for deals, effort in ((2 * seed, 0.03), (2 * seed + 1, 0.4)):
        best, *others = judging.rank(view, deals, effort * len(moves), moves, only=True)
        if best.move != answer or not others or best.value - others[0].value < least:
            return None
    if any(best.value - other.value < CLEAR * other.error for other in others):
        return None
    return Solution([str(answer)], best.reason, round(best.value - others[0].value, 1))
