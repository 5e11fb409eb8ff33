"""Finds a game's fast engine. Importing this loads neither numba nor numpy."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, cast

from tentacles_nb import games
from tentacles_nb.core.protocol import Game, View

if TYPE_CHECKING:
    from tentacles_nb.analysis.protocol import FastEngine


def fast_of(game: str) -> "FastEngine[Any]":
    return cast("FastEngine[Any]", games.load(game, "fast.simulation:ENGINE", "fast engine"))


def redeal_of(game: str) -> Callable[[View, Random], Game]:
    """It gives a game that has this very view, with all that is unseen dealt at random."""
    redeal = games.load(game, "fast.redeal:redeal", "way to deal again what a player hasn't seen")
    return cast(Callable[[View, Random], Game], redeal)
