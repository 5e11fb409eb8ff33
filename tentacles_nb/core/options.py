"""Options as data. A game declares each once, as a field of a named tuple:

    class Options(NamedTuple):
        hand_size: Annotated[int, Number("H1", "Hand size", ..., low=0, high=8)] = 3

Its `new_game`, records, set-up form, adapters and manual all follow from that.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from inspect import Parameter, signature
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, get_type_hints

from tentacles_nb.core.checks import sequence, true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.tuples import plain
from tentacles_nb.core.words import counted, listed, quoted

N = TypeVar("N", bound=NamedTuple)
F = TypeVar("F", bound=Callable[..., object])
Value = Any  # Of the type that the option's own field has.
Flat = dict[str, int | bool | str]  # For forms and for OpenSpiel, which have no lists or None.


@dataclass(frozen=True)
class Option(ABC):
    rule: str  # The id of the rule that it belongs to.
    label: str  # On a form.
    meaning: str  # In the manual and on the rules page.
    # What holds when it isn't the default, with {} for the value. It is empty for a choice that
    # the printed rules leave to the players, which is no house rule.
    told: str = ""
    _: KW_ONLY
    name: str = ""  # `declared` takes these two from the field.
    default: Value = None

    @property
    @abstractmethod
    def span(self) -> str:
        """The values that it takes, in words."""

    @abstractmethod
    def checked(self, value: object, players: int = 2) -> Value:
        """The value in its one standard form. Raises SetupError."""

    def tell(self, value: Value, names: Sequence[str]) -> str:
        return self.told

    def flattened(self, value: Value, players: int) -> Flat:
        return {self.name: value}

    def gathered(self, flat: Keywords, players: int) -> object:
        """The inverse of `flattened`."""
        return flat[self.name]


@dataclass(frozen=True)
class Switch(Option):
    @property
    def span(self) -> str:
        return "True or False"

    def checked(self, value: object, players: int = 2) -> bool:
        return true_or_false(value, self.name)


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: Mapping[str, str]  # Each value's words.

    @property
    def span(self) -> str:
        return listed([f'"{choice}"' for choice in self.choices], "or")

    def checked(self, value: object, players: int = 2) -> str:
        word = value.strip().lower() if isinstance(value, str) else ""
        if word not in self.choices:
            cause = f"{quoted(value)} is not a {self.name}"
            raise SetupError(f"{cause}. Choose from {listed(self.choices)}.")
        return word

    def tell(self, value: str, names: Sequence[str]) -> str:
        return self.told.format(self.choices[value])


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    low: int = 0
    high: int
    unit: str = ""

    @property
    def span(self) -> str:
        return f"{self.low} to {self.high}"

    def checked(self, value: object, players: int = 2) -> int:
        return whole_number(value, self.name, self.low, self.high)

    def tell(self, value: int, names: Sequence[str]) -> str:
        amount = counted(value, self.unit) if value else f"no {self.unit}s"
        return self.told.format(amount if self.unit else value)


@dataclass(frozen=True, kw_only=True)
class Limit(Option):
    """A number from 1 up, or None for no limit."""

    unit: str
    usual: tuple[int, ...]  # Those that a form offers.
    told_without: str

    @property
    def span(self) -> str:
        return "1 or more, or None for no limit"

    def checked(self, value: object, players: int = 2) -> int | None:
        return None if value is None else whole_number(value, self.name, 1, None)

    def tell(self, value: int | None, names: Sequence[str]) -> str:
        return self.told.format(counted(value, self.unit)) if value else self.told_without

    def flattened(self, value: int | None, players: int) -> Flat:
        return {self.name: value or 0}

    def gathered(self, flat: Keywords, players: int) -> object:
        return flat[self.name] or None


@dataclass(frozen=True, kw_only=True)
class PerPlayer(Option):
    """A number for each player. Where the default is None, that stands for 0 each."""

    high: int

    @property
    def span(self) -> str:
        return f"A list of 0 to {self.high} for each player"

    def checked(self, value: object, players: int = 2) -> tuple[int, ...] | None:
        given = self._each(None, players) if value is None else sequence(value, self.name)
        if len(given) != players:
            wanted = f"{counted(players, 'number')}, one for each player"
            raise SetupError(f"{self.name} must have {wanted}, not {quoted(value)}.")
        numbers = tuple(whole_number(n, f"Each of {self.name}", 0, self.high) for n in given)
        return numbers if self.default or any(numbers) else None

    def tell(self, value: tuple[int, ...], names: Sequence[str]) -> str:
        return self.told.format(listed(map("{} for {}".format, value, names)))

    def flattened(self, value: tuple[int, ...] | None, players: int) -> Flat:
        numbers = (*self._each(value, players), *[0] * players)
        return {f"{self.name}_{player}": numbers[player] for player in range(players)}

    def gathered(self, flat: Keywords, players: int) -> object:
        return [flat[f"{self.name}_{player}"] for player in range(players)]

    def _each(self, value: tuple[int, ...] | None, players: int) -> tuple[int, ...]:
        return value or self.default or (0,) * players


Declared = Mapping[str, Option]


class HouseRule(NamedTuple):
    """One way in which a game differs from the printed rules."""

    option: str
    rule: str
    words: str


class Variant(NamedTuple):
    """A set of options that has a name."""

    title: str
    words: str  # One line, for the form.
    players: range  # The tables that it is meant for. Its options leave the number open.
    options: Keywords


@cache
def declared(kind: type[NamedTuple]) -> Declared:
    return MappingProxyType(
        {
            name: replace(hint.__metadata__[0], name=name, default=kind._field_defaults[name])
            for name, hint in get_type_hints(kind, include_extras=True).items()
        }
    )


def checked(kind: type[N], given: Keywords) -> N:
    """The options, with the default for each that isn't given. Raises SetupError."""
    options, values = declared(kind), dict[str, Value]()
    if unknown := [name for name in given if name not in options]:
        raise SetupError(f"There is no option {quoted(unknown[0])}. Try {listed(options, 'or')}.")
    for name, option in options.items():  # Any `players` comes first.
        value = given.get(name, option.default)
        usual = value is option.default
        values[name] = value if usual else option.checked(value, values.get("players", 2))
    return kind._make(values.values())


