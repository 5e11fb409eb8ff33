"""Consentacle: Naomi Clark's cooperative game of trust and intimacy between two adults."""

from tentacles_nb.consentacle.cards import house_cards, tuned_cards
from tentacles_nb.consentacle.game import Game, new_game
from tentacles_nb.consentacle.view import View

__all__ = ["Game", "View", "house_cards", "new_game", "tuned_cards"]
