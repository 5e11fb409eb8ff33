"""A table is a match that a server stores, with a secret link for each person at it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tentacles_nb.boards.match import Match
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.words import listed
from tentacles_nb.screens.visit import Visit

HOST, WATCH = "host", "watch"  # The roles of links, beside each seat's number.
PLAY = "play"
# Why the host could know the deal.
SEED, FILE, ONE_SCREEN = "typed its seed", "began it from a saved game", "have had it on one screen"


class TableError(GameError):
    """Something that a stored table can't do. Its text is for the visitor."""


class Settings(NamedTuple):
    """What can change at a table beside the game."""

    shared: bool = False  # Whether each person has their own screen.
    known: str = ""
    forgetful: frozenset[str] = frozenset()  # The roles that turned "Remember for me" off.
    devices: Mapping[str, tuple[str, ...]] = {}  # Those on which each role has been opened.


@dataclass(eq=False)
class Table:
    number: int
    match: Match
    page: str  # Where it is played.
    secrets: Mapping[str, str]  # By role.
    settings: Settings
    has_rematch: bool = False
    watchers: list[Callable[[], None]] = field(default_factory=list)  # Of all but the match.

    def tell(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def notices(self) -> list[str]:
        """All that could have let one player see another's cards. Every seat is told."""
        shared, known, _, devices = self.settings
        seats = {self.match.names[p]: devices.get(str(p), ()) for p in self.match.people}
        if not (shared or any(seats.values())):
            return []
        told = [f"The host could know this deal, as they {known}."] * bool(known)
        for name, own in seats.items():
            if own[1:]:
                told.append(f"{name}'s seat has been opened on {len(own)} devices.")
        for device in dict.fromkeys(device for own in seats.values() for device in own):
            if (names := [name for name, own in seats.items() if device in own])[1:]:
                told.append(f"One device has opened the seats of {listed(names)}.")
        return list(dict.fromkeys(told))


class Link(NamedTuple):
    """The host's link holds every person's seat, until the table is shared. Then it holds none."""

    table: Table
    role: str

    @property
    def secret(self) -> str:
        return self.table.secrets[self.role]

    @property
    def held(self) -> tuple[int, ...]:
        """The seats whose views this link may see."""
        if self.role == HOST:
            return () if self.table.settings.shared else self.table.match.people
        return () if self.role == WATCH else (int(self.role),)

    @property
    def is_alone(self) -> bool:
        """Whether it holds all that the people know, so that it may undo, and have the record."""
        return self.role == HOST and not self.table.settings.shared

    def secrets(self) -> dict[str, str]:
        """Those that this link may know, by role."""
        every, shared = self.table.secrets, self.table.settings.shared
        if self.role != HOST:
            return {self.role: self.secret}
        return {role: secret for role, secret in every.items() if shared or not role.isdigit()}


class TableVisit(Visit, ABC):
    """A visit to a server that stores games. Each method may raise TableError."""

    device: str  # What the visitor's browser calls itself.

    @abstractmethod
    def store(self, match: Match, page: str, settings: Settings) -> Link:
        """The host's link. From now on, a move is on disk before any screen shows it."""

    @abstractmethod
    async def open(self, secret: str, game: str) -> Link: ...

    @abstractmethod
    async def rematch(self, link: Link) -> Link:
        """The same link at the next table. Whoever asks first deals, and the others join."""

    @abstractmethod
    def change(self, table: Table, settings: Settings) -> None: ...

    @abstractmethod
    def url(self, link: Link, secret: str) -> str:
        """The address of one of the table's links, as another device can open it."""
