"""What each game adds to the coach: its words, and which choices are not for judging."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tentacles_nb import games


class Voice(ABC):
    slack: float  # A smaller loss is not worth a word.
    heat_title = ""  # With a place for one of `heat_choices`.

    @abstractmethod
    def say(self, move: Any, view: Any, names: Sequence[str]) -> str:
        """A move in a learner's words."""

    @abstractmethod
    def amount(self, value: float) -> str:
        """A gain or a loss, with its unit."""

    @abstractmethod
    def value(self, value: float, view: Any) -> str:
        """What a move is worth, in few characters."""

    @abstractmethod
    def measure(self, view: Any) -> str:
        """The name of what `standing` counts."""

    @abstractmethod
    def standing(self, scores: Sequence[int], player: int) -> int:
        """The scores so far, in the unit of a move's value."""

    @abstractmethod
    def moment(self, view: Any) -> str:
        """When this is, for the review."""

    def unjudged(self, view: Any, move: Any = None) -> str:
        """Why this decision, or this move, can never be a mistake; empty if it can."""
        return ""

    def may_advise(self, view: Any, move: Any) -> bool:
        """Whether a hint may name this move, however it scores."""
        return True

    def has_advice(self, view: Any) -> bool:
        return True

    def heat_choices(self, view: Any) -> Sequence[str]:
        """What a heat map can be drawn for now."""
        return ()


def voice_for(game: str) -> Voice:
    voice: Voice = games.part(game, "coach", "voice").VOICE
    return voice
