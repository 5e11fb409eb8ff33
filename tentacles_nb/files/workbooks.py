"""The sheets of an .xlsx or .ods file.

python-calamine reads them. It would give an empty cell for an error such as #REF!, and take
gigabytes for one cell far from the rest or one long text that many cells repeat. Out of memory, it
ends the process. So the file is looked over and repacked first.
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
MOST_CHARACTERS = 10_000_000  # In all the cells together, each repeat counted.
_MOST_BLANKS = 3_000_000  # In an .ods: empty cells that take room, as another follows them.
Span = tuple[Sequence[int], Sequence[int]]  # Its first and last cells, each as (row, column).
_MENDS = (
    (rb"\suniqueCount\s*=", b" stated="),  # Room would be taken for that many texts, unseen.
    # An error, as its text.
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
    survey, grids, read = _Survey(), [], _Size()
    try:
        book = CalamineWorkbook.from_filelike(_repacked(data, survey))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                rows = [[as_cell(native(v)) for v in row] for row in sheet.to_python(False)]
                _unmerge(rows, sheet.merged_cell_ranges or survey.merged.get(about.name, ()))
                # Merged cells repeat their text, and any number of sheets may share their cells.
                read.add(sum(map(len, rows)), sum(len(cell) for row in rows for cell in row))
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
            for pattern, text in _MENDS:
                part = re.sub(pattern, text, part)
            again.writestr(name, part)
    survey.count_shared_texts()
    out.seek(0)
    return out


class _Size:
    def __init__(self) -> None:
        self.cells = self.characters = 0

    def add(self, cells: int = 0, characters: int = 0, cure: str = "") -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > MOST_CELLS:
            raise CardError(f"The sheets span more than the limit of {MOST_CELLS:,} cells.{cure}")
        if self.characters > MOST_CHARACTERS:
            raise CardError(
                f"The cells hold more than the limit of {MOST_CHARACTERS:,} characters. "
                "Was a long text filled down a column, or across a row?"
            )


class _Survey:
    """Measures each sheet from A1 to its last filled cells, and finds an .ods's merges."""

    def __init__(self) -> None:
        self.merged: dict[str, list[Span]] = {}
        self._size, self._name = _Size(), ""
        self._row = self._column = self._height = self._width = self._blanks = 0
        # How many rows, columns and cells an .ods's latest element stands for.
        self._rows = self._run = self._repeats = 1
        # An .xlsx holds each text once, and its cells give that text's place in the list.
        self._lengths: list[int] = []
        self._places: list[str] = []
        self._in_shared_text = self._in_shared_cell = self._in_place = False

    def read(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(part, True)

    def count_shared_texts(self) -> None:
        lengths = {str(place): length for place, length in enumerate(self._lengths)}
        longest = max(self._lengths, default=0)
        self._size.add(characters=sum(lengths.get(place, longest) for place in self._places))

    def _start(self, tag: str, given: dict[str, str]) -> None:
        def many(what: str) -> int:
            return max(1, int(given.get(f"table:number-{what}", 1)))

        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._name = given.get("table:name", "")
                self._row = self._height = self._width = 0
            case "row" | "table-row":
                self._rows = many("rows-repeated")
                self._row, self._column = int(given.get("r", self._row + self._rows)), 0
            case "c":
                self._in_shared_cell = given.get("t") == "s"
                self._column += 1
                if found := re.fullmatch(r"([A-Z]+)([0-9]+)", given.get("r", "").upper()):
                    self._row, self._column = int(found[2]), 0
                    for letter in found[1][:4]:
                        self._column = self._column * 26 + ord(letter) - ord("A") + 1
            case "table-cell" | "covered-table-cell":
                top, left = self._row - 1, self._column
                self._blanks += self._run if left else 0
                if self._blanks > _MOST_BLANKS:
                    raise CardError(
                        "The sheets have millions of empty cells that are formatted. Copy the "
                        "cards to a new file, or save it as CSV UTF-8."
                    )
                self._run = many("columns-repeated")
                self._column += self._run
                self._repeats = self._rows * self._run
                last = top + many("rows-spanned") - 1, left + many("columns-spanned") - 1
                if last != (top, left):
                    self.merged.setdefault(self._name, []).append(((top, left), last))
                if held := [v for key, v in given.items() if "value" in key or "formula" in key]:
                    self._filled()
                    self._size.add(characters=sum(map(len, held)) * self._repeats)
            case "v" if self._in_shared_cell:
                self._filled()
                self._places.append("")
                self._in_place = True
            case "v" | "is" | "f":
                self._filled()
            case "si":
                self._lengths.append(0)
                self._in_shared_text = True
            case "s" | "p":  # An .ods's run of spaces, and its line of text.
                self._size.add(characters=max(1, int(given.get("text:c", 1))) * self._repeats)

    def _end(self, tag: str) -> None:
        self._in_place = False
        match tag.rpartition(":")[2]:
            case "si":
                self._in_shared_text = False
            case "table-cell" | "covered-table-cell":
                self._repeats = 1

    def _text(self, text: str) -> None:
        self._size.add(characters=len(text) * self._repeats)
        if self._in_shared_text:
            self._lengths[-1] += len(text)
        elif self._in_place:
            self._places[-1] = (self._places[-1] + text)[:10]

    def _filled(self) -> None:
        before = self._height * self._width
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        cure = f" Is there a stray cell in row {self._row:,}, column {self._column:,}?"
        self._size.add(cells=self._height * self._width - before, cure=cure)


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
