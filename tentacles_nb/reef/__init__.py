"""Reef Friends: a competitive game of memory and chains, for 1 to 6 octopuses."""

from tentacles_nb.reef.cards import house_cards
from tentacles_nb.reef.game import Game, new_game
from tentacles_nb.reef.view import View

__all__ = ["Game", "View", "house_cards", "new_game"]
