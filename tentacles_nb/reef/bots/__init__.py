"""Bots for Reef Friends.

All but `random` and `search` are one policy with different `Style`s. The policy is written in the
part of Python that numba understands, so the fast engine compiles these very functions.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tentacles_nb.core.checks import awaited
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import pick
from tentacles_nb.reef.bots import policy
from tentacles_nb.reef.bots.sight import NO_LIMIT, decode_move, sight_of
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

__all__ = ["STYLES", "Style"]


class Style(NamedTuple):
    """A bot that peeks, builds its best chain and offers. The same view gives the same move."""

    enough: int = 12  # It offers once it can count on this many pearls; at 0, straight away.
    keeps: int = 0  # Tentacles that it holds back for the finale.
    peeks: int = NO_LIMIT  # The most peeks that it takes in a game.
    spoils: bool = False  # Whether it breaks up its rivals' chains while it holds back.

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        return decode_move(policy.choose(sight_of(view, self)), view.public.grid)


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        return pick(view.legal_moves(), self.rng)


def _styled(style: Style) -> Callable[[Random], Bot]:
    return lambda rng: style


def _search(rng: Random) -> Bot:
    from tentacles_nb.reef.fast.search import SearchBot  # It loads numba.

    return SearchBot(rng)


STYLES = {"greedy": Style(), "grabber": Style(enough=0), "waiter": Style(keeps=4)}

BOTS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    **{name: _styled(style) for name, style in STYLES.items()},
    "search": _search,
}
