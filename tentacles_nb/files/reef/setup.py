"""What a record holds before its moves. The deal lists the whole deck, so it is the cards too."""

from typing import Any

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import RecordError
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.public import Options

KEYS = ("options", "deal")


def to_data(setup: Setup) -> dict[str, Any]:
    fields.within_limit(len(setup.deal), "The deal", RecordError)
    return {"options": setup.options._asdict(), "deal": [str(critter) for critter in setup.deal]}


def start(options: object, deal: object) -> Game:
    stated = fields.table(options, "'options'", Options._fields)
    deck = sequence(deal, "The deal")
    fields.within_limit(len(deck), "The deal")
    # A default would tie the record to this version's idea of a usual game.
    for key in Options._fields:
        if key not in stated and key != "patience":
            raise RecordError(f"The record's options have no {key!r}.")
    typed: dict[str, Any] = {key: fields.as_number(stated.get(key)) for key in Options._fields}
    return new_game(**typed, deal=deck)
