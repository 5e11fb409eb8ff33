"""Action cards, combos, extensions and desires."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence, switch
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.words import quoted

ROLES = ("human", "alien")
STEPS = ("build", "share", "create", "take", "more")
ICONS = ("eye", "hand", "mouth")
ABILITIES = ("show", "play-face-up", "take-back")
DESIRE_KINDS = (
    "combo",
    "partner-icon",
    "end-partner-lead",
    "end-trust",
    "end-level",
    "end-pool-empty",
)
HAND = 5


class Effect(NamedTuple):
    """A player's instructions: an amount for each step."""

    build: int = 0
    share: int = 0
    create: int = 0
    take: int = 0
    more: int = 0

    def plus(self, other: "Effect") -> "Effect":
        return Effect(*[a + b for a, b in zip(self, other, strict=True)])

    def steps(self) -> dict[str, int]:
        """The steps that have an instruction."""
        return {step: amount for step, amount in zip(STEPS, self, strict=True) if amount}


class Card(NamedTuple):
    name: str
    counts: tuple[int, int]  # In the human's deck and the alien's.
    icon: str | None
    effect: Effect


class Combo(NamedTuple):
    name: str
    pair: tuple[str, str]
    effects: tuple[Effect, Effect]  # effects[i] goes to whoever played pair[i].
    oops: bool


class Extension(NamedTuple):
    """A trigger (`on_icon`, `you`, `partner`) or an ability (the rest)."""

    name: str
    roles: tuple[str, ...]
    cost: int
    on_icon: str | None = None
    you: Effect = Effect()
    partner: Effect = Effect()
    ability: str | None = None
    cards: int = 1
    price: int = 0
    per_turn: int = 0  # 0 is no limit.


class Desire(NamedTuple):
    name: str
    role: str
    reward: int
    when: str
    at_least: int
    combo: str | None = None
    icon: str | None = None


@dataclass(frozen=True, repr=False)
class Cards:
    name: str
    actions: tuple[Card, ...]
    combos: tuple[Combo, ...]
    extensions: tuple[Extension, ...]
    desires: tuple[Desire, ...]
    game = "consentacle"

    @cached_property
    def card(self) -> Mapping[str, Card]:
        return {card.name: card for card in self.actions}

    @cached_property
    def extension(self) -> Mapping[str, Extension]:
        return {extension.name: extension for extension in self.extensions}

    @cached_property
    def desire(self) -> Mapping[str, Desire]:
        return {desire.name: desire for desire in self.desires}

    @cached_property
    def _pairs(self) -> Mapping[tuple[str, ...], Combo]:
        return {pair: combo for combo in self.combos for pair in (combo.pair, combo.pair[::-1])}

    def combo(self, human: str, alien: str) -> Combo | None:
        return self._pairs.get((human, alien))

    def deck(self, player: int) -> tuple[str, ...]:
        return tuple(card.name for card in self.actions for _ in range(card.counts[player]))

    def __repr__(self) -> str:
        sizes = f"{len(self.deck(0))} and {len(self.deck(1))}"
        return f"<Consentacle cards {self.name!r}: decks of {sizes}>"

    def to_data(self) -> dict[str, Any]:
        """The form that `from_data` reads."""
        return {
            "format": fields.CARD_FORMAT,
            "game": self.game,
            "name": self.name,
            "cards": {card.name: _card_data(card) for card in self.actions},
            "combos": [_row_data(combo) | {"name": combo.name} for combo in self.combos],
            "extensions": {extension.name: _row_data(extension) for extension in self.extensions},
            "desires": {desire.name: _row_data(desire) for desire in self.desires},
        }


def _card_data(card: Card) -> dict[str, Any]:
    same = card.counts[0] == card.counts[1]
    count = card.counts[0] if same else dict(zip(ROLES, card.counts, strict=True))
    return {"count": count, **({"icon": card.icon} if card.icon else {}), **card.effect.steps()}


def _row_data(row: Combo | Extension | Desire) -> dict[str, Any]:
    def value(item: Any) -> Any:
        if isinstance(item, Effect):
            return item.steps()
        return [value(part) for part in item] if isinstance(item, tuple) else item

    defaults = {"name": row.name, "oops": False, **row._field_defaults}
    return {k: value(v) for k, v in row._asdict().items() if k not in defaults or v != defaults[k]}


