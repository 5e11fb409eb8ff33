"""The bots that come with a game, by name."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple, cast

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.browser import IN_BROWSER
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot, Move, View
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import listed, quoted

Bots = Mapping[str, Callable[[Random], Bot]]
LARGEST_MEMORY = 1000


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


def can_forget(game: str, name: str) -> bool:
    """Whether a bot can be given a memory: such a bot is a named tuple with that field."""
    if name in games.get(game).slow_bots:  # Making one would load the kernels.
        return False
    return "memory" in getattr(bots_of(game)[name](Random(0)), "_fields", ())


def spelt(name: str, memory: int | None) -> str:
    """A bot's name with its memory, such as "greedy:4". It serves wherever a name does."""
    return name if memory is None else f"{name}:{memory}"


def name_and_memory(game: str, text: str, memory: object = None) -> tuple[str, int | None]:
    """The inverse of `spelt`, for text in any letter case. Raises SetupError."""
    known = names(game)
    name, colon, size = text.partition(":") if isinstance(text, str) else (text, "", "")
    found = name if name in known else fields.find(name, known)
    if found is None:
        cause = f"{games.get(game).title} has no bot called {quoted(name)}"
        raise SetupError(f"{cause}. Try {listed(known, 'or')}.")
    if memory is None and not colon:
        return found, None
    if not can_forget(game, found):
        able = [bot for bot in known if can_forget(game, bot)]
        advice = f" Try {listed(able, 'or')}." if able else ""
        raise SetupError(f"The {found} bot can't be given a memory.{advice}")
    if colon and memory is not None:
        raise SetupError(f"{quoted(text)} has a memory already, so leave out memory=.")
    given = fields.as_number(size) if colon else memory
    return found, whole_number(given, "A bot's memory", 0, LARGEST_MEMORY)


def bot_called(game: str, name: str) -> str:
    """A bot's name as the game spells it, from that name in any letter case."""
    return spelt(*name_and_memory(game, name))


def is_here(game: str, name: str) -> bool:
    """Whether this names a bot that this Python can run."""
    try:
        return name_and_memory(game, name)[0] in bots_here(game)
    except SetupError:
        return False


def make(game: str, name: str, seed: int | None = None, *, memory: int | None = None) -> Bot:
    """A bot with a `choose(view)` method. The same seed and views give the same moves.

    With a `memory`, which may also follow its name as in "greedy:4", it holds only that many
    face-down critters in mind.
    """
    name, memory = name_and_memory(game, name, memory)
    bot = bots_of(game)[name](stream(fixed_seed(seed), "bot"))
    return bot if memory is None else cast(Bot, cast(Any, bot)._replace(memory=memory))


def is_slow(game: str, name: str) -> bool:
    return name_and_memory(game, name)[0] in games.get(game).slow_bots


class SlowBot(NamedTuple):
    """Stands for a bot that needs the kernels. It loads nothing, so any process can ask it."""

    game: str
    name: str
    seed: int

    def choose(self, view: View) -> Move | str:
        return make(self.game, self.name, self.seed ^ view.log_size).choose(view)
