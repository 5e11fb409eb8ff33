"""What each game adds to the shared board: how it looks, and which clicks make which move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import Event, Move, View
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Motion

V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Event)
P = TypeVar("P")
_button = lru_cache(maxsize=2048, typed=True)(button)  # A click changes few of them.
LONGEST_TAIL = 16  # No move has more events.
LONGEST_RECAP = 160  # In events. Only a finale that someone has dawdled over is longer.
_OF_INPUT = ("data_key", "data_drag", "data_drop", "data_draw")


class Overlay(NamedTuple, Generic[E, P]):
    """All that a board shows beside the view."""

    names: tuple[str, ...]
    picks: P  # The clicks so far toward a move.
    roles: tuple[str, ...] = ()  # A word beside each name, such as "greedy bot".
    remember: bool = True
    fresh: tuple[E, ...] = ()  # The latest move's events.
    since: tuple[E, ...] = ()  # Those since the viewer's last turn.
    looking: tuple[E, ...] = ()  # Those that linger from the viewer's last move, until dismissed.
    marked: frozenset[str] = frozenset()  # Targets that a hint points at.
    demo: tuple[str, ...] = ()  # The targets along a drag that is being demonstrated.
    labels: Mapping[str, str] = {}  # Text over a spot.
    heat: Mapping[str, float] = {}  # Shading over a spot, from 0 to 1.
    anchored: bool = False  # Keep the seats in place, as the viewer keeps changing.
    playable: bool = True  # False where nothing can be clicked, as for a spectator.
    # Parts that there is no use for here: "controls", "clicks" on cards, or a game's own.
    hidden: frozenset[str] = frozenset()
    tools: Markup = Markup()  # Hint, Undo and the like, for a design that `holds_tools`.


class Stage(NamedTuple, Generic[V]):
    """A step on the way to the next view."""

    view: V
    caption: str
    motions: Sequence[Motion]
    seconds: float


class BoardDesign(ABC, Generic[V, E, P]):
    """Holds no state. `P` is the clicks made so far toward a move."""

    css = sprite = ""  # Its files of styles and of art, within the package.
    scripts: tuple[str, ...] = ()
    holds_tools = False  # Whether it places a game's tools itself, beside its own buttons.
    keys: str  # The keyboard shortcuts, in words.
    no_picks: P
    uses_memory = False  # Whether "remember for me" means anything.
    # Targets that work at any moment, and the move that each makes if nobody can tell who pressed.
    anytime: Mapping[str, str] = {}

    @abstractmethod
    def click(self, view: V, picks: P, target: str) -> tuple[P, Move | None]:
        """The picks after a click, and the move if it completes one. Raises IllegalMove."""

    @abstractmethod
    def clicks(self, view: V, move: Move | str) -> list[str]:
        """The targets that make this move, starting with nothing picked."""

    @abstractmethod
    def prompt(self, view: V, overlay: Overlay[E, P]) -> str:
        """Whose move it is, and what they can do."""

    @abstractmethod
    def draw(self, view: V, overlay: Overlay[E, P], bar: Markup) -> Markup:
        """The table, with the board's message `bar` placed in it."""

    @abstractmethod
    def ending(self, view: V, names: Sequence[str]) -> Markup: ...

    @abstractmethod
    def picture(self, view: V, overlay: Overlay[E, P]) -> str:
        """An SVG file."""

    def next_clicks(self, view: V, picks: P, move: Move | str) -> list[str]:
        """The one click that leads on from these picks to the move, or else all of its clicks."""
        targets = self.clicks(view, move)
        for start in reversed(range(len(targets))):
            so_far, made = picks, None
            with suppress(IllegalMove):
                for target in targets[start:]:
                    so_far, made = self.click(view, so_far, target)
                if made == view.check(move):
                    return [targets[start]]
        return targets

    def touch(self, view: V, overlay: Overlay[E, P], target: str) -> tuple[P, Move | None]:
        """`click`, for a design whose clicks depend on what is hidden or remembered."""
        return self.click(view, overlay.picks, target)

    def dragged(self, view: V, picks: P, path: Sequence[str]) -> list[str]:
        """The clicks that a drag along these targets stands for. Raises IllegalMove."""
        return list(path)

    def drag_for(self, view: V, moves: Sequence[Move | str]) -> tuple[str, ...]:
        """The targets along a drag that makes the first of these moves, if there is one."""
        return ()

    def since(self, view: V) -> tuple[E, ...]:
        """The events since this player's last turn."""
        log = cast(tuple[E, ...], recent(view))
        last = max((event.at for event in log if event.player == view.player), default=0)
        return tuple(event for event in log if event.at > last)

    def news(self, view: V, overlay: Overlay[E, P]) -> str:
        """What the bar says has just happened."""
        return " ".join(view.tell(event, overlay.names) for event in self.headline(overlay.fresh))

    def motions(self, view: V, events: Sequence[E]) -> list[Motion]:
        """What moves as these events are shown."""
        return []

    def lead_in(self, before: V, view: V, overlay: Overlay[E, P]) -> list[Stage[V]]:
        return []

    def unneeded(
        self, view: V, moves: Sequence[tuple[int, Move | str]], rules: Set[str]
    ) -> set[str]:
        """The parts that a lesson can hide, if it is about these moves and rules from this view."""
        return set()

    def headline(self, events: Sequence[E]) -> Sequence[E]:
        """Which of one move's events to tell above the table."""
        return events[:1]

    def log_line(self, view: V, event: E, overlay: Overlay[E, P]) -> str:
        return view.tell(event, overlay.names)

    def is_private(self, view: V) -> bool:
        """Whether people who share a screen need a curtain between their turns."""
        return True

    def lingers(self, event: E) -> bool:
        """Whether this shows its player something that they need time to take in."""
        return False

    def tempo(self, view: V) -> float:
        """How many times faster than usual the bots may move here."""
        return 1

    def can_wait(self, move: Move) -> bool:
        """Whether a bot should hold this move back until the people have made theirs."""
        return False


