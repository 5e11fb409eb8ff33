"""Reef Friends in files: what a record holds before its moves, and the cards as tables."""

from collections.abc import Mapping

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError, RecordError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.options import recorded
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.files.formats import Formats
from tentacles_nb.files.sheets import CardTable, Cells, Column, Row, Sheet, as_cell
from tentacles_nb.reef.cards import Cards, Critter, from_entries, read_critter
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.options import OPTIONS
from tentacles_nb.reef.positions import position, spelt_out

_ALWAYS = ("players", "cols", "rows", "trade_face_up", "wild_from_hand", "finale", "patience")
_POSITION = (
    "reef",
    "hand",
    "face_up",
    "tentacles",
    "used",
    "scores",
    "rival_hands",
    "gone",
    "drifters",
)


def to_data(setup: Setup) -> dict[str, object]:
    fields.within_limit(len(setup.deal), "The deal", RecordError)
    options, deal, opening = setup
    # Among the options, where a version that knows no positions refuses it.
    given = {"position": spelt_out(options, deal, opening)} if opening else {}
    return {
        "options": recorded(options, _ALWAYS) | given,
        "deal": [str(critter) for critter in deal],
    }


def start(parts: Mapping[str, object]) -> Game:
    stated = fields.mapping(parts["options"], "'options'", [*OPTIONS, "position"])
    deck = sequence(parts["deal"], "The deal")
    fields.within_limit(len(deck), "The deal")
    for key in _ALWAYS:
        if key not in stated and key != "patience":
            raise RecordError(f"The record's options have no {key!r}.")
    typed = {
        key: fields.as_number(stated.get(key)) for key in OPTIONS if key in (*_ALWAYS, *stated)
    }
    if "position" in stated:
        return _from_position(stated["position"], typed, tuple(map(read_critter, deck)))
    keywords: Keywords = {**typed, "deal": deck}
    return new_game(**keywords)


def _from_position(data: object, options: Keywords, deal: tuple[Critter, ...]) -> Game:
    size = options["cols"], options["rows"]
    switches = {key: value for key, value in options.items() if key not in ("cols", "rows")}
    keywords: Keywords = {"reef": (), **fields.mapping(data, "'position'", _POSITION), **switches}
    found, dealt, opening = position(**keywords, cards=Cards("", deal)).setup
    assert opening
    if size != (found.cols, found.rows) or spelt_out(found, dealt, opening) != spelt_out(
        found, deal, opening
    ):
        raise RecordError("The record's position doesn't agree with its size or its deal.")
    return Setup(found, deal, opening).start()


TABLES: tuple[CardTable, ...] = (
    CardTable(
        "critters",
        "Critters",
        "Each row is one kind of critter. It likes any of red, green, blue and yellow, or is wild.",
        (
            Column(
                "likes",
                "text",
                aliases=("like", "colour", "colours", "color", "colors"),
                spreads=True,
            ),
            Column("pearls", aliases=("pearl", "points", "value")),
            Column("count", aliases=("copies", "quantity", "qty", "number")),
        ),
    ),
)


def to_rows(data: Mapping[str, object]) -> dict[str, list[Cells]]:
    names = [column.name for column in TABLES[0].columns]
    rows = [
        fields.mapping(e.data, e.where, names) for e in fields.entries(data, "critters", "Critter")
    ]
    return {"critters": [{"count": "1"} | {k: as_cell(v) for k, v in row.items()} for row in rows]}


def completed(sheet: Sheet) -> dict[str, list[Row]]:
    rows = [
        row if "count" in row.columns else row._replace(cells=row.cells | {"count": "1"})
        for row in sheet.tables["critters"]
    ]
    return {"critters": rows}


def from_sheet(sheet: Sheet) -> Cards:
    rows = completed(sheet)["critters"]
    for row in rows:
        if "count" not in row.cells:
            raise CardError(f"{row.where} has no count.", "count")
    return from_entries(sheet.name, [Entry(row.where, row.cells) for row in rows])


FORMATS = Formats[Setup](
    keys=("options", "deal"),
    to_data=to_data,
    start=start,
    tables=TABLES,
    to_rows=to_rows,
    completed=completed,
    from_sheet=from_sheet,
)
