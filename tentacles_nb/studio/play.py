"""A board for any game, and the play page, whose games are stored wherever that is safe."""

from collections.abc import Iterable

from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.boards.pacing import PACE
from tentacles_nb.core.checks import native
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.words import quoted
from tentacles_nb.screens.session import shown
from tentacles_nb.studio.playing import Playing
from tentacles_nb.studio.setup_form import SetupForm


def board(
    game: Game,
    seats: Iterable[object] | None = None,
    *,
    names: Iterable[str] | None = None,
    remember: bool = True,
    pace: float = PACE,
    seed: int | None = None,
) -> Board:
    """A board on which to play `game`.

    Each seat is "human" (the default), a bot's name, a function of the view, or any object with
    `choose(view)`. `pace` is the seconds between bots' moves, and `seed` fixes their choices. In
    Reef Friends, `remember` shows faintly the critters that you have seen.
    """
    if not (isinstance(native(pace), int | float) and pace >= 0):
        raise SetupError(f"pace must be a number of seconds, not {quoted(pace)}.")
    match = Match(game, seats, names, seed=seed)
    return shown(Board(Playing(match, remember=remember, pace=pace)))


def play_page(game: str) -> Board:
    """Set up and play a game. Under `tentacles-nb` it is stored, and can span several screens."""
    return shown(Board(SetupForm(game)))
