"""What each game adds to the course."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from tentacles_nb.core.protocol import Event, Game, View
from tentacles_nb.course.script import Facts

if TYPE_CHECKING:
    from tentacles_nb.course.model import Exercise

V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Event)

# Deals at random, and gives None if the deal is dull.
QuestionMaker = Callable[[Random], "Exercise | None"]


class Banner(NamedTuple):
    """The head of the game's card on the hub."""

    tagline: str
    colour: str
    emblem: Sequence[tuple[str, int, int, int, str | None]]  # Symbols: place, size and colour.


@dataclass(frozen=True)
class Guide(Generic[V]):
    at_stake: Callable[[V], Iterable[str]]  # The rules that have come up so far, or are about to.
    stars: Callable[[V], int]  # For a finished game.
    with_ruling: tuple[str, ...]  # Rules whose ruling is the part that a player needs.


class Reference(NamedTuple):
    about: str
    searches: str  # Examples for the search box.
    spelling: str
    notation: Sequence[tuple[str, str, str]]  # A move, its meaning and its rules.
    knowledge: Mapping[str, str]  # Who knows what.
    gallery: Callable[[Any], Markup]  # These two take the game's own cards.
    aid: Callable[[Any], Markup]


@dataclass(frozen=True)
class Syllabus(Generic[V, E]):
    position: Callable[..., Game]  # From an exercise's `position`.
    facts: Callable[[V, Sequence[E]], Facts]  # From the learner's view, and the try's events.
    highlights: Callable[[Sequence[E], int], Sequence[E]]  # Those that show why it fell short.
    paths: Mapping[str, Sequence[str]]  # The steps of pages that have no exercise file.
    quiz: Sequence[QuestionMaker]  # One for each topic.
    guide: Guide[V]
    reference: Reference
    banner: Banner
    idle: tuple[str, ...]  # What the others do when their script has run out.
    rationed: tuple[str, ...]  # Facts that a try may not run up.
    talk: tuple[str, ...] = ()  # Kinds of move that don't count towards par.
    always_fine: Mapping[str, str] = field(default_factory=dict)  # Never called mistakes, and why.