class Layout(Generic[V, E, P]):
    """The base of a game's drawing of one view."""

    def __init__(self, design: BoardDesign[V, E, P], view: V, overlay: Overlay[E, P]) -> None:
        self.design, self.view, self.overlay, self.picks = design, view, overlay, overlay.picks

    def shows(self, part: str) -> bool:
        return part not in self.overlay.hidden

    def house_rules(self) -> Markup:
        rules = games.get(self.view.name).house_rules(self.view, self.overlay.names)
        chips = [h("li", rule.words) for rule in rules]
        told = h("b", f"House rule{'s' * (len(rules) > 1)}"), h("ul", chips)
        return h("div", told, cls="tn-house") if rules else Markup()

    def is_lit(self, target: str) -> bool:
        try:
            self.design.touch(self.view, self.overlay, target)
        except IllegalMove:
            return False
        return self.overlay.playable

    def target(
        self,
        target: str,
        *label: object,
        cls: str = "tn-button",
        primary: bool = False,
        picked: bool | None = None,
        **attributes: object,
    ) -> Markup:
        """A button that is lit if clicking it is allowed."""
        if not self.shows("clicks"):
            shown = {name: value for name, value in attributes.items() if name not in _OF_INPUT}
            return h("span", label, cls=cls, role="img" if "aria_label" in shown else None, **shown)
        lit, marked = self.is_lit(target), target in self.overlay.marked
        states = {"lit": lit, "primary": primary, "picked": picked, "marked": marked}
        return _button(join(label), target, cls, **states, **attributes)


def recent(view: View, count: int = LONGEST_RECAP) -> tuple[Event, ...]:
    return view.log_since(max(0, view.log_size - count))


def events_at(view: View, move: int) -> tuple[Event, ...]:
    """What the latest move, which has this number, let the view's player witness."""
    return tuple(event for event in recent(view, LONGEST_TAIL) if event.at == move)


def picture(view: View) -> str:
    design, names = design_of(view.name), games.get(view.name).player_names
    return design.picture(view, Overlay(names[: view.players], design.no_picks))


def design_of(game: str) -> BoardDesign[Any, Any, Any]:
    return cast(BoardDesign[Any, Any, Any], games.load(game, "board.design:DESIGN", "board"))
