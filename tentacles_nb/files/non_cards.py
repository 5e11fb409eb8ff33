"""Which of a table's rows and columns hold no cards: comments, totals, numberings and notes.

Each is left out. One that may be more than that is named in a notice.
"""

import re
from collections import Counter
from collections.abc import Iterable

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files.blocks import Block
from tentacles_nb.files.grids import Line
from tentacles_nb.files.sheets import NOT_KNOWN, TOTALS, names_a_total, words_of

NOTES = (
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "description",
    "id",
    "#",
    "name",
)
_TEXT = (
    "text"  # As a heading it is no misspelling, but its cells may be rules that won't be played.
)
NUMBER = "number"  # As a heading, it is the card's own number or the number of its copies.
_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+")
_NUMBERED = re.compile(r"#[0-9].*|# [0-9]+")  # Such as "#1 Fan".
_CODE = re.compile(rf"{_NUMBERED.pattern}|#(?:[0-9a-fA-F]{{3}}){{1,2}}")  # Or a colour's.


def numbers(line: Line) -> dict[int, int]:
    read = {place: fields.as_number(cell) for place, cell in line.cells.items()}
    return {place: number for place, number in read.items() if isinstance(number, int)}


def card_lines(block: Block, notices: list[str]) -> list[Line]:
    lines = [_led(block, line) for line in block.lines if not _is_comment(block, line, notices)]
    totals = {line.number for line in lines if _is_total(block, line)}
    whole = _sums(line for line in lines if line.number not in totals)
    cards: list[Line] = []
    part: Counter[int] = Counter()  # The sums since the last total.
    for line in lines:
        where, amounts = block.grid.row(line), numbers(line)
        known = {place: n for place, n in amounts.items() if place in block.columns}
        if line.number in totals:
            short = [n < (part or whole)[place] for place, n in known.items()]
            if any(short) and (all(short) or _is_named(block, line)):
                notices.append(
                    f"{where}, {quoted(line.label)}, was left out as a total, though it doesn't "
                    "add up. If that is a card's name, put an apostrophe before it."
                )
            part = Counter()
            continue
        if line is lines[-1] and cards[1:] and known and not _has_words(block, line):
            exact = all(n == part[place] for place, n in known.items())
            if exact and len(amounts) == len(line.cells):
                continue  # Sums with no label.
            large = all(n >= part[place] for place, n in known.items())
            if _is_named(block, line) and (exact or (large and words_of(line.label) & TOTALS)):
                notices.append(
                    f"{where}, {quoted(line.label)}, was read as a card, but looks like the sum "
                    "of the rows above. If it is, call it Total."
                )
        if line.cells.keys() & block.columns.keys():
            cards.append(line)
            part.update(amounts)
        elif len(amounts) < len(line.cells) and line.cells.keys() & block.header.cells.keys():
            notices.append(f"{where}, {quoted(line.label)}, was left out: it has no card's cells.")
    return cards


def _led(block: Block, line: Line) -> Line:
    """The line with its label first, where columns of numbers come before that."""
    amounts = numbers(line).keys() & block.columns.keys()
    place = next((place for place in line.cells if place not in amounts), line.start)
    return line._replace(cells={place: line.cells[place]} | line.cells)


