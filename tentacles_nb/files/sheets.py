"""Tables of cards, as a spreadsheet saves them and as the workshop edits them.

A CSV file holds one table or several, one below the other, each under its own header row.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import listed, quoted

Cells = dict[str, str]
MOST_ROWS = 5 * fields.MOST_CARDS
SET_NAME = "set name"
_DELIMITERS = ",;\t|"
_END = "#end"  # Added as a last row, which an open quote would swallow.
_NOTES = ("note", "notes", "comment", "comments", "description", "text", "id", "#", "name")
_TOTALS = ("total", "totals", "sum", "subtotal", "grandtotal")
_NOTHING = ("", "\u2013", "\u2014", "none", "n/a", "na", "null")
# A spreadsheet runs these as formulas, also after a delimiter that its own country uses.
_FORMULA = re.compile(r"(^|[,;] ?)(?='*[=+\-@])")
_GUARDED_FORMULA = re.compile(r"(^|[,;] ?)'(?='*[=+\-@])")


class Column(NamedTuple):
    name: str
    kind: str = "number"  # Or "name", "text" or "choice".
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()  # It is read in place of these, and never written.


class CardTable(NamedTuple):
    """Its first column marks its header row."""

    key: str
    title: str
    help: str
    columns: tuple[Column, ...]

    @property
    def written(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if not column.replaces)

    @property
    def spellings(self) -> dict[str | None, Column]:
        return {fields.fold(s): c for c in self.columns for s in (c.name, *c.aliases)}


class Row(NamedTuple):
    where: str
    cells: Cells  # The filled ones.
    columns: tuple[str, ...] = ()  # All that its table has.


class Sheet(NamedTuple):
    name: str
    tables: dict[str, list[Row]]  # A table that the file lacks has no entry.


class NoHeader(CardError):
    """No row of the file is the header of one of these tables."""


def read_row(where: str, cells: Iterable[tuple[Column, str]]) -> Row:
    tidied = [(column, fields.tidy(cell)) for column, cell in cells]
    filled = {
        column.name: cell
        for column, cell in tidied
        if cell and (column.kind == "name" or fields.fold(cell) not in _NOTHING)
    }
    return Row(where, filled, tuple(column.name for column, _ in tidied))


def read_csv(text: str, tables: Sequence[CardTable]) -> Sheet:
    """A title can pass for a header under the wrong delimiter, so each one gets its turn."""
    faults = []
    for delimiter in _DELIMITERS:
        try:
            rows = _split(f"{text}\n{_END}", delimiter)
            sheet = _Reader(tables).read(rows[:-1])
            if rows[-1][1] != [_END]:
                raise CardError(f"Row {rows[-1][0]} has a quote left open.")
            return sheet
        except NoHeader:
            continue
        except CardError as fault:
            faults.append(fault)
    raise faults[0] if faults else NoHeader


def _split(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    rows, number = [], 0
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            tidied = [cell and fields.tidy(cell) for cell in cells] if any(cells) else []
            if any(tidied):
                rows.append((number, tidied))
            if len(rows) > MOST_ROWS:
                fields.within_limit(len(rows), "The file")
    except csv.Error:
        raise CardError(f"Row {number + 1} has a huge cell, or a quote left open.") from None
    return rows


class _Reader:
    def __init__(self, tables: Sequence[CardTable]) -> None:
        self.tables = [(table, table.spellings) for table in tables]
        self.known = {spelling for _, spellings in self.tables for spelling in spellings}

    def read(self, rows: list[tuple[int, list[str]]]) -> Sheet:
        headers = [self.table_of(cells) for _, cells in rows]
        if not any(headers):
            raise NoHeader
        name, found = fields.UNNAMED, dict[str, list[Row]]()
        columns: list[Column | None] = []
        body: list[Row] = []
        for (number, cells), header, following in zip(
            rows, headers, [*headers[1:], None], strict=True
        ):
            where, filled = f"Row {number}", [cell for cell in cells if cell]
            first = fields.fold(filled[0])
            if header:
                columns, body = _columns(header, cells, where), found.setdefault(header.key, [])
            elif first == fields.fold(SET_NAME):
                name = fields.label(_unguard(", ".join(filled[1:]), self.known), where)
            elif _is_aside(columns, cells) or (following and len(filled) == 1):
                continue  # Or the next table's caption.
            elif columns:
                body.append(self.row(columns, cells, where))
            elif len(filled) > 2 and len(self.known & set(map(fields.fold, filled))) > 1:
                keys = listed([table.columns[0].name for table, _ in self.tables], "or")
                raise CardError(f"{where} looks like a header, but has no column called {keys}.")
        return Sheet(name, found)

    def table_of(self, cells: list[str]) -> CardTable | None:
        """The table whose header this row is."""
        words = {fields.fold(cell) for cell in cells if cell}
        if any(word and word.isdigit() for word in words):
            return None
        best, most = None, 1
        for table, spellings in self.tables:
            named = {spellings[word] for word in words if word in spellings}
            if table.columns[0] in named and len(named) > most:
                best, most = table, len(named)
        return best

    def row(self, columns: list[Column | None], cells: list[str], where: str) -> Row:
        if stray := next(filter(None, cells[len(columns) :]), None):
            raise CardError(
                f"{where} has a cell under no heading, {quoted(stray)}. "
                "If a cell holds a comma, put it in double quotes."
            )
        padded = zip(columns, cells + [""] * len(columns), strict=False)
        return read_row(where, [(c, _unguard(cell, self.known)) for c, cell in padded if c])


def _is_aside(columns: list[Column | None], cells: list[str]) -> bool:
    """A comment or a total, and not a card that the user's own column calls "#1" or "Sum"."""
    place, first = next((place, cell) for place, cell in enumerate(cells) if cell)
    words = [cell for c, cell in zip(columns, cells, strict=False) if c and c.kind != "number"]
    labelled = columns[place : place + 1] == [None] and any(words)
    if first.startswith("#"):
        return not (labelled and first[1:].strip().isdigit())
    return fields.fold(first) in _TOTALS and not labelled


