"""One game, as shared code sees it. Its other parts are found by `games.load`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import signature
from pkgutil import resolve_name

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.options import Declared, HouseRule, house_rules
from tentacles_nb.core.protocol import Cards, Game, View
from tentacles_nb.core.rules import Rule, read_rules
from tentacles_nb.core.words import listed, quoted


def _no_cards(*_: object) -> Cards:
    raise SetupError("This game has no cards.")


@dataclass(frozen=True, eq=False)
class GameSpec:
    name: str  # Of its folder, too.
    title: str
    player_names: tuple[str, ...]
    new_game: Callable[..., Game]
    house_cards: Callable[[], Cards] = _no_cards
    cards_from_data: Callable[[object], Cards] = _no_cards
    options: Declared = field(default_factory=dict)
    # The bots to play against, weakest first, each in plain words.
    ladder: Mapping[str, str] = field(default_factory=dict)
    slow_bots: tuple[str, ...] = ()  # They think for a while, and need the compiled kernels.
    cooperative: bool = False
    talk: tuple[str, ...] = ()  # The kinds of move that say something, and await an answer.
    notice: str = ""  # What a visitor is told before the game, if anything.

    def __reduce__(self) -> tuple[object, ...]:
        return resolve_name, (f"{self.package}.spec:SPEC",)  # There is one of each in a process.

    @property
    def package(self) -> str:
        return f"tentacles_nb.{self.name}"

    @property
    def rules(self) -> Mapping[str, Rule]:
        return read_rules(self.package)

    def check_options(self, options: Mapping[str, object]) -> None:
        """Refuse a keyword that `new_game` doesn't take, or a seed: the caller gives that."""
        known = [name for name in signature(self.new_game).parameters if name != "seed"]
        for option in options:
            if option not in known:
                cause = f"{self.title} has no option {quoted(option)}"
                raise SetupError(f"{cause}. It has {listed(known)}.")

    def house_rules(self, game: Game | View, names: Sequence[str] | None = None) -> list[HouseRule]:
        """How a game, or the game of a view, differs from the printed rules."""
        return house_rules(game.options, names or self.player_names) if self.options else []

    def own_cards(self, cards: Cards | None) -> Cards:
        """These cards if they are this game's, or the house cards for None."""
        if cards is not None and getattr(cards, "game", None) != self.name:
            raise SetupError(f"cards must be {self.title} cards, not {quoted(cards)}.")
        return cards or self.house_cards()
