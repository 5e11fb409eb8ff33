"""Reef Friends: a competitive game of memory and chains, for 1 to 6 octopuses."""

from os import PathLike

from tentacles_nb.core import protocol
from tentacles_nb.reef.cards import house_cards
from tentacles_nb.reef.game import Game, new_game
from tentacles_nb.reef.positions import position
from tentacles_nb.reef.variants import VARIANTS
from tentacles_nb.reef.view import View

__all__ = ["VARIANTS", "Game", "View", "house_cards", "new_game", "position", "print_and_play"]


def print_and_play(
    path: str | PathLike[str],
    cards: protocol.Cards | None = None,
    *,
    players: int = 2,
    paper: str = "A4",
    backs: bool = True,
    **options: object,
) -> None:
    """Write an .html file of the cards and the players' tentacles, to print from a browser.

    `cards` are the house deck by default, and `paper` is "A4" or "Letter". With other options
    of `new_game`, a last sheet tells the house rules.
    """
    from tentacles_nb.reef.printing.sheets import printout  # The engine loads no art.

    printout(cards, players, paper, backs, **options).save(path)
