"""What everyone at the table can see. With one's own hand, it decides what is legal."""

from collections.abc import Mapping
from functools import cache
from string import ascii_lowercase
from types import MappingProxyType
from typing import NamedTuple

from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.options import Options


class Grid(NamedTuple):
    spots: tuple[str, ...]
    place: Mapping[str, int]
    neighbours: Mapping[str, tuple[str, ...]]


@cache
def grid(cols: int, rows: int, diagonals: bool = False) -> Grid:
    """The spots in reading order, each one's place in that order, and those that it touches."""
    at = {(c, r): f"{ascii_lowercase[c]}{r + 1}" for r in range(rows) for c in range(cols)}
    steps = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if 0 < x * x + y * y <= 1 + diagonals]
    neighbours = {
        spot: tuple(at[c + x, r + y] for x, y in steps if (c + x, r + y) in at)
        for (c, r), spot in at.items()
    }
    place = {spot: index for index, spot in enumerate(at.values())}
    return Grid(tuple(place), MappingProxyType(place), MappingProxyType(neighbours))


class Offer(NamedTuple):
    colour: str
    chain: tuple[str, ...] = ()
    refused: str | None = None  # The spot of the critter that ended the chain.
    added: tuple[Critter, ...] = ()
    pearls: int = 0


class Public(NamedTuple):
    options: Options
    faces: tuple[Critter | None, ...]  # By place: the critter if it is face up.
    empty: tuple[str, ...]
    drifters: int
    hand_sizes: tuple[int, ...]
    tentacles: tuple[tuple[str, ...], ...]
    pearls: tuple[int, ...]
    turn: int = 0  # Whose turn it is.
    used: tuple[str, ...] = ()
    offer: Offer | None = None
    offered: bool = False  # Whether this turn has had an offer.
    calls: int = 0  # R21
    quiet: int = 0  # R22
    finale: bool = False
    ended_by: str | None = None  # The rule that ended the game.
    oyster: int = 0  # The pearls that it holds (H7).

    @property
    def grid(self) -> Grid:
        return grid(self.options.cols, self.options.rows, self.options.diagonals)

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.ended_by else (self.turn,)

    @property
    def holders(self) -> list[int]:
        """The players who still have tentacles."""
        return [player for player, held in enumerate(self.tentacles) if held]

    @property
    def unused(self) -> list[str]:
        return [colour for colour in self.tentacles[self.turn] if colour not in self.used]

    @property
    def filled(self) -> list[str]:
        return [spot for spot in self.grid.spots if spot not in self.empty]

    @property
    def face_down(self) -> list[str]:
        return [
            spot
            for spot, face in zip(self.grid.spots, self.faces, strict=True)
            if face is None and spot not in self.empty
        ]

    @property
    def bonus(self) -> int:
        """What the next offer that scores will earn besides its critters (H3 and H7)."""
        unopened = self.pearls == self.options.first_pearls  # Winning a bonus changes the pearls.
        return self.options.opening_bonus * unopened + self.oyster

    @property
    def gain(self) -> int:
        """The pearls that closing the open offer would bring."""
        offer = self.offer
        return offer.pearls + self.bonus if offer and (offer.chain or offer.added) else 0

    @property
    def winners(self) -> tuple[int, ...] | None:
        if not self.ended_by:
            return None
        return tuple(p for p, pearls in enumerate(self.pearls) if pearls == max(self.pearls))


class Event(NamedTuple):
    """Something witnessed. A critter that this player didn't see is None.

    `critters` by kind: deal, the hand; position, the whole deal, as an Opening lays it out; peek,
    offer, share, refill and finale, one for each spot; trade, (put down, taken); add, the one
    added; done, all that scored, the chain first.
    """

    at: int
    kind: str
    rule: str
    player: int | None = None
    colour: str | None = None
    spots: tuple[str, ...] = ()
    critters: tuple[Critter | None, ...] = ()
    pearls: int = 0
