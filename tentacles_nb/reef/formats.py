"""Reef Friends in files: what a record holds before its moves, and the cards as tables."""

from collections import Counter
from collections.abc import Mapping

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError, RecordError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.files.sheets import CardTable, Cells, Column, Sheet
from tentacles_nb.reef.cards import WILD, Cards, from_entries
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.public import Options

KEYS: tuple[str, ...] = ("options", "deal")


def to_data(setup: Setup) -> dict[str, object]:
    fields.within_limit(len(setup.deal), "The deal", RecordError)
    return {"options": setup.options._asdict(), "deal": [str(critter) for critter in setup.deal]}


def start(parts: Mapping[str, object]) -> Game:
    stated = fields.table(parts["options"], "'options'", Options._fields)
    deck = sequence(parts["deal"], "The deal")
    fields.within_limit(len(deck), "The deal")
    # A default would tie the record to this version's idea of a usual game.
    for key in Options._fields:
        if key not in stated and key != "patience":
            raise RecordError(f"The record's options have no {key!r}.")
    typed = {key: fields.as_number(stated.get(key)) for key in Options._fields}
    keywords: Keywords = {**typed, "deal": deck}
    return new_game(**keywords)


TABLES: tuple[CardTable, ...] = (
    CardTable(
        "critters",
        "Critters",
        "Each row is one kind of critter. It likes any of red, green, blue and yellow, or is wild.",
        (
            Column("likes", "text", aliases=("like", "colour", "colours", "color", "colors")),
            Column("pearls", aliases=("pearl", "points", "value")),
            Column("count", aliases=("copies", "quantity", "qty", "number")),
        ),
    ),
)


def to_rows(cards: Cards) -> dict[str, list[Cells]]:
    rows = [
        {"likes": WILD if c.wild else " ".join(c.colours), "pearls": str(c.pearls), "count": str(n)}
        for c, n in Counter(cards.critters).items()
    ]
    return {"critters": rows}


def from_sheet(sheet: Sheet) -> Cards:
    rows = sheet.tables["critters"]
    for row in rows:
        if "count" in row.columns and "count" not in row.cells:
            raise CardError(f"{row.where} has no count.")
    return from_entries(sheet.name, [Entry(row.where, row.cells) for row in rows])
