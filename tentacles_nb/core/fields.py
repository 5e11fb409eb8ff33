"""Checks on the fields of card data. Each error says where the fault is."""

from collections.abc import Collection, Mapping
from typing import Any

from tentacles_nb.core.checks import whole
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import listed, quoted

CARD_FORMAT = 1
MOST_CARDS = 1000
MOST_TOKENS = 99
LONGEST_NAME = 80


def table(value: object, where: str, keys: Collection[str] | None = None) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise CardError(f"{where} must be a table of names and values, not {quoted(value)}.")
    for key in value:
        if keys is not None and key not in keys:
            raise CardError(
                f"{where} has an unknown field {quoted(key)}. Use {listed(keys, 'or')}."
            )
    return value


def number(
    row: Mapping[str, Any],
    key: str,
    where: str,
    default: int | None = None,
    low: int = 0,
    high: int = MOST_TOKENS,
) -> int:
    if key not in row and default is None:
        raise CardError(f"{where} has no {key}.")
    return whole(row.get(key, default), f"{where}: {key}", low, high, CardError)


def choice(value: object, what: str, where: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise CardError(f"{where}: unknown {what} {quoted(value)}. Use {listed(choices, 'or')}.")
    return value


def label(value: object, where: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= LONGEST_NAME or not value.isprintable():
        raise CardError(
            f"{where} needs a name of 1 to {LONGEST_NAME} printable characters, "
            f"not {quoted(value)}."
        )
    return value


def header(data: object, game: str, keys: Collection[str]) -> tuple[Mapping[str, Any], str]:
    """The top table of a card set, and the set's name."""
    top = table(data, "The card set", ["format", "game", "name", *keys])
    if top.get("format", CARD_FORMAT) != CARD_FORMAT:
        raise CardError(
            f"The card set has format {quoted(top['format'])}, and this version reads format "
            f"{CARD_FORMAT}. A newer tentacles-nb may open it."
        )
    if top.get("game", game) != game:
        raise CardError(f"These cards are for {quoted(top['game'])}, not for {game!r}.")
    return top, label(top.get("name", "My cards"), "The card set")
