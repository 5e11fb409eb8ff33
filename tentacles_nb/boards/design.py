"""What each game adds to the shared board: how it looks, and which clicks make which move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import classes, h
from tentacles_nb.boards.surface import Frame, Motion
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import View

V = TypeVar("V", bound=View)
P = TypeVar("P")


class Look(NamedTuple):
    """How to draw a view."""

    names: tuple[str, ...]
    roles: tuple[str, ...] = ()  # A word beside each name, such as "greedy bot".
    picks: Any = None  # The clicks so far toward a move.
    remember: bool = True
    fresh: tuple[Any, ...] = ()  # The latest move's events.
    marked: frozenset[str] = frozenset()  # Targets that a hint points at.
    labels: Mapping[str, str] = {}  # Text over a spot.
    heat: Mapping[str, float] = {}  # Shading over a spot, from 0 to 1.
    anchored: bool = False  # Keep the seats in place, as the viewer keeps changing.
    playable: bool = True  # False where nothing can be clicked, as for a spectator.


class BoardDesign(ABC, Generic[V, P]):
    """Holds no state. `P` is the clicks made so far toward a move."""

    css: str
    sprite: str
    keys: str  # The keyboard shortcuts, in words.
    no_picks: P
    uses_memory = False  # Whether "remember for me" means anything.
    anytime: tuple[str, ...] = ()  # Targets that work even from behind the curtain.

    @abstractmethod
    def click(self, view: V, picks: P, target: str) -> tuple[P, Any]:
        """The picks after a click, and the move if it completes one. Raises IllegalMove."""

    @abstractmethod
    def clicks(self, view: V, move: Any) -> list[str]:
        """The targets that make this move, starting with nothing picked."""

    @abstractmethod
    def prompt(self, view: V, look: Look) -> str:
        """Whose move it is, and what they can do."""

    @abstractmethod
    def draw(self, view: V, look: Look, bar: Markup) -> Markup:
        """The table, with the board's message `bar` placed in it."""

    @abstractmethod
    def ending(self, view: V, names: Sequence[str]) -> Markup: ...

    @abstractmethod
    def picture(self, view: V, look: Look) -> str:
        """An SVG file."""

    def motions(self, view: V, look: Look) -> list[Motion]:
        """What moves as the fresh events are shown."""
        return []

    def lead_in(self, before: V, view: V, look: Look) -> list[tuple[V, str, Frame]]:
        """Stages to show on the way to `view`: a view, its caption, and its motions and pause."""
        return []

    def headline(self, events: Sequence[Any]) -> Sequence[Any]:
        """Which of one move's events to tell above the table."""
        return events[:1]

    def log_line(self, view: V, event: Any, look: Look) -> str:
        return view.tell(event, look.names)

    def is_private(self, view: V) -> bool:
        """Whether people who share a screen need a curtain between their turns."""
        return True

    def lingers(self, event: Any) -> bool:
        """Whether this shows its player something that they need time to take in."""
        return False

    def can_wait(self, move: Any) -> bool:
        """Whether a bot should hold this move back until the people have made theirs."""
        return False

    def button(
        self, view: V, look: Look, target: str, *children: object, cls: str, **attributes: object
    ) -> Markup:
        """A click target, lit if clicking it is allowed."""
        try:
            self.click(view, look.picks, target)
            lit = look.playable
        except IllegalMove:
            lit = False
        return h(
            "button",
            *children,
            cls=classes(cls, lit=lit, marked=target in look.marked),
            data_click=target,
            aria_description=None if lit else "not available now",
            **attributes,
        )


def design_for(game: str) -> BoardDesign[Any, Any]:
    design: BoardDesign[Any, Any] = games.part(game, "boards", "face").DESIGN
    return design


def default_names(view: View) -> tuple[str, ...]:
    return tuple(games.part(view.name, module="rules").PLAYER_NAMES[: view.players])


def picture(view: View) -> str:
    return design_for(view.name).picture(view, Look(default_names(view)))
