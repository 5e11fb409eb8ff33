"""The cells of a CSV file or of a workbook's sheet, before anything is known of their meaning."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import quoted

DELIMITERS = ",;\t|"
MOST_ROWS = 5 * fields.MOST_CARDS
LONGEST_CELL = 131_072  # The most that Python's reader of CSV takes.
_END = "#end"  # Added as a last row, which an open quote would swallow.


class Line(NamedTuple):
    number: int  # As a spreadsheet numbers its rows.
    cells: dict[int, str]  # The filled ones, by their column, from 0.
    width: int  # With its empty cells.

    @property
    def start(self) -> int:
        return next(iter(self.cells))

    @property
    def label(self) -> str:
        return self.cells[self.start]


class Grid(NamedTuple):
    lines: list[Line]  # Those that hold anything.
    name: str = ""  # A sheet's, if there are several.
    hidden: bool = False
    fault: str = ""  # It counts only if the grid proves to hold a table.

    def place(self, words: str) -> str:
        """From "Row 3" to "Sheet 'Combos', row 3"."""
        return f"Sheet {quoted(self.name)}, {words[0].lower()}{words[1:]}" if self.name else words

    def row(self, line: Line) -> str:
        return self.place(f"Row {line.number}")

    def column(self, index: int) -> str:
        letters, index = "", index + 1
        while index:
            index, letter = divmod(index - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return self.place(f"Column {letters}")


def lines_of(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, 1):
        if row and max(map(len, row)) > LONGEST_CELL:
            raise CardError(f"Row {number} has a cell of over {LONGEST_CELL:,} characters.")
        if cells := {n: tidy for n, cell in enumerate(row) if cell and (tidy := fields.tidy(cell))}:
            lines.append(Line(number, cells, len(row)))
        if len(lines) > MOST_ROWS:
            raise CardError(
                f"The file has over {MOST_ROWS:,} rows, and each table has a limit of "
                f"{fields.MOST_CARDS:,}."
            )
    return lines


def split_csv(text: str, delimiter: str) -> Grid:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    try:
        *lines, last = lines_of(reader)
    except csv.Error:
        raise CardError(f"Line {reader.line_num} has a huge cell, or a quote left open.") from None
    closed = last.cells == {0: _END}
    return Grid(lines, fault="" if closed else f"Row {last.number} has a quote left open.")