def from_data(data: object) -> Cards:
    top, name = fields.header(data, "consentacle", ["cards", "combos", "extensions", "desires"])

    def rows(key: str) -> list[tuple[Any, Any]]:
        return list(fields.table(top.get(key, {}), key).items())

    actions = tuple(card_row(key, row, f"Card {quoted(key)}") for key, row in rows("cards"))
    sizes = [sum(card.counts[player] for card in actions) for player in (0, 1)]
    for role, size in zip(ROLES, sizes, strict=True):
        if size < HAND:
            raise CardError(f"The {role}'s deck has {size} cards, and a hand needs {HAND}.")
    listed_combos = sequence(top.get("combos", ()), "combos", CardError)
    parts = (actions, listed_combos, rows("extensions"), rows("desires"))
    if max(sum(sizes), *map(len, parts)) > fields.MOST_CARDS:
        raise CardError(f"A set holds at most {fields.MOST_CARDS:,} cards.")
    combos: list[Combo] = []
    for index, row in enumerate(listed_combos, 1):
        combos.append(combo_row(row, f"Combo {index}", [card.name for card in actions], combos))
    return Cards(
        name,
        actions,
        tuple(combos),
        tuple(_extension(key, row, f"Extension {quoted(key)}") for key, row in rows("extensions")),
        tuple(_desire(key, row, f"Desire {quoted(key)}", combos) for key, row in rows("desires")),
    )


def card_row(name: object, data: object, where: str) -> Card:
    row = fields.table(data, where, ["count", "icon", *STEPS])
    most = fields.MOST_CARDS
    if isinstance(row.get("count"), Mapping):
        by_role = fields.table(row["count"], f"{where}: count", ROLES)
        human, alien = (fields.number(by_role, role, where, 0, high=most) for role in ROLES)
    else:
        human = alien = fields.number(row, "count", where, 1, high=most)
    return Card(_word(name, where), (human, alien), _icon(row, "icon", where), _amounts(row, where))


def combo_row(data: object, where: str, cards: Collection[str], earlier: list[Combo]) -> Combo:
    row = fields.table(data, where, ["name", "pair", "effects", "oops"])
    pair = sequence(row.get("pair", ()), f"{where}: pair", CardError)
    effects = sequence(row.get("effects", ()), f"{where}: effects", CardError)
    if len(pair) != 2 or len(effects) != 2:
        raise CardError(f"{where} needs a pair of two cards, and effects for each of the two.")
    for card in pair:
        if not isinstance(card, str) or card not in cards:
            raise CardError(f"{where} names the card {quoted(card)}, which isn't in the set.")
    for other in earlier:
        if sorted(other.pair) == sorted(pair):
            raise CardError(f"{where} has the same two cards as {other.name!r}.")
    return Combo(
        fields.label(row.get("name"), where),
        (pair[0], pair[1]),
        (_effect(effects[0], where), _effect(effects[1], where)),
        switch(row.get("oops", False), f"{where}: oops", CardError),
    )


def _extension(name: object, data: object, where: str) -> Extension:
    row = fields.table(data, where, Extension._fields[1:])
    roles = sequence(row.get("roles", ROLES), f"{where}: roles", CardError)
    if ("ability" in row) == ("on_icon" in row):
        raise CardError(f"{where} needs either an ability or an on_icon, and not both.")
    ability = (
        fields.choice(row["ability"], "ability", where, ABILITIES) if "ability" in row else None
    )
    return Extension(
        _word(name, where),
        tuple(fields.choice(role, "role", where, ROLES) for role in roles),
        fields.number(row, "cost", where),
        _icon(row, "on_icon", where),
        _effect(row.get("you", {}), where),
        _effect(row.get("partner", {}), where),
        ability,
        fields.number(row, "cards", where, 1, low=1, high=HAND if ability == "show" else 1),
        fields.number(row, "price", where, 0),
        fields.number(row, "per_turn", where, 0),
    )


def _desire(name: object, data: object, where: str, combos: list[Combo]) -> Desire:
    row = fields.table(data, where, Desire._fields[1:])
    when = fields.choice(row.get("when"), "kind of desire", where, DESIRE_KINDS)
    if "combo" in row and row["combo"] not in [combo.name for combo in combos]:
        raise CardError(f"{where} names the combo {quoted(row['combo'])}, which isn't in the set.")
    if when == "partner-icon" and "icon" not in row:
        raise CardError(f"{where} has no icon.")
    return Desire(
        _word(name, where),
        fields.choice(row.get("role"), "role", where, ROLES),
        fields.number(row, "reward", where),
        when,
        fields.number(row, "at_least", where),
        row.get("combo"),
        _icon(row, "icon", where),
    )


def _word(name: object, where: str) -> str:
    """A name that moves can hold."""
    word = fields.label(name, where)
    if word.lower().split() != [word]:
        raise CardError(f"{where} needs a name in lower case, with hyphens in place of spaces.")
    return word


def _icon(row: Mapping[str, Any], key: str, where: str) -> str | None:
    return fields.choice(row[key], "icon", where, ICONS) if key in row else None


def _amounts(row: Mapping[str, Any], where: str) -> Effect:
    return Effect(*[fields.number(row, step, where, 0) for step in STEPS])


def _effect(data: object, where: str) -> Effect:
    return _amounts(fields.table(data, where, STEPS), where)


def title(name: str) -> str:
    """A card's name as its face shows it."""
    return " ".join(word[:1].upper() + word[1:] for word in name.split("-"))


@cache
def house_cards() -> Cards:
    return from_data(package_data("tentacles_nb.consentacle", "house.toml"))
