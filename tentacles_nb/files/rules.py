"""The `[rules]` table, which makes a card file a design: the options that aren't the defaults."""

from collections.abc import Mapping

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError, GameError
from tentacles_nb.core.options import Limit, Option, Switch
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.tuples import plain

DESIGN_FORMAT = 2  # So that a version which knows no rules refuses the file, and doesn't drop them.
NO_LIMIT = "none"  # TOML has no None.
_WHERE = "The table of rules"


def split(data: Mapping[str, object]) -> tuple[dict[str, object], object]:
    """A file's data, as that of its cards and its rules."""
    cards = dict(data)
    rules = cards.pop(fields.find("rules", cards) or "rules", {})
    key = fields.find("format", cards) or "format"
    if fields.as_number(cards.get(key, fields.CARD_FORMAT)) != fields.CARD_FORMAT:
        fields.check_format(cards[key], DESIGN_FORMAT, "The card set", CardError)
        cards[key] = fields.CARD_FORMAT
    return cards, rules


def read_rules(spec: GameSpec, table: object) -> dict[str, object]:
    """Checked, in their standard forms, and without those that are the defaults."""
    given, rules = fields.mapping(table, _WHERE, spec.options), dict[str, object]()
    for name, option in spec.options.items():  # Any `players` comes first.
        if name in given:
            try:
                players = rules.get("players", 2)
                assert isinstance(players, int)
                rules[name] = option.checked(_typed(option, given[name]), players)
            except GameError as error:
                raise CardError(f"In the rules, {str(error).removeprefix(_WHERE + ': ')}") from None
    return {name: value for name, value in rules.items() if value != spec.options[name].default}


def _typed(option: Option, value: object) -> object:
    if isinstance(option, Switch):
        return fields.flag({option.name: value}, option.name, _WHERE)
    if isinstance(option, Limit) and fields.fold(value) == NO_LIMIT:
        return None
    return (
        list(map(fields.as_number, value)) if isinstance(value, list) else fields.as_number(value)
    )


def with_rules(cards: Mapping[str, object], rules: Keywords) -> Mapping[str, object]:
    """The inverse of `split`. With no rules it is card file 1, which every version opens."""
    table = {name: NO_LIMIT if value is None else plain(value) for name, value in rules.items()}
    return {**cards, "format": DESIGN_FORMAT, "rules": table} if table else cards
