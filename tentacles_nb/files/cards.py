"""Card sets from TOML files and spreadsheets, and to them."""

import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple, cast

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError, CardWarning
from tentacles_nb.core.protocol import Cards, Keywords
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files import sheets, spreadsheets, text
from tentacles_nb.files.formats import formats_of
from tentacles_nb.files.rules import read_rules, split, with_rules
from tentacles_nb.files.sheets import CardTable, Cells, Sheet
from tentacles_nb.files.spreadsheets import Noticed
from tentacles_nb.files.toml import read_toml, write_toml
from tentacles_nb.files.writing import FilePath, write

LARGEST_SET = text.MEGABYTE
KINDS = ("csv", "toml")  # That are written.
CARD_FILES = ".csv,.tsv,.txt,.toml,.xlsx,.ods"
_WANTED = (
    "Cards are read from TOML, CSV, .xlsx and .ods: in a spreadsheet, choose Save As and then "
    ".xlsx or CSV UTF-8."
)
_TOML_LINE = re.compile(r"^[ \t]*+(?:(?:format|game)[ \t]*+=|\[++\w++\]++[ \t]*+$)", re.I | re.M)


class CardFile(NamedTuple):
    """A file whose layout is understood, and whose cells have yet to be checked."""

    spec: GameSpec
    content: Sheet | dict[str, object]
    notices: tuple[str, ...] = ()  # Of what was left out, or may have been misread.
    table_of_rules: object = None

    def rules(self) -> dict[str, object]:
        """The options of `new_game` that a design changes. Raises CardError."""
        table = self.table_of_rules
        return {} if table is None else read_rules(self.spec, table)

    def cards(self) -> Cards:
        try:
            if not isinstance(self.content, Sheet):
                return self.spec.cards_from_data(self.content)
            return formats_of(self.spec.name).from_sheet(self.content)
        except CardError as error:  # What was left out may be the cause.
            raise CardError(" ".join([str(error), *self.notices]), error.field) from None

    def cells(self) -> tuple[str, dict[str, list[Cells]]]:
        """The set's name and the rows of each table, bad cells and all."""
        formats = formats_of(self.spec.name)
        if isinstance(self.content, Sheet):
            tables = formats.completed(self.content).items()
            return self.content.name, {key: [row.cells for row in rows] for key, rows in tables}
        top, name = fields.header(self.content, self.spec.name, [t.key for t in formats.tables])
        return name, formats.to_rows(top)


def load_cards(path: FilePath) -> Cards:
    """The card set in a TOML, CSV, .xlsx or .ods file, for `new_game` or `simulate` as `cards=`.

    Raises CardError, which names the row and the cause, or OSError. A CardWarning names any row or
    column that was left out.
    """
    return _checked(_open_path(path))


def load_design(path: FilePath) -> dict[str, Any]:
    """A card file's cards and rules, as keywords: `new_game(**load_design(path))`.

    It reads all that `load_cards` does, and raises the same errors.
    """
    file = _open_path(path)
    return {"cards": _checked(file._replace(table_of_rules=None)), **file.rules()}


def _open_path(path: FilePath) -> CardFile:
    return open_cards(text.read_bytes(path, LARGEST_SET), Path(path).name)


def read_cards(data: bytes | str, filename: str = "", game: str | None = None) -> Cards:
    """`load_cards` for an upload. With `game`, cards for another game are refused."""
    return _checked(open_cards(data, filename, game))


def _checked(file: CardFile) -> Cards:
    cards = file.cards()
    unread = ["The file's rules were left out. load_design reads them too."]
    for notice in (*file.notices, *unread * bool(file.table_of_rules)):
        warnings.warn(notice, CardWarning, stacklevel=3)
    return cards


def open_cards(data: bytes | str, filename: str = "", game: str | None = None) -> CardFile:
    wanted = games.get(game) if game else None
    if not isinstance(data, str) and data[:4] == text.ZIP and len(data) <= LARGEST_SET:
        try:
            from tentacles_nb.files.workbooks import read_workbook
        except ModuleNotFoundError:  # As in a browser's own Python.
            raise CardError("Workbooks can't be read here. Save it as CSV UTF-8.") from None
        grids = read_workbook(bytes(data), _WANTED)
        return _from_tables(partial(spreadsheets.read_grids, grids), wanted)
    decoded = text.decode(data, LARGEST_SET, CardError, _WANTED)
    file = _from_text(decoded.text, filename, wanted)
    notice = decoded.notice(file.content)
    return file._replace(notices=(notice, *file.notices)) if notice else file


