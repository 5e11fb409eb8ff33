"""A deck of critters as a table."""

from tentacles_nb.core.errors import CardError
from tentacles_nb.core.fields import Entry
from tentacles_nb.files.sheets import Cells, Column, Sheet, Table
from tentacles_nb.reef.cards import Cards, from_entries

TABLES = (
    Table(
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
    return {
        "critters": [
            {"likes": " ".join(r["likes"]), "pearls": str(r["pearls"]), "count": str(r["count"])}
            for r in cards.to_data()["critters"]
        ]
    }


def from_sheet(sheet: Sheet) -> Cards:
    rows = sheet.tables["critters"]
    for row in rows:
        if "count" in row.columns and "count" not in row.cells:
            raise CardError(f"{row.where} has no count.")
    return from_entries(sheet.name, [Entry(row.where, row.cells) for row in rows])
