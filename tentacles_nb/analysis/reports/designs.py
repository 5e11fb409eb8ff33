"""A design is a game's cards and options. A trial is one way to play it, and a piece is some of
a trial's games: the unit of work, which any process can do."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Cards, Game, Keywords
from tentacles_nb.core.spec import GameSpec

Pairs = tuple[tuple[str, object], ...]  # Keywords that can be hashed.


class Design(NamedTuple):
    game: str
    cards: Cards
    options: Pairs  # Only those that aren't the defaults.

    @classmethod
    def checked(cls, game: str, given: Keywords) -> "Design":
        """Designs that play alike are equal, whatever their cards are called."""
        spec = games.get(game)
        given = {
            name: value if name == "cards" else _frozen(value) for name, value in given.items()
        }
        spec.check_options(given)
        if given.get("deal") is not None:
            raise SetupError("A design is shuffled afresh for each game. Give cards=, not deal=.")
        cards = spec.own_cards(cast(Cards | None, given.pop("cards", None)))
        rules = spec.new_game(cards=cards, **given).options._asdict()
        given = {name: value for name, value in given.items() if value} | rules
        defaults = {name: option.default for name, option in spec.options.items()}
        options = tuple(sorted(item for item in given.items() if item[1] != defaults.get(item[0])))
        unnamed = {**cards.to_data(), "name": spec.house_cards().name}
        return cls(spec.name, spec.cards_from_data(unnamed), options)

    @property
    def spec(self) -> GameSpec:
        return games.get(self.game)

    @property
    def keywords(self) -> Keywords:
        return {"cards": self.cards, **dict(self.options)}

    def start(self) -> Game:
        return self.spec.new_game(seed=0, **self.keywords)

    def but(self, **changes: object) -> "Design":
        return Design.checked(self.game, {**self.keywords, **changes})


def _frozen(value: object) -> object:
    if isinstance(value, Iterable) and not isinstance(value, str | tuple):
        return tuple(map(_frozen, value))
    return tuple(map(_frozen, value)) if type(value) is tuple else value


class Trial(NamedTuple):
    design: Design
    bot: str
    habit: str = ""  # A word for the game's `ReportPart.with_habit`.
    rivals: str = ""  # If it has any, the bot takes each seat in turn, and they take the others.
    by_turn: bool = False  # Whether the game's `ReportPart.of_turns` is wanted too.


class Piece(NamedTuple):
    trial: Trial
    like: Cards  # Its deals match those of these cards.
    seed: int
    games: range
    seat: int  # The bot's, among rivals.