def house_rules(values: NamedTuple, names: Sequence[str]) -> list[HouseRule]:
    return [
        HouseRule(option.name, option.rule, option.tell(value, names))
        for option, value in zip(declared(type(values)).values(), values, strict=True)
        if option.told and value != option.default
    ]


def flattened(values: NamedTuple, players: int) -> Flat:
    return {
        name: item
        for option, value in zip(declared(type(values)).values(), values, strict=True)
        for name, item in option.flattened(value, players).items()
    }


def gathered(options: Declared, flat: Keywords) -> dict[str, Value]:
    """Keywords for `new_game`, which checks them."""
    players = options["players"].checked(flat["players"]) if "players" in options else 2
    return {name: option.gathered(flat, players) for name, option in options.items()}


def takes(kind: type[NamedTuple], *but: str) -> Callable[[F], F]:
    """Spell a function's `**options` out in its signature, for `help` and for completion."""

    def spelt_out(function: F) -> F:
        own = signature(function)
        *named, _ = own.parameters.values()
        more = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=default)
            for name, default in kind._field_defaults.items()
            if name not in (*own.parameters, *but)
        ]
        vars(function)["__signature__"] = own.replace(parameters=[*named, *more])
        return function

    return spelt_out


def recorded(values: NamedTuple, always: Sequence[str]) -> dict[str, object]:
    """For a record. An option that format 1 didn't begin with stands only where it is changed."""
    return {
        name: plain(value)
        for name, value in values._asdict().items()
        if name in always or value != values._field_defaults[name]
    }
