"""What could be played now, and what could have been. Importing this loads no kernel."""

from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.core.words import listed, quoted


class Advice(NamedTuple):
    move: Move
    value: float  # What the player can expect at the end: their lead, or the partners' total.
    error: float  # The standard error of its difference from the best move.
    reason: str
    level: bool = False  # Set by a hint, on those of the best moves that are too close to call.

    def __repr__(self) -> str:
        return f"<{self.move}: {self.value:.1f}{', level' * self.level}. {self.reason}>"


class Hindsight(NamedTuple):
    score: int  # The partners' total. Unless `proven`, a better line may exist.
    line: tuple[tuple[int, Move], ...]  # Every move, from `game.setup.start()`.
    proven: bool
    game: Game  # The line, played out.


def hindsight(game: Game, budget: int | None = None) -> Hindsight:
    """The best line found for a finished cooperative game's deal, with every card in view.

    It is never worse than the game's own. `budget` counts the positions that the search may keep.
    """
    if hasattr(game, "setup") and (search := fast_of(game.name).hindsight):
        return search(game, budget)
    titles = listed([spec.title for spec in games.ALL if spec.cooperative], "or")
    raise SetupError(f"hindsight takes a game of {titles}, not {quoted(game)}.")
