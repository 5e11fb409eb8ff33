"""What each game adds to the course."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.protocol import Event, Game, Move, View
from tentacles_nb.course.script import Conditions, Facts
from tentacles_nb.course.tasks import WrittenTask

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


class Tip(NamedTuple):
    """One thing for a guide to say. It stands in the bar until the learner's next move."""

    id: str
    rule: str
    words: str
    at: str = ""  # The `data-at` or `data-click` of the piece that it is about.
    stays: bool = False  # Whether it comes back after a move, for as long as the guide gives it.
    demo: tuple[str, ...] = ()  # The targets along a drag to demonstrate.


@dataclass(frozen=True)
class Guide(Generic[V]):
    # What could be said now, the most pressing first, given the players' names.
    tips: Callable[[V, Sequence[str]], Iterable[Tip]]
    stars: Callable[[V], int]  # For a finished game.


class Reference(NamedTuple):
    about: str
    searches: str  # Examples for the search box.
    keywords: Mapping[str, str]  # By rule: words that a search may use, and the rule doesn't.
    spelling: str
    notation: Sequence[tuple[str, str, str]]  # A move, its meaning and its rules.
    knowledge: Mapping[str, str]  # Who knows what.
    gallery: Callable[[Any], Markup]  # These two take the game's own cards.
    aid: Callable[[Any, Any], Markup]  # And its options.


@dataclass(frozen=True)
class Lookahead(Generic[V]):
    """For finding out whether a goal can still be met. Its games are this game's own."""

    moves: Callable[[V, Conditions], Iterable[Move | str]]  # All that could matter to the goal.
    key: Callable[[Any], Hashable]  # Equal for games that have the same futures.
    rising: tuple[str, ...]  # Counts that never fall, and lists that only grow.
    # Higher for a game that is nearer the goal, and None for one that surely can't reach it.
    # It is told whether this is the last turn that the exercise allows.
    promise: Callable[[Any, Facts, Conditions, bool], int | None]


@dataclass(frozen=True)
class Syllabus(Generic[V, E]):
    position: Callable[..., Game]  # From an exercise's `position`.
    # From the learner's first view, their latest, and the events between. `turns` is always one.
    facts: Callable[[V, V, Sequence[E]], Facts]
    highlights: Callable[[Sequence[E], int], Sequence[E]]  # Those that show why it fell short.
    paths: Mapping[str, Sequence[str]]  # The steps of pages that have no exercise file.
    quiz: Sequence[QuestionMaker]  # One for each topic.
    tasks: Callable[[], Sequence[WrittenTask]]  # They are imported only when one is asked for.
    fresh_view: Callable[[Random], V]  # For checking a function.
    guide: Guide[V]
    reference: Reference
    banner: Banner
    idle: Callable[[V, int], str]  # What another player does off the script, given the learner.
    lookahead: Lookahead[V]
    talk: tuple[str, ...] = ()  # Kinds of move that don't count towards par.
    always_fine: Mapping[str, str] = field(default_factory=dict)  # Never called mistakes, and why.


def syllabus_of(game: str) -> Syllabus[Any, Any]:
    return cast(Syllabus[Any, Any], games.load(game, "lessons.syllabus:SYLLABUS", "lessons"))
