"""Consentacle in files: what a record holds before its moves, and the cards as tables."""

import re
from collections.abc import Mapping

from tentacles_nb.consentacle import cards as card_data
from tentacles_nb.consentacle.cards import (
    ABILITIES,
    DESIRE_KINDS,
    HAND,
    ICONS,
    ROLES,
    STEPS,
    Cards,
    Effect,
    from_entries,
    house_cards,
    row_data,
    title,
    word,
)
from tentacles_nb.consentacle.game import Game, Setup, new_game
from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError, RecordError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.files.sheets import CardTable, Cells, Column, Row, Sheet

KEYS: tuple[str, ...] = ("options", "cards", "deal")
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
    return {"options": {"mode": setup.mode}, "cards": cards, "deal": deal}


def start(parts: Mapping[str, object]) -> Game:
    by_role = fields.table(parts["deal"], "The deal", ROLES)
    sides = [fields.table(by_role.get(role), f"The {role}'s deal", _PARTS) for role in ROLES]

    def lists(part: str, default: object = None) -> list[tuple[str, ...]]:
        return [
            tuple(map(_name, sequence(side.get(part, default), f"The {role}'s {part}")))
            for role, side in zip(ROLES, sides, strict=True)
        ]

    decks, redraws = lists("deck"), lists("redraw")
    fields.within_limit(sum(map(len, decks)), "The deal")
    desires = [side.get("desire") for side in sides]
    options: Keywords = fields.table(parts["options"], "'options'", ["mode"])
    setup = new_game(
        options.get("mode", ""),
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
            Column("first card", "name", aliases=("first", "card 1")),
            Column("second card", "name", aliases=("second", "card 2")),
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
            Column("combo", "name"),
            Column("icon", "choice", ICONS),
        ),
    ),
)
_TERM = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|[^\W\d]+|[^\s,;:=+&]")


def to_rows(cards: Cards) -> dict[str, list[Cells]]:
    return {
        "cards": [
            _cells(
                {"card": _shown(card.name), "icon": card.icon},
                dict(zip(ROLES, card.counts, strict=True)),
                card.effect.steps(),
            )
            for card in cards.actions
        ],
        "combos": [
            _cells(
                {"combo": combo.name, "oops": "yes" if combo.oops else None},
                {"first card": _shown(combo.pair[0]), "first does": combo.effects[0]},
                {"second card": _shown(combo.pair[1]), "second does": combo.effects[1]},
            )
            for combo in cards.combos
        ],
        "extensions": [
            _cells(
                row_data(extension),
                {"extension": _shown(extension.name)},
                {"you": extension.you, "partner": extension.partner},
                {"roles": "both" if extension.roles == ROLES else extension.roles[0]},
            )
            for extension in cards.extensions
        ],
        "desires": [_cells({"desire": _shown(d.name)}, row_data(d)) for d in cards.desires],
    }


def _shown(name: str) -> str:
    return title(name) if word(title(name)) == name else name


def _cells(*parts: Mapping[str, object]) -> Cells:
    def cell(value: object) -> str:
        if isinstance(value, Effect):
            return " ".join(f"{step} {amount}" for step, amount in value.steps().items())
        return "" if value is None else str(value)

    return {key.replace("_", " "): cell(value) for part in parts for key, value in part.items()}


def from_sheet(sheet: Sheet) -> Cards:
    tables = sheet.tables
    if "cards" not in tables:
        wanted = listed(column.name for column in TABLES[0].written)
        raise CardError(f"The file has no table of action cards, with the columns {wanted}.")
    combos = tables.get("combos", [])
    titles = {fields.fold(row.cells.get("combo")) for row in combos}
    extensions = [
        Entry(f"Extension {e.name!r}", row_data(e), e.name) for e in house_cards().extensions
    ]
    desires = [
        Entry(f"The house desire {desire.name!r}", row_data(desire), desire.name)
        for desire in house_cards().desires
        if not desire.combo or fields.fold(desire.combo) in titles
    ]
    if "extensions" in tables:
        extensions = [_named(row, "extension") for row in tables["extensions"]]
    if "desires" in tables:
        desires = [_named(row, "desire") for row in tables["desires"]]
    actions = [_card(row) for row in tables["cards"]]
    return from_entries(sheet.name, actions, [_combo(row) for row in combos], extensions, desires)


def _named(row: Row, key: str) -> Entry:
    data = {
        column: _steps(cell, row.where) if column in ("you", "partner") else cell
        for column, cell in row.cells.items()
        if column != key
    }
    return Entry(row.where, data, row.cells.get(key))


def _card(row: Row) -> Entry:
    data: dict[str, object] = dict(row.cells)
    name = data.pop("card", None)
    if by_role := {role: data.pop(role) for role in ROLES if role in data}:
        data["count"] = by_role
    if "count" not in data and {"count", *ROLES} & set(row.columns):
        raise CardError(f"{row.where} has no count.")
    return Entry(row.where, data, name)


def _combo(row: Row) -> Entry:
    sides = ("first", "second")
    for side in sides:
        if f"{side} card" not in row.cells:
            raise CardError(f"{row.where} has no {side} card.")
        if f"{side} does" not in row.columns:
            raise CardError(f"{row.where} is a combo, and its table has no column '{side} does'.")
    data = {
        "name": row.cells.get("combo"),
        "pair": [row.cells[f"{side} card"] for side in sides],
        "effects": [_steps(row.cells.get(f"{side} does", ""), row.where) for side in sides],
        "oops": row.cells.get("oops", False),
    }
    return Entry(row.where, data)


def _steps(cell: str, where: str) -> dict[str, str]:
    """Instructions from words such as "build 3, share 2" or "3 Build + 2 Share"."""
    terms = [term for term in _TERM.findall(cell.lower()) if term != "and"]
    steps, amounts = terms[::2], terms[1::2]
    if terms and terms[0][-1].isdigit():
        steps, amounts = amounts, steps
    if len(steps) != len(amounts) or len(set(steps)) < len(steps) or not set(steps) <= set(STEPS):
        raise CardError(
            f"{where}: can't read {quoted(cell)}. Give each step ({listed(STEPS, 'or')}) once, "
            "with its number, like 'build 3 share 2'."
        )
    return dict(zip(steps, amounts, strict=True))
