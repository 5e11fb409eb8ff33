"""Card sets from TOML and CSV files, and to them."""

import re
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files import sheets, text
from tentacles_nb.files.toml import read_toml, write_toml

LARGEST_SET = text.MEGABYTE
KINDS = ("csv", "toml")
_WANTED = "Cards are read from TOML and CSV: in a spreadsheet, choose Save As and then CSV."
_TOML_LINE = re.compile(r"^[ \t]*+(?:(?:format|game)[ \t]*+=|\[++\w++\]++[ \t]*+$)", re.I | re.M)


def load_cards(path: text.FilePath) -> Any:
    """The card set in a TOML or CSV file, to give to `new_game` or `simulate` as `cards=`.

    Raises CardError, which names the row and the cause, or OSError.
    """
    return read_cards(text.read_bytes(path, LARGEST_SET), Path(path).name)


def read_cards(data: bytes | str, filename: str = "", game: str | None = None) -> Any:
    """`load_cards` for an upload. With `game`, cards for another game are refused."""
    written = text.decode(data, LARGEST_SET, CardError, _WANTED)
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json" or re.match(r'\s*\{\s*"', written):
        raise CardError(f"This is JSON, as a game's record is. {_WANTED}")
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML_LINE.search(written)):
        return _from_toml(read_toml(written), game)
    return _from_csv(written, game)


def _from_toml(data: dict[str, Any], wanted: str | None) -> Any:
    stated = next((key for key in data if fields.fold(key) == "game"), None)
    for name in games.NAMES:
        if stated:
            found = fields.find(data[stated], [name, games.title(name)])
        else:
            found = fields.find(_tables(name)[0].key, data)
        if found:
            _check_game(name, wanted)
            return games.part(name, module="cards").from_data(data | {stated or "game": name})
    choices = listed([f'game = "{name}"' for name in ([wanted] if wanted else games.NAMES)], "or")
    fault = f"is for an unknown game, {quoted(data[stated])}" if stated else "names no game"
    raise CardError(f"The file {fault}. Begin it with {choices}.")


def _from_csv(written: str, wanted: str | None) -> Any:
    for name in sorted(games.NAMES, key=lambda name: name != wanted):
        with suppress(sheets.NoHeader):
            sheet = sheets.read_csv(written, _tables(name))
            _check_game(name, wanted)
            return games.part(name, "files", "sheet").from_sheet(sheet)
    headers = [
        f"{listed(column.name for column in _tables(name)[0].written)} for {games.title(name)}"
        for name in ([wanted] if wanted else games.NAMES)
    ]
    raise CardError(f"The file has no header. One row must name the columns: {'; '.join(headers)}.")


def _check_game(name: str, wanted: str | None) -> None:
    if wanted and name != wanted:
        raise CardError(f"These cards are for another game, not for {games.title(wanted)}.")


def _tables(game: str) -> tuple[sheets.Table, ...]:
    return tuple(games.part(game, "files", "sheet").TABLES)


def write_cards(cards: Any, kind: str) -> bytes:
    """A "csv" or "toml" file that reads back as the same set."""
    if fields.choice(kind, "kind of file", "The export", KINDS) == "toml":
        return write_toml(cards.to_data()).encode()
    rows = games.part(cards.game, "files", "sheet").to_rows(cards)
    # Without the byte-order mark, Excel would garble accents.
    return sheets.write_csv(cards.name, _tables(cards.game), rows).encode("utf-8-sig")


def save_cards(cards: Any, path: text.FilePath) -> None:
    """Write a set as CSV or TOML, as the file's name ends."""
    text.write_atomically(path, write_cards(cards, Path(path).suffix.lstrip(".")))


def template(game: str, kind: str) -> bytes:
    """The house cards as a file to start from, under a name for the user's own set."""
    cards = games.part(game, module="cards")
    own = cards.from_data(cards.house_cards().to_data() | {"name": fields.UNNAMED})
    return write_cards(own, kind)
