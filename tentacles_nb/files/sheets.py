"""Tables of cards, as a spreadsheet holds them and as the workshop edits them."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tentacles_nb.core import fields

Cells = dict[str, str]
SET_NAME = "set name"
TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grandtotal"})
_OF_CARDS = {"all", "card", "cards", "copies", "count", "critters", "deck", "decks", "grand", "in"}
_OF_CARDS |= {"number", "of", "per", "size", "sub", "the"}
_NOTHING = ("", "\u2013", "\u2014", "none")
NOT_KNOWN = ("n/a", "na", "null")  # In place of words they mean none, but a number may be missing.
# A spreadsheet runs these as formulas, also after a delimiter that its own country uses.
_FORMULA = re.compile(r"(^|[,;] ?)(?='*[=+\-@])")
_VALUE = re.compile(
    r"true|false|#.*|[^a-z]*\d.*|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*\W*\d[\d\W]*",
    re.I,
)
_GUARDED_FORMULA = re.compile(r"(^|[,;] ?)'(?='*[=+\-@])")


class Column(NamedTuple):
    name: str
    kind: str = "number"  # Or "name", "text" or "choice".
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()  # It is read in place of these, and never written.
    refers: str = ""  # The key of the table whose names it holds.
    spreads: bool = False  # A file may spread it over several, as "colour 1" and "colour 2".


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


def read_row(where: str, cells: Iterable[tuple[Column, str]]) -> Row:
    filled: Cells = {}
    names = []
    for column, typed in cells:
        cell = fields.tidy(typed)
        names.append(column.name)
        nothing = _NOTHING if column.kind == "number" else _NOTHING + NOT_KNOWN
        if cell and (column.kind == "name" or fields.fold(cell) not in nothing):
            filled[column.name] = f"{filled.get(column.name, '')} {cell}".lstrip()
    return Row(where, filled, tuple(names))


def as_cell(value: object) -> str:
    """A field of a card as a cell spells it, whether or not it is valid."""
    if isinstance(value, Mapping):
        return " ".join(f"{key} {as_cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return " ".join(map(as_cell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def words_of(label: str) -> set[str]:
    return set(re.findall(r"\w+", label.casefold()))


def names_a_total(label: str) -> bool:
    """As "Sum" and "Total cards" do, and "Total Eclipse" doesn't."""
    words = set() if label.startswith("'") else words_of(label)
    return fields.fold(label) in TOTALS or (bool(words & TOTALS) and words <= TOTALS | _OF_CARDS)


def headings(tables: Sequence[CardTable]) -> set[str | None]:
    return {spelling for table in tables for spelling in table.spellings}


def write_csv(name: str, tables: Sequence[CardTable], rows: Mapping[str, Sequence[Cells]]) -> str:
    known, out = headings(tables), io.StringIO()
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


def as_name(words: str) -> str:
    """The same, and a name such as 007, May 1 or True is kept from becoming a value."""
    text = as_text(words)
    return f"'{text}" if text == words and _VALUE.fullmatch(words) else text


def _guard(name: str, known: set[str | None]) -> str:
    """An apostrophe keeps a name from being taken for a formula, a date or a header."""
    name = as_text(name)
    return f"'{name}" if _misleading(name, known) else name


def unguard(cell: str, known: set[str | None]) -> str:
    if cell.startswith("'") and _misleading(cell, known):
        cell = cell[1:]
    return _GUARDED_FORMULA.sub(r"\1", cell)


def _misleading(name: str, known: set[str | None]) -> bool:
    bare = name.lstrip("'")
    if re.match(r"[=+\-@]", bare):
        return False  # It has its apostrophe already.
    word = fields.fold(bare)
    return bool(re.match(r"[#\d]", bare)) or word in (*known, "setname") or names_a_total(bare)
