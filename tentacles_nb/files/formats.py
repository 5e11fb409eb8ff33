"""What each game's `formats` module gives to records, card files and the workshop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from tentacles_nb import games
from tentacles_nb.core.protocol import Cards, Game, Setup
from tentacles_nb.files.sheets import CardTable, Cells, Row, Sheet

S = TypeVar("S", bound=Setup)


@dataclass(frozen=True)
class Formats(Generic[S]):
    keys: tuple[str, ...]  # Of the parts of a record that come before its moves.
    to_data: Callable[[S], Mapping[str, object]]  # Those parts, in JSON's types.
    start: Callable[[Mapping[str, object]], Game]  # From those parts, which a user may have edited.

    tables: tuple[CardTable, ...]  # The first one marks a file as this game's.
    # The rows of each table, by its key, from a set's data. The values may be wrong.
    to_rows: Callable[[Mapping[str, object]], dict[str, list[Cells]]]
    # Every table, in its written columns, with what a file may leave unsaid filled in.
    completed: Callable[[Sheet], dict[str, list[Row]]]
    from_sheet: Callable[[Sheet], Cards]


def formats_of(game: str) -> Formats[Any]:
    return cast(Formats[Any], games.load(game, "formats:FORMATS", "records or card files"))
