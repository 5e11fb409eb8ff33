"""What each game adds to the coach: its words, and which choices are not for judging."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from textwrap import fill
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from tentacles_nb import games
from tentacles_nb.core.protocol import Move, View
from tentacles_nb.core.words import capitalised

if TYPE_CHECKING:
    from tentacles_nb.coach.puzzles import Theme

V = TypeVar("V", bound=View)


def instruction(view: View, move: Move, names: Sequence[str]) -> str:
    return capitalised(view.tell_move(move, names))


def paragraph(words: str, indent: int = 0) -> str:
    """For a notebook's output."""
    return fill(words, 88, initial_indent=" " * indent, subsequent_indent=" " * indent)


class Adviser(ABC, Generic[V]):
    themes: Mapping[str, "Theme[V]"]  # Its kinds of puzzle.
    slack: float  # A smaller loss is not worth a word.
    heat_title = ""  # With a place for one of `heat_choices`.

    @abstractmethod
    def puzzle_game(self, rng: Random) -> tuple[dict[str, object], list[str]]:
        """The options and the bots of a game to look for puzzles in."""

    @abstractmethod
    def amount(self, value: float) -> str:
        """A gain or a loss, with its unit."""

    @abstractmethod
    def value(self, value: float, view: V) -> str:
        """What a move is worth, in few characters."""

    @abstractmethod
    def measure(self, view: V) -> str:
        """The name of what `standing` counts."""

    @abstractmethod
    def assumption(self, view: V) -> str:
        """What a value is, and what it takes for granted."""

    @abstractmethod
    def near_miss(self, view: V, tried: Any, best: Any) -> str:
        """What a worse move has in common with a best one; empty if nothing worth a word."""

    @abstractmethod
    def standing(self, scores: Sequence[int], player: int) -> int:
        """The scores so far, in the unit of a move's value."""

    @abstractmethod
    def moment(self, view: V) -> str:
        """When this is, for the review."""

    def unjudged(self, view: V, move: Move | None = None) -> str:
        """Why this decision, or this move, can never be a mistake; empty if it can."""
        return ""

    def may_advise(self, view: V, move: Move) -> bool:
        """Whether a hint may name this move, however it scores."""
        return True

    def is_idle(self, view: V, move: Any) -> bool:
        """Whether this move is free and gets nowhere, so that the real choice is still to make."""
        return False

    def has_choice(self, view: V) -> bool:
        return len(view.legal_moves()) > 1

    def has_advice(self, view: V) -> bool:
        return True

    def heat_choices(self, view: V) -> Sequence[str]:
        """What a heat map can be drawn for now."""
        return ()


def adviser_of(game: str) -> Adviser[Any]:
    return cast(Adviser[Any], games.load(game, "coach.adviser:ADVISER", "coach"))
