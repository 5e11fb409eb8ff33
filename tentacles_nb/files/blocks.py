"""Where the tables lie in a grid: one below another, or side by side, each under its header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.files.grids import Grid, Line
from tentacles_nb.files.sheets import CardTable, Column

Run = dict[int, str]  # Cells of one row, by their column.
MOST_ABREAST = 50
_ORDINAL = re.compile(r"^(?:first|second|third|fourth|[1-4](?:st|nd|rd|th)|also|other)|[1-4]$")


@dataclass(eq=False)
class Block:
    """One header, and the lines below it, which hold its own cells alone."""

    grid: Grid
    table: CardTable
    header: Line
    columns: dict[int, Column]  # Those that the table knows. The rest are the user's own.
    lines: list[Line] = field(default_factory=list)
    caption: Line | None = None  # A last lone cell, which was taken for the next table's title.

    def __post_init__(self) -> None:
        self.left, self.right = min(self.columns), max(self.columns)

    @property
    def missing(self) -> list[str]:
        named = {name for c in self.columns.values() for name in (c.name, *c.replaces)}
        return [column.name for column in self.table.written if column.name not in named]


class Finder:
    def __init__(self, tables: Sequence[CardTable]) -> None:
        self._tables = [(table, table.spellings) for table in tables]
        self._keys = {fields.fold(table.columns[0].name) for table in tables}

    def find(self, grid: Grid) -> tuple[list[Block], list[Line]]:
        """The blocks, and the lines that are above them all."""
        blocks: list[Block] = []
        live: list[Block] = []
        loose: list[Line] = []
        above = Line(0, {}, 0)  # It waits to see if a header follows.
        for line in [*grid.lines, Line(0, {}, 0)]:
            opened, now_live, rest = self._open(grid, line, live)
            beneath = _shares(above, now_live) if opened else {}
            for title in (beneath[b] for b in opened if b in beneath and not beneath[b][1:]):
                caption = above._replace(cells={title[0]: above.cells[title[0]]})
                above = above._replace(
                    cells={n: c for n, c in above.cells.items() if n != title[0]}
                )
                for block in _shares(caption, live):
                    block.caption = caption
            for block, places in _shares(above, live).items():
                block.lines.append(above._replace(cells={n: above.cells[n] for n in places}))
            if above.cells and not live:
                loose.append(above)
            blocks += opened
            live, above = now_live, line._replace(cells=rest)
        return blocks, loose

    def _open(
        self, grid: Grid, line: Line, live: list[Block]
    ) -> tuple[list[Block], list[Block], Run]:
        """The blocks that begin at this line, all that go on below it, and its other cells."""
        runs = list(self._runs(line.cells))
        found = [(run, table) for run in runs if (table := self._table_of(run))]
        if len(found) < 2 and runs[1:] and (table := self._table_of(line.cells)):
            known = self._known(table, line.cells)
            if not found or len(known) == len(line.cells):
                found = [(line.cells, table)]  # A header with gaps in it.
        if not found:
            return [], live, line.cells
        if len(found) + len(live) > 2 * MOST_ABREAST:
            raise CardError(f"{grid.row(line)} has over {MOST_ABREAST} tables side by side.")
        opened = [
            Block(grid, table, line._replace(cells=dict(run)), self._known(table, run))
            for run, table in found
        ]
        kept = [
            old for old in live if all(old.right < b.left or b.right < old.left for b in opened)
        ]
        live, rest = sorted(kept + opened, key=lambda block: block.left), Run()
        headed = {place for run, _ in found for place in run}
        for run in (run for run in runs if min(run) not in headed):
            block = _owner(min(run), live)
            if block in opened and not any(map(str.isdigit, run.values())):
                block.header.cells.update(run)
                block.columns |= self._known(block.table, run)
            else:
                rest |= run
        return opened, live, rest

    def _runs(self, cells: Run) -> Iterator[Run]:
        """Cells with no gap between them, parted where one header runs on into another."""
        for _, group in groupby(enumerate(cells), lambda pair: pair[1] - pair[0]):
            run = {place: cells[place] for _, place in group}
            starts = {fields.fold(run[place]): place for place in reversed(run)}
            for start in sorted(starts[key] for key in self._keys & starts.keys()):
                left = {place: cell for place, cell in run.items() if place < start}
                right = {place: cell for place, cell in run.items() if place >= start}
                table = self._table_of(left)
                if table and self._table_of(right) and not self._known(table, {0: run[start]}):
                    yield left
                    run = right
            yield run

    def _table_of(self, run: Run) -> CardTable | None:
        """The table whose header these cells are."""
        if len(run) < 2 or any((fields.fold(cell) or "").isdigit() for cell in run.values()):
            return None
        best, most = None, 1
        for table, _ in self._tables:
            named = set(self._known(table, run).values())
            if table.columns[0] in named and len(named) > most:
                best, most = table, len(named)
        return best

    def _known(self, table: CardTable, run: Run) -> dict[int, Column]:
        spellings = next(spellings for each, spellings in self._tables if each is table)
        known = {}
        for place, cell in run.items():
            word = fields.fold(cell) or ""
            part = spellings.get(_ORDINAL.sub("", word))
            if column := spellings.get(word) or (part if part and part.spreads else None):
                known[place] = column
        return known


def _owner(place: int, live: list[Block]) -> Block:
    """The block that has a heading over this column, or else the nearest on its left."""
    nearest = [block for block in reversed(live) if block.left <= place] or live
    if place in nearest[0].header.cells:
        return nearest[0]
    return next((block for block in live if place in block.header.cells), nearest[0])


def _shares(line: Line, live: list[Block]) -> dict[Block, list[int]]:
    shares: dict[Block, list[int]] = {}
    for place in line.cells if live else ():
        shares.setdefault(_owner(place, live), []).append(place)
    return shares
