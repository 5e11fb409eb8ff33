"""What each game's `formats` module gives to records, card files and the workshop."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from tentacles_nb.core.protocol import Cards, Game, Setup
from tentacles_nb.files.sheets import CardTable, Cells, Sheet

S = TypeVar("S", bound=Setup, contravariant=True)
C = TypeVar("C", bound=Cards)


class Formats(Protocol[S, C]):
    KEYS: tuple[str, ...]  # Of the parts of a record that come before its moves.
    TABLES: tuple[CardTable, ...]  # The first one marks a file as this game's.

    def to_data(self, setup: S) -> Mapping[str, object]:
        """Those parts, in JSON's types."""

    def start(self, parts: Mapping[str, object]) -> Game:
        """The game that starts from those parts, as a user may have edited them."""

    def to_rows(self, cards: C) -> dict[str, list[Cells]]:
        """The rows of each table, by its key."""

    def from_sheet(self, sheet: Sheet) -> C: ...
