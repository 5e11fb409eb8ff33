"""The bots that come with a game, by name."""

from collections.abc import Callable, Mapping
from random import Random
from typing import cast

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.browser import IN_BROWSER
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import listed, quoted

Bots = Mapping[str, Callable[[Random], Bot]]


def bots_of(game: str) -> Bots:
    return cast(Bots, games.load(game, "bots:BOTS", "bots"))


def names(game: str) -> tuple[str, ...]:
    """The bots that can play this game."""
    return tuple(bots_of(game))


def ladder(game: str) -> tuple[str, ...]:
    """The bots to play with, weakest first."""
    return tuple(games.get(game).ladder)


def bots_here(game: str) -> list[str]:
    """The bots that this Python can run. A browser has no compiled kernels."""
    return [bot for bot in names(game) if not (IN_BROWSER and bot in games.get(game).slow_bots)]


def bot_called(game: str, name: str) -> str:
    """A bot's name as the game spells it, from that name in any letter case."""
    known = names(game)
    found = name if name in known else fields.find(name, known)
    if found is None:
        cause = f"{games.get(game).title} has no bot called {quoted(name)}"
        raise SetupError(f"{cause}. Try {listed(known, 'or')}.")
    return found


def make(game: str, name: str, seed: int | None = None) -> Bot:
    """A bot with a `choose(view)` method. The same seed and views give the same moves."""
    return bots_of(game)[bot_called(game, name)](stream(fixed_seed(seed), "bot"))
