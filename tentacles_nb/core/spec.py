"""One game, as shared code sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from inspect import signature
from random import Random
from typing import TYPE_CHECKING, Any

from tentacles_nb.core import browser, fields
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot, Cards, Game
from tentacles_nb.core.rules import Rule, read_rules
from tentacles_nb.core.words import listed, quoted

if TYPE_CHECKING:
    from tentacles_nb.adapters.encoding import Encoding
    from tentacles_nb.analysis.protocol import FastEngine
    from tentacles_nb.boards.design import BoardDesign
    from tentacles_nb.coach.adviser import Adviser
    from tentacles_nb.course.syllabus import Syllabus
    from tentacles_nb.files.formats import Formats
    from tentacles_nb.studio.parts import StudioParts


class GameSpec(ABC):
    """Each part is imported when it is first asked for, so a page loads only what it uses.

    A part is typed on its game's own views and moves. Python can't say "those of this same game",
    so `Any` stands for them here.
    """

    name: str
    title: str
    player_names: tuple[str, ...]
    ladder: Mapping[str, str]  # The bots to play against, weakest first, each in plain words.
    cooperative = False
    talk: tuple[str, ...] = ()  # The kinds of move that say something, and await an answer.
    notice = ""  # What a visitor is told before the game, if anything.
    new_game: Callable[..., Game]
    house_cards: Callable[[], Cards]
    cards_from_data: Callable[[object], Cards]

    @property
    def package(self) -> str:
        return f"tentacles_nb.{self.name}"

    @property
    def rules(self) -> Mapping[str, Rule]:
        return read_rules(self.package)

    @property
    @abstractmethod
    def bots(self) -> Mapping[str, Callable[[Random], Bot]]: ...

    @property
    @abstractmethod
    def formats(self) -> "Formats[Any, Any]": ...

    @property
    @abstractmethod
    def board(self) -> "BoardDesign[Any, Any, Any]": ...

    @property
    @abstractmethod
    def studio(self) -> "StudioParts[Any, Any]": ...

    @property
    @abstractmethod
    def fast(self) -> "FastEngine[Any]": ...

    @property
    @abstractmethod
    def coach(self) -> "Adviser[Any]": ...

    @property
    @abstractmethod
    def lessons(self) -> "Syllabus[Any, Any]": ...

    @property
    @abstractmethod
    def encoding(self) -> "type[Encoding[Any, Any]]": ...

    @property
    def options(self) -> list[str]:
        """What `new_game` takes, for callers that seed it themselves."""
        return [option for option in signature(self.new_game).parameters if option != "seed"]

    def check_options(self, options: Mapping[str, object]) -> None:
        for option in options:
            if option not in self.options:
                cause = f"{self.title} has no option {quoted(option)}"
                raise SetupError(f"{cause}. It has {listed(self.options)}.")

    @property
    def bots_here(self) -> list[str]:
        """The bots that this Python can run."""
        return [name for name, make in self.bots.items() if browser.can_seat(make)]

    def bot_called(self, name: str) -> str:
        """A bot's name as `bots` spells it, from that name in any letter case."""
        found = name if name in tuple(self.bots) else fields.find(name, self.bots)
        if found is None:
            known = listed(self.bots, "or")
            raise SetupError(f"{self.title} has no bot called {quoted(name)}. Try {known}.")
        return found

    def own_cards(self, cards: Cards | None) -> Cards:
        """These cards if they are this game's, or the house cards for None."""
        if cards is not None and getattr(cards, "game", None) != self.name:
            raise SetupError(f"cards must be {self.title} cards, not {quoted(cards)}.")
        return cards or self.house_cards()
