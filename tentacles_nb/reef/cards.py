"""Critters and decks of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.tuples import one_item
from tentacles_nb.core.words import listed, quoted

COLOURS = ("red", "green", "blue", "yellow")
WILD = "wild"
_INITIALS = "w|[rgby]{1,4}"
_NOTATION = re.compile(f"([0-9]{{1,2}})({_INITIALS})")


class Critter(NamedTuple):
    pearls: int
    colours: tuple[str, ...]
    wild: bool = False

    def likes(self, colour: str) -> bool:
        if colour not in COLOURS:
            raise CardError(f"A colour is {listed(COLOURS, 'or')}, not {quoted(colour)}.")
        return colour in self.colours

    def __str__(self) -> str:
        return f"{self.pearls}{'w' if self.wild else ''.join(c[0] for c in self.colours)}"

    def __repr__(self) -> str:
        return str(self)

    def __array__(self, dtype: object = None, copy: object = None) -> object:
        return one_item(self)


def read_critter(text: object) -> Critter:
    """A critter from its notation, such as `3r`, `1gb` or `1w`."""
    found = (
        _NOTATION.fullmatch(str(text).strip().lower()) if isinstance(text, str | Critter) else None
    )
    if not found or len(set(found[2])) < len(found[2]):
        raise CardError(
            f"{quoted(text)} is not a critter. Write its pearls, then the colours that it likes "
            "(r, g, b, y, or w for wild), like 3r or 1gb."
        )
    wild = found[2] == "w"
    return Critter(int(found[1]), tuple(c for c in COLOURS if wild or c[0] in found[2]), wild)


class Cards(NamedTuple):
    """A deck, with every copy of each critter."""

    name: str
    critters: tuple[Critter, ...]

    @property
    def game(self) -> str:
        return "reef"

    def __repr__(self) -> str:
        return f"<Reef Friends cards {self.name!r}: {len(self.critters)} critters>"

    def changed(self, critter: Critter | str, /, **changes: object) -> "Cards":
        """This deck with other `pearls`, `likes` or `count` for one critter, or with a new one."""
        found, counts = read_critter(critter), Counter(self.critters)
        if found not in counts and "count" not in changes:
            raise CardError(f"The deck has no {found}. To add it, give its count.")
        rows = {each: _row(each, counts[each]) for each in (*counts, found)}
        rows[found] |= changes
        return from_entries(self.name, (fields.Entry(f"Critter {c}", r) for c, r in rows.items()))

    def to_data(self) -> dict[str, object]:
        """The form that `from_data` reads."""
        rows = [_row(critter, count) for critter, count in Counter(self.critters).items()]
        return {"format": fields.CARD_FORMAT, "game": "reef", "name": self.name, "critters": rows}


def _row(critter: Critter, count: int) -> dict[str, object]:
    likes = [WILD] if critter.wild else list(critter.colours)
    return {"likes": likes, "pearls": critter.pearls, "count": count}


def from_data(data: object) -> Cards:
    top, name = fields.header(data, "reef", ["critters"])
    return from_entries(name, fields.entries(top, "critters", "Critter"))


def from_entries(name: str, critters: Iterable[fields.Entry]) -> Cards:
    counts: Counter[Critter] = Counter()
    size = 0
    for where, data, _ in critters:
        row = fields.mapping(data, where, ["likes", "pearls", "count"])
        count = fields.number(row, "count", where, 1, high=fields.MOST_CARDS)
        counts[_critter(row, where)] += count
        size += count
        fields.within_limit(size, where)
    if not size:
        raise CardError("The deck has no critters.")
    return Cards(name, tuple(counts.elements()))


def _critter(row: Mapping[str, object], where: str) -> Critter:
    likes: list[str] = []
    for word in fields.several(row.get("likes", ()), f"{where}: likes"):
        initials = fields.fold(word) or ""
        if re.fullmatch(_INITIALS, initials):
            likes += [colour for colour in (*COLOURS, WILD) if colour[0] in initials]
        else:
            likes.append(fields.choice(word, "colour", where, [*COLOURS, WILD]))
    if not likes:
        raise CardError(f"{where} likes no colour.", "likes")
    wild = WILD in likes
    colours = tuple(c for c in COLOURS if wild or c in likes)
    return Critter(fields.number(row, "pearls", where), colours, wild)


@cache
def house_cards() -> Cards:
    return from_data(package_data("tentacles_nb.reef", "house.toml"))
