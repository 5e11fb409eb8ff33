"""From grids of cells to a game's tables, with a notice of anything that is left out."""

from collections.abc import Sequence

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files import non_cards
from tentacles_nb.files.blocks import Block, Finder
from tentacles_nb.files.grids import DELIMITERS, Grid, Line, split_csv
from tentacles_nb.files.sheets import (
    SET_NAME,
    CardTable,
    Row,
    Sheet,
    headings,
    names_a_total,
    read_row,
    unguard,
    words_of,
)

Noticed = tuple[Sheet, tuple[str, ...]]
MOST_NOTICES = 10
_ABOUT = (
    "readme",
    "about",
    "instructions",
    *non_cards.NOTES,
)  # Sheets that say they hold no cards.


class NoHeader(CardError):
    """No row of the file is the header of one of these tables."""


def read_csv(text: str, tables: Sequence[CardTable]) -> Noticed:
    """A title can pass for a header under the wrong delimiter, so each one gets its turn."""
    faults = []
    for delimiter in DELIMITERS:
        try:
            return read_grids([split_csv(text, delimiter)], tables)
        except NoHeader:
            continue
        except CardError as fault:
            faults.append(fault)
    raise faults[0] if faults else NoHeader


def read_grids(grids: Sequence[Grid], tables: Sequence[CardTable]) -> Noticed:
    reader = _Reader(tables)
    for grid in grids:
        reader.read(grid)
    if not reader.found:
        raise NoHeader
    notices = list(dict.fromkeys(reader.notices))
    for table in tables:
        if len(sheets := reader.sheets.get(table.key, {})) > 1:
            names = listed(map(quoted, sheets))
            notices.append(f"The sheets {names} each hold {table.title.lower()}. All were read.")
    if (more := len(notices) - MOST_NOTICES) > 1:
        notices[MOST_NOTICES:] = [f"There are {more:,} more notices like these."]
    return Sheet(reader.name, reader.found), tuple(notices)


class _Reader:
    def __init__(self, tables: Sequence[CardTable]) -> None:
        self.tables, self.known, self.name = tables, headings(tables), fields.UNNAMED
        self.found: dict[str, list[Row]] = {}
        self.sheets: dict[str, dict[str, None]] = {}  # In which each table was found.
        self.notices: list[str] = []

    def read(self, grid: Grid) -> None:
        if grid.hidden:
            self.notices.append(f"Sheet {quoted(grid.name)} is hidden, so it was left out.")
            return
        blocks, loose = Finder(self.tables).find(grid)
        if not blocks:
            if grid.name and self._unnamed(grid, loose) and fields.fold(grid.name) not in _ABOUT:
                self.notices.append(
                    f"Sheet {quoted(grid.name)} was left out: no row of it is a table's header. "
                    "If that is right, call it Notes."
                )
            return
        for line in self._unnamed(grid, loose):
            self._above(grid, line)
        for block in blocks:
            self._block(block)
        if grid.fault:
            raise CardError(grid.fault)

    def _unnamed(self, grid: Grid, lines: list[Line]) -> list[Line]:
        """The lines but those that name the set."""
        others = []
        for line in lines:
            if fields.fold(line.label) == fields.fold(SET_NAME):
                name = ", ".join(list(line.cells.values())[1:])
                self.name = fields.label(unguard(name, self.known), grid.row(line))
            else:
                others.append(line)
        return others

    def _above(self, grid: Grid, line: Line) -> None:
        """A line above the first header is a title, unless it is more like a row of a table."""
        where, size = grid.row(line), len(line.cells)
        if names_a_total(line.label):
            return
        if line.label.startswith("#"):
            held = len(non_cards.numbers(line)) > 1
        elif size > 2 and len(self.known & set(map(fields.fold, line.cells.values()))) > 1:
            keys = listed([table.columns[0].name for table in self.tables], "or")
            raise CardError(f"{where} looks like a header, but has no column called {keys}.")
        else:
            held = size > 3 or (size > 1 and bool(non_cards.numbers(line)))
        if held:
            self.notices.append(f"{where}, {quoted(line.label)}, was left out: no header is above.")

    def _block(self, block: Block) -> None:
        grid, key = block.grid, block.table.key
        non_cards.check_headings(block)
        block.lines = self._unnamed(grid, block.lines)
        lines = non_cards.card_lines(block, self.notices)
        non_cards.sift_columns(block, lines, self.notices)
        non_cards.empty_unknown_numbers(block, lines, self.notices)
        self._caption(block)
        rows = self.found.setdefault(key, [])
        for line in lines:
            cells = [(column, line.cells.get(n, "")) for n, column in sorted(block.columns.items())]
            rows.append(read_row(grid.row(line), [(c, unguard(t, self.known)) for c, t in cells]))
            fields.within_limit(len(rows), grid.row(line), things=key)
        if lines:
            self.sheets.setdefault(key, {})[grid.name] = None

    def _caption(self, block: Block) -> None:
        """A title straight under a table's last row might be one more of its rows."""
        caption, last = block.caption, [block.header, *block.lines][-1]
        if not caption or caption.number > last.number + 1 or caption.label.startswith("#"):
            return
        titled = words_of(caption.label) & {table.key for table in self.tables}
        if caption.start in block.columns and not titled:
            self.notices.append(
                f"{block.grid.row(caption)}, {quoted(caption.label)}, was left out as the next "
                "table's title. If that is right, leave an empty row above it."
            )
