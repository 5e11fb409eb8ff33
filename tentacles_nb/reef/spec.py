"""Reef Friends, as shared code sees it."""

from tentacles_nb.core.spec import GameSpec
from tentacles_nb.reef import cards, game, options, rules

SPEC = GameSpec(
    "reef",
    rules.TITLE,
    rules.PLAYER_NAMES,
    game.new_game,
    cards.house_cards,
    cards.from_data,
    options.OPTIONS,
    ladder={
        "gentle": "Gentle",
        "greedy": "Steady",
        "builder": "Keen",
        "planner": "Crafty",
        "strong": "Strong",
        "search": "Expert",
    },
    slow_bots=("search",),
)