def _from_text(written: str, filename: str, wanted: GameSpec | None) -> CardFile:
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json" or re.match(r'\s*\{\s*"', written):
        raise CardError(f"This is JSON, as a game's record is. {_WANTED}")
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML_LINE.search(written)):
        return _from_toml(read_toml(written), wanted)
    return _from_tables(partial(spreadsheets.read_csv, written), wanted)


def _from_toml(data: dict[str, object], wanted: GameSpec | None) -> CardFile:
    stated = next((key for key in data if fields.fold(key) == "game"), None)
    for spec in games.having("formats"):
        if stated:
            found = fields.find(data[stated], [spec.name, spec.title])
        else:
            found = fields.find(formats_of(spec.name).tables[0].key, data)
        if found:
            _check_game(spec, wanted)
            cards, rules = split(data | {stated or "game": spec.name})
            return CardFile(spec, cards, (), rules)
    lines = [f'game = "{spec.name}"' for spec in games.having("formats") if wanted in (None, spec)]
    fault = f"is for an unknown game, {quoted(data[stated])}" if stated else "names no game"
    raise CardError(f"The file {fault}. Begin it with {listed(lines, 'or')}.")


def _from_tables(
    read: Callable[[Sequence[CardTable]], Noticed], wanted: GameSpec | None
) -> CardFile:
    specs: list[GameSpec] = sorted(games.having("formats"), key=lambda spec: spec is not wanted)
    for spec in specs:
        with suppress(spreadsheets.NoHeader):
            sheet, notices = read(formats_of(spec.name).tables)
            _check_game(spec, wanted)
            return CardFile(spec, sheet, notices)
    headers = [
        f"{listed(c.name for c in formats_of(spec.name).tables[0].written)} for {spec.title}"
        for spec in ([wanted] if wanted else specs)
    ]
    raise CardError(f"The file has no header. One row must name the columns: {'; '.join(headers)}.")


def _check_game(spec: GameSpec, wanted: GameSpec | None) -> None:
    if wanted and spec is not wanted:
        raise CardError(f"These cards are for another game, not for {wanted.title}.")


def write_cards(cards: Cards, kind: str) -> bytes:
    """A "csv" or "toml" file that reads back as the same set."""
    if fields.choice(kind, "kind of file", "The export", KINDS) == "toml":
        return write_toml(cards.to_data()).encode()
    formats = formats_of(cards.game)
    rows = formats.to_rows(cards.to_data())
    # Without the byte-order mark, Excel would garble accents.
    return sheets.write_csv(cards.name, formats.tables, rows).encode("utf-8-sig")


def save_cards(cards: Cards, path: FilePath) -> None:
    """Write a set as CSV or TOML, as the file's name ends."""
    write(path, write_cards(cards, Path(path).suffix.lstrip(".")))


def write_design(cards: Cards, /, **rules: object) -> bytes:
    """A TOML file of cards, and of the options of `new_game` that aren't the defaults."""
    checked = read_rules(games.get(cards.game), rules)
    return write_toml(with_rules(cards.to_data(), checked)).encode()


def save_design(design: Keywords, path: FilePath) -> None:
    """Write `{"cards": cards, **options}` as one .toml file, for `load_design` or any page."""
    rules = dict(fields.mapping(design, "A design"))
    if not hasattr(cards := rules.pop("cards", None), "to_data"):
        raise CardError("A design needs its cards, even the house's: dict(cards=x, hand_size=4).")
    if Path(path).suffix.lower() != ".toml":
        raise CardError(f"A design's name must end in .toml, not {quoted(Path(path).name)}.")
    write(path, write_design(cast(Cards, cards), **rules))


def template(game: str, kind: str) -> bytes:
    """The house cards as a file to start from, under a name for the user's own set."""
    spec = games.get(game)
    own = spec.cards_from_data({**spec.house_cards().to_data(), "name": fields.UNNAMED})
    return write_cards(own, kind)
