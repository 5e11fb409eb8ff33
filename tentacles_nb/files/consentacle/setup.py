"""What a record holds before its moves."""

from typing import Any

from tentacles_nb.consentacle import cards as card_data
from tentacles_nb.consentacle.cards import HAND, ROLES
from tentacles_nb.consentacle.game import Game, Setup, new_game
from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import RecordError

KEYS = ("options", "cards", "deal")
_PARTS = ("deck", "redraw", "extensions", "desire")


def to_data(setup: Setup) -> dict[str, Any]:
    fields.within_limit(sum(map(len, setup.decks)), "The deal", RecordError)
    deal = {
        role: {
            "deck": list(setup.decks[player]),
            "redraw": list(setup.redraws[player]),
            "extensions": list(setup.extensions[player]),
            "desire": setup.desires[player],
        }
        for player, role in enumerate(ROLES)
    }
    # As lists, because a tool may reorder the keys of a JSON object.
    cards = {
        key: [{"name": name, **row} for name, row in v.items()] if isinstance(v, dict) else v
        for key, v in setup.cards.to_data().items()
    }
    return {"options": {"mode": setup.mode}, "cards": cards, "deal": deal}


def start(options: object, cards: object, deal: object) -> Game:
    by_role = fields.table(deal, "The deal", ROLES)
    sides = [fields.table(by_role.get(role), f"The {role}'s deal", _PARTS) for role in ROLES]

    def lists(part: str, default: object = None) -> list[tuple[Any, ...]]:
        return [
            tuple(map(_name, sequence(side.get(part, default), f"The {role}'s {part}")))
            for role, side in zip(ROLES, sides, strict=True)
        ]

    decks, redraws = lists("deck"), lists("redraw")
    fields.within_limit(sum(map(len, decks)), "The deal")
    desires = [side.get("desire") for side in sides]
    setup = new_game(
        fields.table(options, "'options'", ["mode"]).get("mode", ""),
        cards=card_data.from_data(cards),
        deal=decks,
        extensions=lists("extensions", ()),
        desires=[None if desire is None else _name(desire) for desire in desires],
    ).setup
    for role, deck, redraw in zip(ROLES, setup.decks, redraws, strict=True):
        if sorted(redraw) != sorted(deck[:HAND] + deck[2 * HAND :]):
            raise RecordError(
                f"The {role}'s redraw is not a shuffle of their deck: it must hold every card "
                "but the five that a redraw takes (C4)."
            )
    return setup._replace(redraws=tuple(redraws)).start()


def _name(value: object) -> str:
    return card_data.word(fields.label(value, "Each card in the deal"))
