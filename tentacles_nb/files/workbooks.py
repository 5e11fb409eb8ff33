"""The sheets of an .xlsx or .ods file.

python-calamine reads them. It would give an empty cell for an error such as #REF!, and take
gigabytes for one cell far from the rest, so the file is looked over and repacked first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tentacles_nb.core.checks import native
from tentacles_nb.core.errors import CardError
from tentacles_nb.files.grids import Grid, lines_of
from tentacles_nb.files.sheets import as_cell
from tentacles_nb.files.text import MEGABYTE

LARGEST_UNPACKED = 10 * MEGABYTE
MOST_CELLS = 500_000
Span = tuple[Sequence[int], Sequence[int]]  # Its first and last cells, each as (row, column).
_AS_TEXT = (
    (rb'(<(?:\w+:)?c\s[^<>]{0,200}\bt=)"e"', rb'\1"str"'),
    (rb'(?:office:string-value="" )?calcext:value-type="error"', b""),
    # A formula that no spreadsheet has worked out yet.
    (
        rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>',
        rb'<c \1 t="str"><v>=\2</v></c>',
    ),
)
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError)


def read_workbook(data: bytes, wanted: str) -> list[Grid]:
    survey, grids = _Survey(), []
    try:
        book = CalamineWorkbook.from_filelike(_repacked(data, survey))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                rows = [[as_cell(native(v)) for v in row] for row in sheet.to_python(False)]
                _unmerge(rows, sheet.merged_cell_ranges or survey.merged.get(about.name, ()))
                hidden = about.visible != SheetVisibleEnum.Visible
                grids.append(Grid(lines_of(rows), about.name, hidden))
    except CardError:
        raise
    except (*_DAMAGE, ValueError, RuntimeError):
        cause = "This is not a spreadsheet, or it is damaged or has a password."
        raise CardError(f"{cause} {wanted}") from None
    grids = [grid for grid in grids if grid.lines]
    if not grids:
        raise CardError("The file is empty.")
    return grids if grids[1:] else [Grid(grids[0].lines)]


def _repacked(data: bytes, survey: "_Survey") -> io.BytesIO:
    out, room = io.BytesIO(), LARGEST_UNPACKED
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(out, "w") as again:
        for name in dict.fromkeys(packed.namelist()):
            if not name.lower().endswith((".xml", ".rels", "mimetype")):
                continue
            with packed.open(name) as file:
                part = file.read(room + 1)
            if (room := room - len(part)) < 0:
                limit = LARGEST_UNPACKED // MEGABYTE
                raise CardError(f"Unpacked, the file is larger than the limit of {limit} MB.")
            if part and name != "mimetype":
                survey.read(part)
            for pattern, text in _AS_TEXT:
                part = re.sub(pattern, text, part)
            again.writestr(name, part)
    out.seek(0)
    return out


class _Survey:
    """Counts the cells from each sheet's A1 to its last filled ones, and finds an .ods's merges."""

    def __init__(self) -> None:
        self.merged: dict[str, list[Span]] = {}
        self._name = ""
        self._cells = self._row = self._column = self._height = self._width = 0

    def read(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(part, True)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        def many(what: str) -> int:
            return max(1, int(given.get(f"table:number-{what}", 1)))

        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._name = given.get("table:name", "")
                self._cells += self._height * self._width
                self._row = self._height = self._width = 0
            case "row" | "table-row":
                self._row, self._column = int(given.get("r", self._row + many("rows-repeated"))), 0
            case "c" if found := re.fullmatch(r"([A-Z]+)([0-9]+)", given.get("r", "").upper()):
                self._row, self._column = int(found[2]), 0
                for letter in found[1][:4]:
                    self._column = self._column * 26 + ord(letter) - ord("A") + 1
            case "c" | "table-cell" | "covered-table-cell":
                top, left = self._row - 1, self._column
                self._column += many("columns-repeated")
                last = top + many("rows-spanned") - 1, left + many("columns-spanned") - 1
                if last != (top, left):
                    self.merged.setdefault(self._name, []).append(((top, left), last))
                if any("value" in key or "formula" in key for key in given):
                    self._filled()
            case "v" | "is" | "f":
                self._filled()

    def _filled(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._cells + self._height * self._width > MOST_CELLS:
            raise CardError(
                f"The sheets span more than the limit of {MOST_CELLS:,} cells. "
                f"Is there a stray cell in row {self._row:,}, column {self._column:,}?"
            )


def _unmerge(rows: list[list[str]], spans: Iterable[Span]) -> None:
    """A merged cell counts in each row that has cells of its own, and a number in each column."""
    used, room = [any(row) for row in rows], MOST_CELLS
    for (top, left), (bottom, right) in spans:
        value = rows[top][left] if top < len(rows) and left < len(rows[top]) else ""
        for number in range(top, min(bottom + 1, len(rows))) if value else ():
            across = range(left, min(right + 1, len(rows[top]))) if value.isdigit() else [left]
            if (room := room - len(across)) < 0:
                raise ValueError("The merged cells overlap.")
            for column in across if used[number] else ():
                rows[number][column] = value
