"""The workshop's tables. The browser edits their cells, which are read as a CSV file's are."""

import json
import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.protocol import Cards
from tentacles_nb.files.cards import CardFile
from tentacles_nb.files.formats import formats_of
from tentacles_nb.files.sheets import Cells, Sheet, read_row
from tentacles_nb.screens.html import h


class Editor:
    """`draft` is JSON: the set's name, and the text of each table's cells."""

    def __init__(self, cards: Cards, storage_key: str) -> None:
        self._formats, self._storage_key = formats_of(cards.game), storage_key
        self.fill(cards)
        self._first = self.draft

    def fill(self, cards: Cards) -> None:
        self._put(cards.name, self._formats.to_rows(cards.to_data()))

    def _put(self, name: str, tables: Mapping[str, Sequence[Cells]]) -> None:
        for key, rows in tables.items():
            fields.within_limit(len(rows), "The file", things=key)
        self.draft = json.dumps({"name": name, "rows": tables})

    def open(self, file: CardFile) -> None:
        """A file with bad cells is opened as it is, if the tables can show what is wrong."""
        try:
            self.fill(file.cards())
        except CardError as refusal:
            before = self.draft
            try:
                self._put(*file.cells())
            except CardError:
                raise refusal from None
            try:
                self.read()
            except CardError:
                return
            self.draft = before
            raise

    def draw(self, fault: CardError | None) -> Markup:
        """The browser keeps the draft over a reload, if it is given a key to keep it under."""
        tables = [
            table._asdict() | {"columns": [column._asdict() for column in table.written]}
            for table in self._formats.tables
        ]
        return h(
            "tn-editor",
            tables=json.dumps(tables),
            first=self._first,
            draft=self.draft,
            fault=json.dumps({"words": str(fault), **self._place(fault)} if fault else {}),
            storage_key=self._storage_key,
            data_own=True,
        )

    def _place(self, fault: CardError) -> dict[str, object]:
        for table in self._formats.tables:
            if found := re.match(rf"{table.title}, row (\d+)", str(fault)):
                named = table.columns[0] if fault.field == "name" else None
                column = named or table.spellings.get(fields.fold(fault.field))
                return {
                    "table": table.key,
                    "row": int(found[1]) - 1,
                    "column": column and column.name,
                }
        return {}

    def read(self) -> Cards:
        """The cards in the tables. A CardError begins with its table and row, if it has one."""
        draft, tables = json.loads(self.draft), {}
        for table in self._formats.tables:
            rows = [
                read_row(
                    f"{table.title}, row {number}",
                    [(column, cells.get(column.name, "")) for column in table.written],
                )
                for number, cells in enumerate(draft["rows"][table.key], 1)
            ]
            tables[table.key] = [row for row in rows if row.cells]
        name = fields.label(draft["name"].strip() or fields.UNNAMED, "The set")
        cards: Cards = self._formats.from_sheet(Sheet(name, tables))
        return cards

    def still(self) -> Markup:
        """The first table, for a reader with no kernel."""
        table = self._formats.tables[0]
        names = [column.name for column in table.written]
        rows = json.loads(self.draft)["rows"][table.key]
        body = [h("tr", [h("td", cells.get(name)) for name in names]) for cells in rows]
        return h("table", h("tr", [h("th", name) for name in names]), body)
