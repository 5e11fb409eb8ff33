"""Reef Friends in files: what a record holds before its moves, and the cards as tables."""

from collections.abc import Mapping

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError, RecordError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.files.sheets import CardTable, Cells, Column, Row, Sheet, as_cell
from tentacles_nb.reef.cards import Cards, from_entries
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
            Column(
                "likes",
                "text",
                aliases=("like", "colour", "colours", "color", "colors"),
                spreads=True,
            ),
            Column("pearls", aliases=("pearl", "points", "value")),
            Column("count", aliases=("copies", "quantity", "qty", "number")),
        ),
    ),
)


def to_rows(data: Mapping[str, object]) -> dict[str, list[Cells]]:
    names = [column.name for column in TABLES[0].columns]
    rows = [
        fields.table(e.data, e.where, names) for e in fields.entries(data, "critters", "Critter")
    ]
    return {"critters": [{"count": "1"} | {k: as_cell(v) for k, v in row.items()} for row in rows]}


def completed(sheet: Sheet) -> dict[str, list[Row]]:
    rows = [
        row if "count" in row.columns else row._replace(cells=row.cells | {"count": "1"})
        for row in sheet.tables["critters"]
    ]
    return {"critters": rows}


def from_sheet(sheet: Sheet) -> Cards:
    rows = completed(sheet)["critters"]
    for row in rows:
        if "count" not in row.cells:
            raise CardError(f"{row.where} has no count.", "count")
    return from_entries(sheet.name, [Entry(row.where, row.cells) for row in rows])
