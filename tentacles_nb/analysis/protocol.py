"""What each game's `fast` package gives to `simulate` and to the coach."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis.advice import Advice, Hindsight
from tentacles_nb.core.protocol import Game, Move, View

V = TypeVar("V", bound=View, contravariant=True)
Integers = NDArray[np.signedinteger]
# One row for each game. "scores" (games x players) and "moves" are always there.
Columns = dict[str, Integers]


class Simulator(Protocol):
    """Plays numbered games. Game `i` depends on the seed and `i` alone.

    It is pickled for other processes, and several threads call it at once.
    """

    def play(self, seed: int, start: int, stop: int) -> Columns:
        """The results of games `start` to `stop - 1`. The seed is from 0 to 2**63 - 1."""

    def game(self, seed: int, index: int) -> Game:
        """One of those games, finished, on the readable engine."""


class FastEngine(Protocol[V]):
    BUDGET: int  # The rollouts that `rank_moves` takes by default.

    def compiled(self, bots: Sequence[object], options: Mapping[str, object]) -> Simulator | None:
        """The fast simulator, or None if one of these bots needs the readable engine.

        `new_game` has accepted the options. A bot is a known name, or anything of the user's.
        """

    def rank_moves(
        self,
        view: V,
        *,
        seed: int = 0,
        budget: int | None = None,
        include: Iterable[Move | str] = (),
        only: bool = False,
    ) -> list[Advice]:
        """The promising moves and those in `include` (with `only`, just those), best first."""

    def heat(self, view: V, choice: str, /) -> Mapping[str, float]:
        """What this choice can expect at each spot of the board, if the board has spots."""

    @property
    def hindsight(self) -> Callable[[Game, int | None], Hindsight] | None:
        """None unless the game is cooperative: rivals have no one best line."""

    def warm(self) -> None:
        """Call every kernel of the game once, so that all are compiled and on disk."""
