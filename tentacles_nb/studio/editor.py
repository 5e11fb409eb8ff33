"""The workshop's tables. The browser edits their cells, which are read as a CSV file's are."""

import json

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import h
from tentacles_nb.core import fields
from tentacles_nb.core.protocol import Cards
from tentacles_nb.files.sheets import Sheet, read_row


class Editor:
    """`draft` is JSON: the set's name, and the text of each table's cells."""

    def __init__(self, cards: Cards, kept_as: str) -> None:
        self._sheet, self._kept_as = games.get(cards.game).formats, kept_as
        self.fill(cards)

    def fill(self, cards: Cards) -> None:
        self.draft = json.dumps({"name": cards.name, "rows": self._sheet.to_rows(cards.to_data())})

    def draw(self, fault: str) -> Markup:
        """The browser keeps the draft over a reload, if it is given a key to keep it under."""
        tables = [
            table._asdict() | {"columns": [column._asdict() for column in table.written]}
            for table in self._sheet.TABLES
        ]
        layout, key = json.dumps(tables), self._kept_as
        return h(
            "tn-editor", tables=layout, draft=self.draft, fault=fault, kept_as=key, data_own=True
        )

    def read(self) -> Cards:
        """The cards in the tables. A CardError begins with its table and row, if it has one."""
        draft, tables = json.loads(self.draft), {}
        for table in self._sheet.TABLES:
            rows = [
                read_row(
                    f"{table.title}, row {number}",
                    [(column, cells.get(column.name, "")) for column in table.written],
                )
                for number, cells in enumerate(draft["rows"][table.key], 1)
            ]
            tables[table.key] = [row for row in rows if row.cells]
        name = fields.label(draft["name"].strip() or fields.UNNAMED, "The set")
        cards: Cards = self._sheet.from_sheet(Sheet(name, tables))
        return cards

    def still(self) -> Markup:
        """The first table, for a reader with no kernel."""
        table = self._sheet.TABLES[0]
        names = [column.name for column in table.written]
        rows = json.loads(self.draft)["rows"][table.key]
        body = [h("tr", [h("td", cells.get(name)) for name in names]) for cells in rows]
        return h("table", h("tr", [h("th", name) for name in names]), body)
