"""What `simulate` needs from a game: its module `analysis/<game>/simulation.py`."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

from numpy.typing import NDArray

from tentacles_nb import games
from tentacles_nb.core.protocol import Game

# One row for each game. "scores" (games x players) and "moves" are always there.
Columns = dict[str, NDArray[Any]]


class Simulator(Protocol):
    """Plays numbered games. Game `i` depends on the seed and `i` alone.

    It is pickled for other processes, and several threads call it at once.
    """

    def play(self, seed: int, start: int, stop: int) -> Columns:
        """The results of games `start` to `stop - 1`. The seed is from 0 to 2**63 - 1."""

    def game(self, seed: int, index: int) -> Game:
        """One of those games, finished, on the readable engine."""


class Simulation(Protocol):
    COOPERATIVE: bool

    def seated(self, bots: int, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options of `new_game` for a table of this many bots."""

    def compiled(self, bots: Sequence[Any], options: Mapping[str, Any]) -> Simulator | None:
        """The fast simulator, or None if one of these bots needs the readable engine.

        `new_game` has accepted the options. A bot is a known name, or anything of the user's.
        """

    def warm(self) -> None:
        """Call every kernel of the game once, so that all are compiled and on disk."""


def simulation_of(game: str) -> Simulation:
    return cast(Simulation, games.part(game, "analysis", "simulation"))
