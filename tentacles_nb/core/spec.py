"""One game, as shared code sees it. Its other parts are found by `games.load`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Cards, Game
from tentacles_nb.core.rules import Rule, read_rules
from tentacles_nb.core.words import listed, quoted


@dataclass(frozen=True, eq=False)
class GameSpec:
    name: str  # Of its folder, too.
    title: str
    player_names: tuple[str, ...]
    new_game: Callable[..., Game]
    house_cards: Callable[[], Cards]
    cards_from_data: Callable[[object], Cards]
    # The bots to play against, weakest first, each in plain words.
    ladder: Mapping[str, str] = field(default_factory=dict)
    slow_bots: tuple[str, ...] = ()  # They think for a while, and need the compiled kernels.
    cooperative: bool = False
    talk: tuple[str, ...] = ()  # The kinds of move that say something, and await an answer.
    notice: str = ""  # What a visitor is told before the game, if anything.

    @property
    def package(self) -> str:
        return f"tentacles_nb.{self.name}"

    @property
    def rules(self) -> Mapping[str, Rule]:
        return read_rules(self.package)

    @property
    def options(self) -> list[str]:
        """What `new_game` takes, for callers that seed it themselves."""
        return [option for option in signature(self.new_game).parameters if option != "seed"]

    def check_options(self, options: Mapping[str, object]) -> None:
        for option in options:
            if option not in self.options:
                cause = f"{self.title} has no option {quoted(option)}"
                raise SetupError(f"{cause}. It has {listed(self.options)}.")

    def own_cards(self, cards: Cards | None) -> Cards:
        """These cards if they are this game's, or the house cards for None."""
        if cards is not None and getattr(cards, "game", None) != self.name:
            raise SetupError(f"cards must be {self.title} cards, not {quoted(cards)}.")
        return cards or self.house_cards()
