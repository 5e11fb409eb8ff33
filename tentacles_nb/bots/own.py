"""The forms that a user's own bot may take, on a board and in a simulation alike."""

import inspect
from collections.abc import Callable
from copy import copy
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar, cast

from tentacles_nb.bots.shipped import bot_called, make
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot, Move
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import quoted

T = TypeVar("T")


class _Function(NamedTuple):
    choose: Callable[..., Move | str]


def checked_bot(game: str, bot: object) -> object:
    if isinstance(bot, str):
        return bot_called(game, bot)
    if not (hasattr(bot, "choose") or (callable(bot) and not inspect.isclass(bot))):
        raise SetupError(
            f"{quoted(bot)} is not a bot. Give a bot's name, a function of the view, "
            "or an object or a class with a choose(view) method."
        )
    return bot


def seated(game: str, bot: object, seed: int | None) -> Bot:
    """The bot for one game. A class is made afresh, and given a seed any `rng` follows from it."""
    if isinstance(bot, str):
        return make(game, bot, seed)
    checked_bot(game, bot)
    if inspect.isclass(bot):
        bot = _with_rng(bot, seed)()
    elif callable(bot) and not hasattr(bot, "choose"):
        bot = _Function(_with_rng(bot, seed))
    elif seed is not None and isinstance(getattr(bot, "__dict__", {}).get("rng"), Random):
        # Else a game would depend on the games that this process had played before it.
        bot = copy(bot)
        vars(bot)["rng"] = stream(seed, "bot")
    return cast(Bot, bot)


def _with_rng(function: Callable[..., T], seed: int | None) -> Callable[..., T]:
    if "rng" in inspect.signature(function).parameters:
        return partial(function, rng=stream(fixed_seed(seed), "bot"))
    return function