def _columns(table: CardTable, cells: list[str], where: str) -> list[Column | None]:
    """What each cell of a header names. None is a column of the user's own."""
    while not cells[-1]:
        cells = cells[:-1]
    spellings = table.spellings
    columns = [spellings.get(fields.fold(cell)) for cell in cells]
    named: set[str] = set()
    for column in filter(None, columns):
        for name in column.replaces or (column.name,):
            if name in named:
                raise CardError(f"{where} has two columns for {name}.")
            named.add(name)
    # An unknown column is harmless only if it can't be a missing one, misspelt.
    missing = [column.name for column in table.written if column.name not in named]
    for cell, known in zip(cells, columns, strict=True):
        if missing and cell and not known and fields.fold(cell) not in _NOTES:
            raise CardError(
                f"{where} has an unknown column, {quoted(cell)}. "
                f"Call it {listed(missing, 'or')}, or call it notes to have it left out."
            )
    return columns


def write_csv(name: str, tables: Sequence[CardTable], rows: Mapping[str, Sequence[Cells]]) -> str:
    known = {spelling for table in tables for spelling in table.spellings}
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow([SET_NAME, _guard(name, known)])
    for table in tables:
        writer.writerows([[], [column.name for column in table.written]])
        for row in rows[table.key]:
            cells = [(column.kind, row.get(column.name, "")) for column in table.written]
            writer.writerow([_guard(c, known) if kind == "name" else c for kind, c in cells])
    return out.getvalue()


def as_text(words: str) -> str:
    """An apostrophe keeps a user's words from being run as a formula."""
    return _FORMULA.sub(r"\1'", words)


def _guard(name: str, known: set[str | None]) -> str:
    """An apostrophe keeps a name from being taken for a formula, a date or a header."""
    name = as_text(name)
    return f"'{name}" if _misleading(name, known) else name


def _unguard(cell: str, known: set[str | None]) -> str:
    if cell.startswith("'") and _misleading(cell, known):
        cell = cell[1:]
    return _GUARDED_FORMULA.sub(r"\1", cell)


def _misleading(name: str, known: set[str | None]) -> bool:
    bare = name.lstrip("'")
    if re.match(r"[=+\-@]", bare):
        return False  # It has its apostrophe already.
    word = fields.fold(bare)
    return bool(re.match(r"[#\d]", bare)) or word in known or word in (*_TOTALS, "setname")
