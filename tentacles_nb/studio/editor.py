"""The workshop's tables. The browser edits their cells, which are read as a CSV file's are."""

import json
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import asset, h
from tentacles_nb.core import fields
from tentacles_nb.files.sheets import Sheet, read_row


class Editor(anywidget.AnyWidget):
    _esm = asset(__package__, "editor.js")
    _css = asset(__package__, "studio.css")
    # Each of the first two is JSON, since ipywidgets walks every nested value that it sends.
    tables = traitlets.Unicode().tag(sync=True)
    draft = traitlets.Unicode().tag(sync=True)
    fault = traitlets.Unicode().tag(sync=True)
    # The key under which the browser keeps the draft over a reload, if it should.
    kept_as = traitlets.Unicode().tag(sync=True)

    def __init__(self, cards: Any, kept_as: str) -> None:
        self._sheet = games.part(cards.game, "files", "sheet")
        layout = [
            table._asdict() | {"columns": [column._asdict() for column in table.written]}
            for table in self._sheet.TABLES
        ]
        super().__init__(tables=json.dumps(layout), kept_as=kept_as)
        self.fill(cards)

    def fill(self, cards: Any) -> None:
        self.draft = json.dumps({"name": cards.name, "rows": self._sheet.to_rows(cards)})

    def read(self) -> Any:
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
        return self._sheet.from_sheet(Sheet(name, tables))

    def still(self) -> Markup:
        """The first table, for a reader with no kernel."""
        table = self._sheet.TABLES[0]
        names = [column.name for column in table.written]
        rows = json.loads(self.draft)["rows"][table.key]
        body = [h("tr", [h("td", cells.get(name)) for name in names]) for cells in rows]
        return h("table", h("tr", [h("th", name) for name in names]), body)
