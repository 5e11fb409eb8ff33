"""Consentacle, as shared code sees it."""

from tentacles_nb.consentacle import cards, game, options, rules
from tentacles_nb.core.spec import GameSpec

SPEC = GameSpec(
    "consentacle",
    rules.TITLE,
    rules.PLAYER_NAMES,
    game.new_game,
    cards.house_cards,
    cards.from_data,
    options.OPTIONS,
    ladder={"greedy": "Attentive", "planner": "Practised", "search": "Thoughtful"},
    slow_bots=("search",),
    cooperative=True,
    talk=("signal", "suggest"),
    notice=rules.NOTICE,
)
