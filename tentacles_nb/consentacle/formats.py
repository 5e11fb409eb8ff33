"""Consentacle in files: what a record holds before its moves, and the cards as tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from tentacles_nb.consentacle import cards as card_data
from tentacles_nb.consentacle.cards import (
    ABILITIES,
    DESIRE_KINDS,
    HAND,
    ICONS,
    ROLES,
    STEPS,
    Cards,
    Desire,
    Extension,
    from_entries,
    house_cards,
    title,
    word,
)
from tentacles_nb.consentacle.game import Game, Setup, new_game
from tentacles_nb.consentacle.options import OPTIONS
from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError, RecordError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.options import recorded
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files.formats import Formats
from tentacles_nb.files.sheets import CardTable, Cells, Column, Row, Sheet, as_cell

_PARTS = ("deck", "redraw", "extensions", "desire")


def to_data(setup: Setup) -> dict[str, object]:
    fields.within_limit(sum(map(len, setup.decks)), "The deal", RecordError)
    deal = {
        role: {
            "deck": list(setup.decks[player]),
            "redraw": list(setup.redraws[player]),
            "extensions": list(setup.extensions[player]),
            "desire": setup.desires[player],
        }
        for player, role in enumerate(ROLES)
    }
    # As lists, because a tool may reorder the keys of a JSON object.
    cards = {
        key: [{"name": name, **row} for name, row in v.items()] if isinstance(v, dict) else v
        for key, v in setup.cards.to_data().items()
    }
    return {"options": recorded(setup.options, ["mode"]), "cards": cards, "deal": deal}


def start(parts: Mapping[str, object]) -> Game:
    by_role = fields.mapping(parts["deal"], "The deal", ROLES)
    sides = [fields.mapping(by_role.get(role), f"The {role}'s deal", _PARTS) for role in ROLES]

    def lists(part: str, default: object = None) -> list[tuple[str, ...]]:
        return [
            tuple(map(_name, sequence(side.get(part, default), f"The {role}'s {part}")))
            for role, side in zip(ROLES, sides, strict=True)
        ]

    decks, redraws = lists("deck"), lists("redraw")
    fields.within_limit(sum(map(len, decks)), "The deal")
    desires = [side.get("desire") for side in sides]
    options: Keywords = fields.mapping(parts["options"], "'options'", OPTIONS)
    setup = new_game(
        **{"mode": "", **options},
        cards=card_data.from_data(parts["cards"]),
        deal=decks,
        extensions=lists("extensions", ()),
        desires=[None if desire is None else _name(desire) for desire in desires],
    ).setup
    for role, deck, redraw in zip(ROLES, setup.decks, redraws, strict=True):
        if sorted(redraw) != sorted(deck[:HAND] + deck[2 * HAND :]):
            raise RecordError(
                f"The {role}'s redraw is not a shuffle of their deck: it must hold every card "
                "but the five that a redraw takes (C4)."
            )
    return setup._replace(redraws=tuple(redraws)).start()


def _name(value: object) -> str:
    return card_data.word(fields.label(value, "Each card in the deal"))


TABLES: tuple[CardTable, ...] = (
    CardTable(
        "cards",
        "Action cards",
        "Human and alien are the copies in each deck. The last five columns are the steps.",
        (
            Column("card", "name", aliases=("name", "card name", "action", "action card")),
            *[Column(role, aliases=(f"{role} count", f"{role} copies")) for role in ROLES],
            Column("count", aliases=("copies", "quantity", "qty"), replaces=ROLES),
            Column("icon", "choice", ICONS),
            *[Column(step) for step in STEPS],
        ),
    ),
    CardTable(
        "combos",
        "Combos",
        "Say what the player of each card does in place of it, such as: build 3 share 2.",
        (
            Column("combo", "name", aliases=("name", "combo name")),
            Column("first card", "name", aliases=("first", "card 1"), refers="cards"),
            Column("second card", "name", aliases=("second", "card 2"), refers="cards"),
            Column("first does", "text", aliases=("first effect", "effect 1")),
            Column("second does", "text", aliases=("second effect", "effect 2")),
            Column("oops", "choice", ("yes",)),
        ),
    ),
    CardTable(
        "extensions",
        "Extensions",
        "A trigger has an icon, and adds steps for you or your partner. An ability has a price.",
        (
            Column("extension", "name"),
            Column("roles", "choice", (*ROLES, "both"), aliases=("role",)),
            Column("cost"),
            Column("on icon", "choice", ICONS),
            Column("you", "text"),
            Column("partner", "text"),
            Column("ability", "choice", ABILITIES),
            Column("cards"),
            Column("price"),
            Column("per turn"),
        ),
    ),
    CardTable(
        "desires",
        "Desires",
        "A desire pays its reward once its kind of thing has come to at least that number.",
        (
            Column("desire", "name"),
            Column("role", "choice", ROLES),
            Column("reward"),
            Column("when", "choice", DESIRE_KINDS),
            Column("at least"),
            Column("combo", "name", refers="combos"),
            Column("icon", "choice", ICONS),
        ),
    ),
)
_SIDES = ("first", "second")
_TERM = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|[^\W\d]+|[^\s,;:=+&]")


def to_rows(data: Mapping[str, object]) -> dict[str, list[Cells]]:
    def rows(key: str, noun: str, keys: Sequence[str]) -> Iterator[dict[str, object]]:
        for where, row, name in fields.entries(data, key, noun, named=key != "combos"):
            yield {noun.lower(): _shown(name), **fields.mapping(row, where, keys)}

    tables = {
        "cards": map(_card_cells, rows("cards", "Card", ["count", "icon", *STEPS])),
        "combos": map(_combo_cells, rows("combos", "Combo", ["name", "pair", "effects", "oops"])),
        "extensions": map(_extension_cells, rows("extensions", "Extension", Extension._fields[1:])),
        "desires": rows("desires", "Desire", Desire._fields[1:]),
    }
    return {
        key: [{name.replace("_", " "): as_cell(v) for name, v in row.items()} for row in found]
        for key, found in tables.items()
    }


def _shown(name: object) -> object:
    return title(name) if isinstance(name, str) and word(title(name)) == name else name


def _card_cells(row: dict[str, object]) -> dict[str, object]:
    count = row.pop("count", 1)
    by_role = count if isinstance(count, Mapping) else dict.fromkeys(ROLES, count)
    return row | dict(fields.mapping(by_role, "A card's count", ROLES))


def _combo_cells(row: dict[str, object]) -> dict[str, object]:
    pair, effects = (sequence(row.get(key), key, CardError) for key in ("pair", "effects"))
    if not len(pair) == len(effects) == 2:
        raise CardError("A combo needs a pair of two cards, and effects for each of the two.")
    cells = {"combo": row.get("name"), "oops": row.get("oops") or None}
    for side, card, effect in zip(_SIDES, pair, effects, strict=True):
        cells |= {f"{side} card": _shown(card), f"{side} does": effect}
    return cells


def _extension_cells(row: dict[str, object]) -> dict[str, object]:
    return row | {"roles": "both"} if row.get("roles", list(ROLES)) == list(ROLES) else row


def completed(sheet: Sheet) -> dict[str, list[Row]]:
    if "cards" not in sheet.tables:
        wanted = listed(column.name for column in TABLES[0].written)
        raise CardError(f"The file has no table of action cards, with the columns {wanted}.")
    combos = sheet.tables.get("combos", [])
    for row, side in product(combos, _SIDES):
        if f"{side} does" not in row.columns:
            raise CardError(f"{row.where} is a combo, and its table has no column '{side} does'.")
    titles = {None, *(fields.fold(row.cells.get("combo")) for row in combos)}
    house = to_rows(house_cards().to_data())
    tables = {
        key: [
            Row(f"The house {noun} {cells[noun]!r}", cells)
            for cells in house[key]
            if fields.fold(cells.get("combo")) in titles
        ]
        for key, noun in (("extensions", "extension"), ("desires", "desire"))
    }
    cards = [_counted(row) for row in sheet.tables["cards"]]
    return tables | sheet.tables | {"cards": cards, "combos": combos}


def _counted(row: Row) -> Row:
    if set(ROLES) & set(row.columns):
        return row
    cells = dict(row.cells)
    count = cells.pop("count", "" if "count" in row.columns else "1")
    return row._replace(cells=cells | dict.fromkeys(ROLES if count else (), count))


def from_sheet(sheet: Sheet) -> Cards:
    tables = completed(sheet)
    return from_entries(
        sheet.name,
        [_card(row) for row in tables["cards"]],
        [_combo(row) for row in tables["combos"]],
        [_named(row, "extension") for row in tables["extensions"]],
        [_named(row, "desire") for row in tables["desires"]],
    )


def _named(row: Row, key: str) -> Entry:
    data = {
        column: _steps(row, column) if column in ("you", "partner") else cell
        for column, cell in row.cells.items()
        if column != key
    }
    return Entry(row.where, data, row.cells.get(key))


def _card(row: Row) -> Entry:
    data: dict[str, object] = dict(row.cells)
    name = data.pop("card", None)
    by_role = {role: data.pop(role) for role in ROLES if role in data}
    if not by_role:
        raise CardError(f"{row.where} has no count.", ROLES[0])
    return Entry(row.where, data | {"count": by_role}, name)


def _combo(row: Row) -> Entry:
    for side in _SIDES:
        if f"{side} card" not in row.cells:
            raise CardError(f"{row.where} has no {side} card.", side)
    data = {
        "name": row.cells.get("combo"),
        "pair": [row.cells[f"{side} card"] for side in _SIDES],
        "effects": [_steps(row, f"{side} does") for side in _SIDES],
        "oops": row.cells.get("oops", False),
    }
    return Entry(row.where, data)


def _steps(row: Row, column: str) -> dict[str, int]:
    """Instructions from words such as "build 3, share 2" or "3 Build + 2 Share"."""
    cell = row.cells.get(column, "")
    terms = [term for term in _TERM.findall(cell.lower()) if term != "and"]
    steps, amounts = terms[::2], terms[1::2]
    if terms and terms[0][-1].isdigit():
        steps, amounts = amounts, steps
    if len(steps) != len(amounts) or len(set(steps)) < len(steps) or not set(steps) <= set(STEPS):
        raise CardError(
            f"{row.where}: can't read {quoted(cell)}. Give each step ({listed(STEPS, 'or')}) once, "
            "with its number, like 'build 3 share 2'.",
            column,
        )
    typed = dict(zip(steps, amounts, strict=True))
    with fields.blaming(column):
        return {step: fields.number(typed, step, row.where) for step in steps}


FORMATS = Formats[Setup](
    keys=("options", "cards", "deal"),
    to_data=to_data,
    start=start,
    tables=TABLES,
    to_rows=to_rows,
    completed=completed,
    from_sheet=from_sheet,
)
