"""Bots choose a move from a view alone."""

from tentacles_nb import games
from tentacles_nb.bots.folder import from_folder
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import fixed_seed, stream

__all__ = ["from_folder", "ladder", "make", "names"]


def names(game: str) -> tuple[str, ...]:
    """The bots that can play this game."""
    return tuple(games.get(game).bots)


def ladder(game: str) -> tuple[str, ...]:
    """The bots to play with, weakest first."""
    return tuple(games.get(game).ladder)


def make(game: str, name: str, seed: int | None = None) -> Bot:
    """A bot with a `choose(view)` method. The same seed and views give the same moves."""
    spec = games.get(game)
    return spec.bots[spec.bot_called(name)](stream(fixed_seed(seed), "bot"))
