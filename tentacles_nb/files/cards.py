"""Card sets from TOML and CSV files, and to them."""

import re
from contextlib import suppress
from pathlib import Path, PurePath

import tomli_w

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.protocol import Cards
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files import sheets, text
from tentacles_nb.files.toml import read_toml

LARGEST_SET = text.MEGABYTE
KINDS = ("csv", "toml")
_WANTED = "Cards are read from TOML and CSV: in a spreadsheet, choose Save As and then CSV."
_TOML_LINE = re.compile(r"^[ \t]*+(?:(?:format|game)[ \t]*+=|\[++\w++\]++[ \t]*+$)", re.I | re.M)


def load_cards(path: text.FilePath) -> Cards:
    """The card set in a TOML or CSV file, to give to `new_game` or `simulate` as `cards=`.

    Raises CardError, which names the row and the cause, or OSError.
    """
    return read_cards(text.read_bytes(path, LARGEST_SET), Path(path).name)


def read_cards(data: bytes | str, filename: str = "", game: str | None = None) -> Cards:
    """`load_cards` for an upload. With `game`, cards for another game are refused."""
    wanted = games.get(game) if game else None
    written = text.decode(data, LARGEST_SET, CardError, _WANTED)
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json" or re.match(r'\s*\{\s*"', written):
        raise CardError(f"This is JSON, as a game's record is. {_WANTED}")
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML_LINE.search(written)):
        return _from_toml(read_toml(written), wanted)
    return _from_csv(written, wanted)


def _from_toml(data: dict[str, object], wanted: GameSpec | None) -> Cards:
    stated = next((key for key in data if fields.fold(key) == "game"), None)
    for spec in games.ALL:
        if stated:
            found = fields.find(data[stated], [spec.name, spec.title])
        else:
            found = fields.find(spec.formats.TABLES[0].key, data)
        if found:
            _check_game(spec, wanted)
            return spec.cards_from_data(data | {stated or "game": spec.name})
    lines = [f'game = "{spec.name}"' for spec in games.ALL if wanted in (None, spec)]
    fault = f"is for an unknown game, {quoted(data[stated])}" if stated else "names no game"
    raise CardError(f"The file {fault}. Begin it with {listed(lines, 'or')}.")


def _from_csv(written: str, wanted: GameSpec | None) -> Cards:
    specs: list[GameSpec] = sorted(games.ALL, key=lambda spec: spec is not wanted)
    for spec in specs:
        with suppress(sheets.NoHeader):
            sheet = sheets.read_csv(written, spec.formats.TABLES)
            _check_game(spec, wanted)
            cards: Cards = spec.formats.from_sheet(sheet)
            return cards
    headers = [
        f"{listed(column.name for column in spec.formats.TABLES[0].written)} for {spec.title}"
        for spec in ([wanted] if wanted else specs)
    ]
    raise CardError(f"The file has no header. One row must name the columns: {'; '.join(headers)}.")


def _check_game(spec: GameSpec, wanted: GameSpec | None) -> None:
    if wanted and spec is not wanted:
        raise CardError(f"These cards are for another game, not for {wanted.title}.")


def write_cards(cards: Cards, kind: str) -> bytes:
    """A "csv" or "toml" file that reads back as the same set."""
    if fields.choice(kind, "kind of file", "The export", KINDS) == "toml":
        return tomli_w.dumps(cards.to_data()).encode()
    formats = games.get(cards.game).formats
    # Without the byte-order mark, Excel would garble accents.
    return sheets.write_csv(cards.name, formats.TABLES, formats.to_rows(cards)).encode("utf-8-sig")


def save_cards(cards: Cards, path: text.FilePath) -> None:
    """Write a set as CSV or TOML, as the file's name ends."""
    text.write_atomically(path, write_cards(cards, Path(path).suffix.lstrip(".")))


def template(game: str, kind: str) -> bytes:
    """The house cards as a file to start from, under a name for the user's own set."""
    spec = games.get(game)
    own = spec.cards_from_data({**spec.house_cards().to_data(), "name": fields.UNNAMED})
    return write_cards(own, kind)
