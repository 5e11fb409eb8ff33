"""What each game's `formats` module gives to records, card files and the workshop."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar, cast

from tentacles_nb import games
from tentacles_nb.core.protocol import Cards, Game, Setup
from tentacles_nb.files.sheets import CardTable, Cells, Row, Sheet

S = TypeVar("S", bound=Setup, contravariant=True)
C = TypeVar("C", bound=Cards, covariant=True)


class Formats(Protocol[S, C]):
    KEYS: tuple[str, ...]  # Of the parts of a record that come before its moves.
    TABLES: tuple[CardTable, ...]  # The first one marks a file as this game's.

    def to_data(self, setup: S) -> Mapping[str, object]:
        """Those parts, in JSON's types."""

    def start(self, parts: Mapping[str, object]) -> Game:
        """The game that starts from those parts, as a user may have edited them."""

    def to_rows(self, data: Mapping[str, object]) -> dict[str, list[Cells]]:
        """The rows of each table, by its key, from a set's data. The values may be wrong."""

    def completed(self, sheet: Sheet) -> dict[str, list[Row]]:
        """Every table, in its written columns, with what a file may leave unsaid filled in."""

    def from_sheet(self, sheet: Sheet) -> C: ...


def formats_of(game: str) -> Formats[Any, Any]:
    return cast(Formats[Any, Any], games.load(game, "formats:FORMATS", "records or card files"))
