"""Rules as data: a rule's id and words stand once, for errors, lessons and the reference."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, NamedTuple


class Ruling(NamedTuple):
    """Settles what the printed rules leave open or contradict."""

    text: str
    reason: str


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    rulings: tuple[Ruling, ...]


def package_data(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


@cache
def read_rules(package: str) -> Mapping[str, Rule]:
    return MappingProxyType(
        {
            id: Rule(id, r["title"], r["text"], tuple(Ruling(*x) for x in r.get("rulings", ())))
            for id, r in package_data(package, "rules.toml").items()
        }
    )