def _sums(lines: Iterable[Line]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for line in lines:
        sums.update(numbers(line))
    return sums


def _is_named(block: Block, line: Line) -> bool:
    """Whether its first cell is where a card's name would be."""
    column = block.columns.get(line.start)
    return column is not None and column.kind == "name"


def _is_labelled(block: Block, line: Line) -> bool:
    """Whether its first cell is where a card's row could have any words at all."""
    return _is_named(block, line) or line.start not in block.columns


def _has_words(block: Block, line: Line) -> bool:
    """Whether, after its first cell, it has a card's words: a colour, say, or an icon."""
    for place, cell in list(line.cells.items())[1:]:
        column = block.columns.get(place)
        if column and column.kind != "number" and not cell.isdigit():
            return column.kind != "choice" or fields.find(cell, column.choices) is not None
    return False


def _is_total(block: Block, line: Line) -> bool:
    whole = len(line.cells) > 3 if _is_named(block, line) else _is_labelled(block, line)
    return names_a_total(line.label) and not (whole and _has_words(block, line))


def _is_comment(block: Block, line: Line, notices: list[str]) -> bool:
    where, label = block.grid.row(line), line.label
    if _ERROR.fullmatch(label):
        if _is_named(block, line):
            notices.append(f"{where} has a spreadsheet's error for its name, {quoted(label)}.")
        return False
    if not label.startswith("#"):
        return False
    likeness = 0  # How much its other cells are like a card's, and unlike the rest of a sentence.
    for place, cell in list(line.cells.items())[1:]:
        if (column := block.columns.get(place)) and column.kind == "number":
            likeness += 1 if isinstance(fields.as_number(cell), int) else -1
        elif column:
            likeness += bool(re.search(r"\d", cell) or fields.find(cell, column.choices))
    if likeness <= 0 and not (numbers(line) and _is_labelled(block, line)):
        return True
    code = _NUMBERED if _is_named(block, line) else _CODE
    if _is_labelled(block, line) and code.fullmatch(label):
        return False
    notices.append(f"{where}, {quoted(label)}, was left out, because it begins with #.")
    return True


def check_headings(block: Block) -> None:
    where, named, heads = block.grid.row(block.header), set[str](), block.header.cells
    for place in sorted(block.columns, key=lambda place: fields.fold(heads[place]) == NUMBER):
        column = block.columns[place]
        names = {*(column.replaces or (column.name,))}
        if not names & named or column.spreads:
            named |= names
        elif fields.fold(heads[place]) == NUMBER:
            del block.columns[place]
        else:
            raise CardError(f"{where} has two columns for {min(names & named)}.")
    # An unknown column is harmless only if it can't be a missing one, misspelt.
    for place, cell in heads.items() if (missing := block.missing) else ():
        if place not in block.columns and fields.fold(cell) not in (*NOTES, NUMBER, _TEXT):
            raise CardError(
                f"{where} has an unknown column, {quoted(cell)}. "
                f"Call it {listed(missing, 'or')}, or call it notes to have it left out."
            )


def sift_columns(block: Block, cards: list[Line], notices: list[str]) -> None:
    """Name each column that is left out, and take out of the block one that numbers its rows."""
    held = _by_column(block, cards)
    for place, cells in sorted(held.items()):
        heading = block.header.cells.get(place, "")
        where, word = block.grid.column(place), fields.fold(heading)
        ids = [n for n in map(fields.as_number, cells) if isinstance(n, int)]
        distinct, first = len(set(ids)) == len(cells), place == min(held)
        rising = distinct and ids == sorted(ids)
        unbroken = distinct and max(ids) - min(ids) == len(ids) - 1
        if place not in block.columns:
            numbering = (first and rising) or unbroken if word == "#" else unbroken and first
            notes = word in NOTES and not (word == "#" and ids and block.missing)
            if not (notes or numbering):
                why = f", {quoted(heading)}, is unknown" if heading else " has no heading"
                other = f" If not, call it {listed(block.missing, 'or')}." if block.missing else ""
                notices.append(
                    f"{where}{why}, so it was left out. It begins with {quoted(cells[0])}. "
                    f"If that is right, call it notes.{other}"
                )
        elif word == NUMBER and distinct and len(ids) > 1:
            if unbroken and (first or (rising and ids[0] == 1 and len(ids) > 2)):
                del block.columns[place]
                notices.append(
                    f"{where}, {quoted(heading)}, numbers the rows, so each row was read as one "
                    "card. If that is right, call it id. If it holds the copies, call it count."
                )
            elif first + rising + (len(ids) > 3) > 1:
                notices.append(
                    f"{where}, {quoted(heading)}, was read as the copies of each card. "
                    "If that is right, call it count. If it numbers the rows, call it id."
                )


def empty_unknown_numbers(block: Block, cards: list[Line], notices: list[str]) -> None:
    """Take each "n/a" out of the columns of numbers, and name it."""
    for place, column in sorted(block.columns.items()):
        found = [line for line in cards if fields.fold(line.cells.get(place)) in NOT_KNOWN]
        if found and column.kind == "number":
            more = f", like {len(found) - 1} more below it" * (len(found) > 1)
            notices.append(
                f"{block.grid.row(found[0])} has {quoted(found[0].cells[place])} for "
                f"{column.name}{more}. That was read as an empty cell. "
                "If that is right, leave it empty. If not, give the number."
            )
            for line in found:
                del line.cells[place]


def _by_column(block: Block, cards: list[Line]) -> dict[int, list[str]]:
    """The cells of the cards' rows, and those beside the table in rows that hold nothing else."""
    for line in cards:
        if (last := max(line.cells)) >= block.header.width:
            raise CardError(
                f"{block.grid.row(line)} has a cell under no heading, {quoted(line.cells[last])}. "
                "If a cell holds a comma, put it in double quotes."
            )
    beside = [
        line
        for line in block.lines
        if line.cells.keys().isdisjoint(block.header.cells)
        and not (line.label.startswith("#") or names_a_total(line.label))
    ]
    held: dict[int, list[str]] = {}
    for line in [*cards, *beside]:
        for place, cell in line.cells.items():
            held.setdefault(place, []).append(cell)
    return held
