"""Action cards, combos, extensions and desires."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product
from typing import NamedTuple, TypeVar

from tentacles_nb.core import fields
from tentacles_nb.core.checks import sequence
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.fields import Entry
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.words import counted, quoted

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

T = TypeVar("T")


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

    def changed(self, name: str, /, **changes: object) -> "Cards":
        """This set with other fields, named as in a card file, for one card, combo, extension or
        desire. None takes a field away."""
        data = self.to_data()
        for part in (data[key] for key in ("cards", "extensions", "desires", "combos")):
            assert isinstance(part, dict | list)
            rows = part.items() if isinstance(part, dict) else [(row["name"], row) for row in part]
            if found := [row for known, row in rows if fields.fold(known) == fields.fold(name)]:
                for row, (field, value) in product(found, changes.items()):
                    row[field] = value
                    if value is None:
                        del row[field]
                return from_data(data)
        raise CardError(f"The set has no card, combo, extension or desire called {quoted(name)}.")

    def to_data(self) -> dict[str, object]:
        """The form that `from_data` reads."""
        return {
            "format": fields.CARD_FORMAT,
            "game": self.game,
            "name": self.name,
            "cards": {card.name: _card_data(card) for card in self.actions},
            "combos": [{"name": combo.name} | row_data(combo) for combo in self.combos],
            "extensions": {extension.name: row_data(extension) for extension in self.extensions},
            "desires": {desire.name: row_data(desire) for desire in self.desires},
        }


def _card_data(card: Card) -> dict[str, object]:
    same = card.counts[0] == card.counts[1]
    count = card.counts[0] if same else dict(zip(ROLES, card.counts, strict=True))
    return {"count": count, **({"icon": card.icon} if card.icon else {}), **card.effect.steps()}


def row_data(row: Combo | Extension | Desire) -> dict[str, object]:
    def value(item: object) -> object:
        if isinstance(item, Effect):
            return item.steps()
        return [value(part) for part in item] if isinstance(item, tuple) else item

    defaults = {"name": row.name, "oops": False, **row._field_defaults}
    return {k: value(v) for k, v in row._asdict().items() if k not in defaults or v != defaults[k]}


def from_data(data: object) -> Cards:
    top, name = fields.header(data, "consentacle", ["cards", "combos", "extensions", "desires"])
    return from_entries(
        name,
        fields.entries(top, "cards", "Card", named=True),
        fields.entries(top, "combos", "Combo"),
        fields.entries(top, "extensions", "Extension", named=True),
        fields.entries(top, "desires", "Desire", named=True),
    )


def from_entries(
    name: str,
    cards: Sequence[Entry],
    combos: Sequence[Entry],
    extensions: Sequence[Entry],
    desires: Sequence[Entry],
) -> Cards:
    parts = {"cards": cards, "combos": combos, "extensions": extensions, "desires": desires}
    for things, part in parts.items():
        for count, entry in enumerate(part, 1):
            fields.within_limit(count, entry.where, things=things)
    actions = _by_name(cards, _card)
    size = 0
    for entry, card in zip(cards, actions.values(), strict=True):
        size += sum(card.counts)
        fields.within_limit(size, entry.where)
    pairs: dict[frozenset[str], Combo] = {}
    for entry in combos:
        combo = _combo(entry, actions)
        if other := pairs.get(frozenset(combo.pair)):
            raise CardError(f"{entry.where} has the same two cards as {other.name!r}.")
        pairs[frozenset(combo.pair)] = combo
    # Combos may share a name, and then a desire for it counts them all.
    titles = {fields.fold(combo.name): combo.name for combo in pairs.values()}
    titles |= {combo.name: combo.name for combo in pairs.values()}
    card_set = Cards(
        name,
        tuple(actions.values()),
        tuple(pairs.values()),
        tuple(_by_name(extensions, _extension).values()),
        tuple(_by_name(desires, partial(_desire, titles=titles)).values()),
    )
    for player, role in enumerate(ROLES):
        if (held := len(card_set.deck(player))) < HAND:
            raise CardError(
                f"The {role}'s deck has {counted(held, 'card')}, and a hand needs {HAND}."
            )
    return card_set


def _by_name(entries: Sequence[Entry], read: Callable[..., T]) -> dict[str, T]:
    found: dict[str, T] = {}
    for where, data, typed in entries:
        name = _word(typed, where)
        if name in found:
            raise CardError(f"{where} uses the name {name!r} a second time.", "name")
        found[name] = read(name, data, where)
    return found


def _card(name: str, data: object, where: str) -> Card:
    row = fields.mapping(data, where, ["count", "icon", *STEPS])
    if isinstance(row.get("count"), Mapping):
        by_role = fields.mapping(row["count"], f"{where}: count", ROLES)
        human, alien = (_count(role, by_role.get(role, 0), where) for role in ROLES)
    else:
        human = alien = fields.number(row, "count", where, 1, high=fields.MOST_CARDS)
    return Card(name, (human, alien), _icon(row, "icon", where), _amounts(row, where))


def _count(role: str, count: object, where: str) -> int:
    key = f"the {role}'s count"
    with fields.blaming(role):
        return fields.number({key: count}, key, where, high=fields.MOST_CARDS)


def _combo(entry: Entry, cards: Collection[str]) -> Combo:
    where = entry.where
    row = fields.mapping(entry.data, where, ["name", "pair", "effects", "oops"])
    pair = sequence(row.get("pair", ()), f"{where}: pair", CardError)
    effects = sequence(row.get("effects", ()), f"{where}: effects", CardError)
    if len(pair) != 2 or len(effects) != 2:
        raise CardError(f"{where} needs a pair of two cards, and effects for each of the two.")
    for side, card in zip(("first", "second"), pair, strict=True):
        if not isinstance(card, str) or word(card) not in cards:
            raise CardError(f"{where} names the card {quoted(card)}, which isn't in the set.", side)
    return Combo(
        fields.label(row.get("name"), where),
        (word(str(pair[0])), word(str(pair[1]))),
        (_effect(effects[0], where), _effect(effects[1], where)),
        fields.flag(row, "oops", where),
    )


def _extension(name: str, data: object, where: str) -> Extension:
    row = fields.mapping(data, where, Extension._fields[1:])
    typed = row.get("roles", ROLES)
    typed = ROLES if fields.fold(typed) == "both" else fields.several(typed, f"{where}: roles")
    roles = [fields.choice(role, "role", where, ROLES) for role in typed]
    if not roles:
        raise CardError(f"{where} is for neither role.", "roles")
    if ("ability" in row) == ("on_icon" in row):
        raise CardError(f"{where} needs either an ability or an on_icon, and not both.", "ability")
    ability = (
        fields.choice(row["ability"], "ability", where, ABILITIES) if "ability" in row else None
    )
    extension = Extension(
        name,
        tuple(role for role in ROLES if role in roles),
        fields.number(row, "cost", where),
        _icon(row, "on_icon", where),
        _effect(row.get("you", {}), where),
        _effect(row.get("partner", {}), where),
        ability,
        fields.number(row, "cards", where, 1, low=1, high=HAND if ability == "show" else 1),
        fields.number(row, "price", where, 0),
        fields.number(row, "per_turn", where, 0),
    )
    if ability and any(extension.you + extension.partner):
        raise CardError(f"{where} is an ability, and only a trigger adds instructions.")
    if not ability and (extension.price or extension.per_turn):
        raise CardError(f"{where} is a trigger, and only an ability has a price or a per_turn.")
    return extension


def _desire(name: str, data: object, where: str, titles: Mapping[str | None, str]) -> Desire:
    row = fields.mapping(data, where, Desire._fields[1:])
    with fields.blaming("when"):
        when = fields.choice(row.get("when"), "kind of desire", where, DESIRE_KINDS)
    combo = None
    if "combo" in row:
        with fields.blaming("combo"):
            typed = fields.label(row["combo"], f"{where}: combo")
        combo = titles.get(typed) or titles.get(fields.fold(typed))
        if combo is None:
            raise CardError(f"{where} names the combo {typed!r}, which isn't in the set.", "combo")
    if when == "partner-icon" and "icon" not in row:
        raise CardError(f"{where} has no icon.", "icon")
    return Desire(
        name,
        fields.choice(row.get("role"), "role", where, ROLES),
        fields.number(row, "reward", where),
        when,
        fields.number(row, "at_least", where),
        combo,
        _icon(row, "icon", where),
    )


def word(name: str) -> str:
    """A name as moves hold it: "Like That Again" is like-that-again."""
    return fields.tidy(name.lower()).replace(" ", "-")


def _word(name: object, where: str) -> str:
    return fields.label(word(name) if isinstance(name, str) else name, where)


def _icon(row: Mapping[str, object], key: str, where: str) -> str | None:
    with fields.blaming(key):
        return fields.choice(row[key], "icon", where, ICONS) if key in row else None


def _amounts(row: Mapping[str, object], where: str) -> Effect:
    return Effect(*[fields.number(row, step, where, 0) for step in STEPS])


def _effect(data: object, where: str) -> Effect:
    return _amounts(fields.mapping(data, where, STEPS), where)


def title(name: str) -> str:
    """A card's name as its face shows it."""
    return " ".join(word[:1].upper() + word[1:] for word in name.split("-"))


@cache
def house_cards() -> Cards:
    return from_data(package_data("tentacles_nb.consentacle", "house.toml"))


@cache
def tuned_cards() -> Cards:
    """The house cards, with extensions that are more often worth their cost."""
    changes = package_data("tentacles_nb.consentacle", "tuned.toml")
    return from_data({**house_cards().to_data(), **changes})
