"""What each game's `fast` package gives to `simulate` and to the coach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis.advice import Advice, Hindsight
from tentacles_nb.core.protocol import Game, Keywords, Move, View
from tentacles_nb.core.shuffle import stream

V = TypeVar("V", bound=View)
Integers = NDArray[np.signedinteger]
Columns = dict[str, NDArray[Any]]  # Numbers, truths or words.
Halt = NDArray[np.bool_]  # One item. Once it is true, nobody is waiting for the results.


def never_halt() -> Halt:
    return np.zeros(1, np.bool_)


def redeal_stream(seed: int, index: int) -> Random:
    """For dealing a position again as game number `index`, whoever plays it."""
    return stream(seed, f"position of game {index}")


class Simulator(Protocol):
    """Plays numbered games. Game `i` depends on the seed (from 0 to 2**63 - 1) and `i` alone.

    It is pickled for other processes, and several threads call it at once.
    """

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        """A row for each game. "scores" (games x players) and "moves" are always there."""

    def game(self, seed: int, index: int) -> Game:
        """One of those games, as it ended, on the readable engine."""


class CompiledSimulator(Simulator, Protocol):
    def turns(self, seed: int, moves: Integers, games: range, halt: Halt) -> Columns:
        """A row for each turn: "game", then what `turns_of` gives. `moves` is the run's column."""

    def deal(self, seed: int, index: int) -> Game:
        """A game before its bots' first move, for other bots to play."""


class FastEngine(ABC, Generic[V]):
    BUDGET: int  # The rollouts that `rank_moves` takes by default.
    # Only for a cooperative game: rivals have no one best line.
    hindsight: Callable[[Game, int | None], Hindsight] | None = None

    @abstractmethod
    def compiled(
        self,
        bots: Sequence[object],
        options: Keywords,
        like: Keywords | None = None,
        *,
        position: V | None = None,
        max_moves: int | None = None,
    ) -> CompiledSimulator | None:
        """The fast simulator, or None if one of these bots needs the readable engine.

        A bot is a known name, or anything of the user's. The options are checked ones of
        `new_game`, and `both_signal` if the game has talk. Its deals match those of `like`.

        With a `position`, each game is a redeal of that view, and "moves" are counted from there.
        With `max_moves` a game stops after that many, and the column "unfinished" says if it did.
        """

    @abstractmethod
    def turns_of(self, game: Any, /) -> Iterable[Mapping[str, object]]:
        """A row for each finished turn of one of this game's games."""

    @abstractmethod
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
        return {}

    @abstractmethod
    def warm(self) -> None:
        """Call every kernel of the game once, so that all are compiled and on disk."""
