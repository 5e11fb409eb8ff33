"""Bots choose a move from a view alone.

Each game's module here has `BOTS`, which maps a name to a callable that takes a `random.Random`,
or to the "module:attribute" of one that should load only when it is asked for.
"""

from pkgutil import resolve_name

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import listed, quoted

__all__ = ["make", "names"]


def names(game: str) -> tuple[str, ...]:
    """The bots that can play this game."""
    return tuple(games.part(game, "bots").BOTS)


def make(game: str, name: str, seed: int | None = None) -> Bot:
    """A bot with a `choose(view)` method. The same seed and views give the same moves."""
    if name not in names(game):
        known = listed(names(game), "or")
        raise SetupError(f"{games.title(game)} has no bot called {quoted(name)}. Try {known}.")
    maker = games.part(game, "bots").BOTS[name]
    if isinstance(maker, str):
        maker = resolve_name(maker)
    bot: Bot = maker(stream(fixed_seed(seed), "bot"))
    return bot
