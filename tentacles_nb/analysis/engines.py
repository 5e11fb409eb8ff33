"""Finds a game's fast engine. Importing this loads neither numba nor numpy."""

from typing import TYPE_CHECKING, Any, cast

from tentacles_nb import games

if TYPE_CHECKING:
    from tentacles_nb.analysis.protocol import FastEngine


def fast_of(game: str) -> "FastEngine[Any]":
    return cast("FastEngine[Any]", games.load(game, "fast.simulation:ENGINE", "fast engine"))
