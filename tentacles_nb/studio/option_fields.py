"""A game's options as the fields of a form."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.core import options as core
from tentacles_nb.core.fields import as_number
from tentacles_nb.core.options import Choice, Declared, Limit, Number, Option, PerPlayer, Switch
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.words import counted
from tentacles_nb.screens.controls import row, select, tick
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields


def fields_of(values: NamedTuple, most_players: int) -> Fields:
    """From a game's `options`."""
    return {
        name: "on" * value if isinstance(value, bool) else str(value)
        for name, value in core.flattened(values, most_players).items()
    }


def keywords_of(options: Declared, fields: Fields) -> Keywords:
    """For the game's `new_game`."""
    flat = {
        name: bool(text) if isinstance(options.get(name), Switch) else as_number(text)
        for name, text in fields.items()
    }
    return core.gathered(options, flat)


def controls(options: Declared, fields: Fields, seats: Sequence[str]) -> Markup:
    """Those that the printed rules leave open, and then the house rules. `seats` are labels."""
    usual = [control(option, fields, seats) for option in options.values() if not option.told]
    house = [option for option in options.values() if option.told]
    ticks = [control(o, fields, seats) for o in house if isinstance(o, Switch)]
    numbers = [control(o, fields, seats) for o in house if not isinstance(o, Switch | PerPlayer)]
    each = [row(control(o, fields, seats)) for o in house if isinstance(o, PerPlayer)]
    group = h("b", "House rules"), ticks, numbers and row(numbers), each
    return join(row(usual), house and group)


def control(option: Option, fields: Fields, seats: Sequence[str]) -> Markup:
    name, label = option.name, f"{option.label} ({option.rule})" if option.told else option.label
    match option:
        case Choice():
            return select(name, label, option.choices, fields[name])
        case Number():
            return select(name, label, range(option.low, option.high + 1), fields[name])
        case Limit():
            limits = sorted({*option.usual, int(fields[name])} - {0})
            words = {str(limit): counted(limit, option.unit) for limit in limits}
            return select(name, label, {**words, "0": "No limit"}, fields[name])
        case PerPlayer():
            return join(
                select(key, f"{option.label} for {seat}", range(option.high + 1), fields[key])
                for player, seat in enumerate(seats)
                for key in [f"{name}_{player}"]
            )
        case _:
            return tick(name, label, fields[name])
