"""Checks on the fields of card data. Each forgives how a value was typed, and each error says
where the fault is."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from tentacles_nb.core.checks import native, sequence, whole_number
from tentacles_nb.core.errors import CardError, GameError
from tentacles_nb.core.words import listed, quoted

CARD_FORMAT = 1
MOST_CARDS = 1000
MOST_TOKENS = 99
LONGEST_NAME = 80
UNNAMED = "My cards"
# "1.000" and "1,000" are left out: each is 1 in some countries and a thousand in others.
_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,15})?[eE][+-]?[0-9]{1,2}")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")


class Entry(NamedTuple):
    """The fields of one card, with the words that point at it in its file."""

    where: str
    data: object
    name: object = None


def tidy(text: str) -> str:
    """Text without stray or invisible spaces, and with one spelling of each accent."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(value: object) -> str | None:
    """What is left of a keyword when letter case and the way its words are joined don't count."""
    if not isinstance(value, str):
        return None
    return _fold(value) if len(value) <= LONGEST_NAME else _fold.__wrapped__(value)


@lru_cache(maxsize=1024)
def _fold(text: str) -> str:
    return re.sub(r"[ _-]", "", _narrow(text).casefold()).rstrip(".:")


def _narrow(text: str) -> str:
    """East Asian keyboards type wide letters and digits."""
    return tidy(unicodedata.normalize("NFKC", text)).replace("\u2212", "-")


def find(value: object, choices: Collection[str]) -> str | None:
    """The choice that this value spells."""
    folded = fold(value)
    return next((choice for choice in choices if fold(choice) == folded), None)


def mapping(value: object, where: str, keys: Collection[str] | None = None) -> Mapping[str, object]:
    """Names and values. With `keys` it may hold those alone, and comes back with their spelling."""
    if not isinstance(value, Mapping):
        raise CardError(f"{where} must be a table of names and values, not {quoted(value)}.")
    if keys is None:
        return value
    row = {}
    for typed, item in value.items():
        key = typed if typed in keys else find(typed, keys)
        if key is None:
            raise CardError(
                f"{where} has an unknown field {quoted(typed)}. Use {listed(keys, 'or')}."
            )
        if key in row:
            raise CardError(f"{where} has the field {key} twice.")
        row[key] = item
    return row


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except CardError as error:
        error.field = field
        raise


def as_number(value: object) -> object:
    """The int that a value such as "3" or 3.0 stands for, or else the value."""
    if isinstance(value, str):
        text = _narrow(value)
        if found := _NUMBER.fullmatch(text):
            return int(found[1])
        if _SCIENTIFIC.fullmatch(text):
            value = float(text.replace(",", "."))
    return native(value)


def number(
    row: Mapping[str, object],
    key: str,
    where: str,
    default: int | None = None,
    low: int = 0,
    high: int = MOST_TOKENS,
) -> int:
    if key not in row and default is None:
        raise CardError(f"{where} has no {key}.", key)
    with blaming(key):
        value = as_number(row.get(key, default))
        return whole_number(value, f"{where}: {key}", low, high, CardError)


def flag(row: Mapping[str, object], key: str, where: str) -> bool:
    value = native(row.get(key, False))
    if isinstance(value, bool):
        return value
    if fold(value) not in (*_YES, *_NO, key):
        raise CardError(f"{where}: {key} must be yes or no, not {quoted(value)}.", key)
    return fold(value) not in _NO


def choice(value: object, what: str, where: str, choices: Collection[str]) -> str:
    found = find(value, choices)
    if found is None:
        fault = f"has no {what}" if value is None else f"has an unknown {what}, {quoted(value)}"
        raise CardError(f"{where} {fault}. Use {listed(choices, 'or')}.", what)
    return found


def several(value: object, where: str) -> tuple[object, ...]:
    """A list, or the words of a text such as "red, green" or "red and green"."""
    if isinstance(value, str):
        return tuple(w for w in re.split(r"[\s,;/+&|]+", value) if fold(w) not in ("", "and", "or"))
    return sequence(value, where, CardError)


def label(value: object, where: str) -> str:
    text = tidy(value) if isinstance(value, str) else ""
    # The zero-width joiners hold some emoji and scripts together.
    if not 0 < len(text) <= LONGEST_NAME or not re.sub("[\u200c\u200d]", "", text).isprintable():
        given = "" if value is None else f", not {quoted(value)}"
        wanted = f"a name of 1 to {LONGEST_NAME} printable characters"
        raise CardError(f"{where} needs {wanted}{given}.", "name")
    return text


def entries(top: Mapping[str, object], key: str, noun: str, named: bool = False) -> list[Entry]:
    """The list of cards under one key of a set. `named` ones may also be a table, by name."""
    value = top.get(key, ())
    if named and isinstance(value, Mapping):
        return [Entry(f"{noun} {quoted(name)}", row, name) for name, row in value.items()]
    found = []
    for index, data in enumerate(sequence(value, key, CardError), 1):
        row = dict(mapping(data, f"{noun} {index}"))
        name = row.pop(find("name", row) or "name", None) if named else None
        found.append(Entry(f"{noun} {index}", row, name))
    return found


def within_limit(
    count: int, where: str, error: type[GameError] = CardError, things: str = "cards"
) -> None:
    if count > MOST_CARDS:
        raise error(f"{where} goes past the limit of {MOST_CARDS:,} {things}.")


def check_format(stated: object, known: int, what: str, error: type[GameError]) -> None:
    if (version := as_number(stated)) != known:
        is_later = isinstance(version, int) and version > known
        cure = "A newer tentacles-nb may open it." if is_later else f"Put it back to {known}."
        raise error(
            f"{what} has format {quoted(stated)}, and this version reads format {known}. {cure}"
        )


def header(data: object, game: str, keys: Collection[str]) -> tuple[Mapping[str, object], str]:
    """The top table of a card set, and the set's name."""
    stated = {fold(key): value for key, value in mapping(data, "The card set").items()}
    check_format(stated.get("format", CARD_FORMAT), CARD_FORMAT, "The card set", CardError)
    if fold(stated.get("game", game)) != game:
        raise CardError(f"These cards are for {quoted(stated['game'])}, not for {game!r}.")
    top = mapping(data, "The card set", ["format", "game", "name", *keys])
    return top, label(top.get("name", UNNAMED), "The card set")
