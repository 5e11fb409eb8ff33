"""What each game adds to the set-up form, the replay viewer and the workshop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, TypeVar, cast

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.match import Match
from tentacles_nb.core.options import Variant
from tentacles_nb.core.protocol import Cards, Game, Keywords, View
from tentacles_nb.screens.screen import Fields, Screen

G = TypeVar("G", bound=Game)
C = TypeVar("C", bound=Cards)


class GameForm(ABC, Generic[G, C]):
    """A game's own options, as the text of a form's fields."""

    variants: Mapping[str, Variant] = {}  # Each is one tap.
    variants_title = "Which game?"
    levels: Mapping[str, str] = {}  # A sentence about each bot of the ladder.
    memories: Mapping[str, int] = {}  # Of those that forget, unless the form is told otherwise.

    @abstractmethod
    def fields_of(self, game: G) -> tuple[Fields, C]:
        """The fields and the cards that would start another game like this one."""

    @abstractmethod
    def seat_labels(self, fields: Fields) -> Sequence[str]: ...

    @abstractmethod
    def new_game(self, fields: Fields, seed: int | None, cards: C, bots: Sequence[int]) -> G: ...

    def size(self, fields: Fields) -> str:
        """A sentence about the size of the table."""
        return ""

    def advanced(self, fields: Fields) -> tuple[str, str, Markup] | None:
        """The fields that are no options: their title, how they stand, and themselves."""
        return None

    def other_sets(self) -> Mapping[str, C]:
        """The sets that come with the game beside the house cards, by their buttons' words."""
        return {}

    def fitted(self, cards: C, players: int, **options: Any) -> Mapping[str, int]:
        """The options of `new_game` that these cards need, where the given ones won't do."""
        return {}

    def completed(self, cards: C, rules: Keywords) -> dict[str, Any]:
        """A design's rules, where a size that it doesn't give follows its deck."""
        return {**self.fitted(cards, **{"players": 2, **rules}), **rules}

    def private_choices(self, game: G, player: int) -> Markup:
        """Buttons for `choose:NAME`, while this player has something to settle unseen."""
        return Markup()

    def choose(self, game: G, player: int, choice: str) -> G:
        return game

    def again(self, game: G, bots: Collection[int]) -> G:
        """A fresh game of the same kind, in which nothing that was secret is known."""
        return cast(G, game.setup.reshuffled().start())


class StudioParts(ABC, Generic[G, C]):
    form: GameForm[G, C]
    example: Mapping[str, object]  # The options of the replay page's game.
    # For a game whose cards may be printed. It takes them, and options as keywords.
    printer: Callable[..., Screen] | None = None

    @abstractmethod
    def everything(self, game: G) -> View:
        """A spectator's view, with all laid open that a board has a place for."""

    @abstractmethod
    def secrets(self, game: G, names: Sequence[str]) -> Markup:
        """The rest of what is hidden."""

    @abstractmethod
    def size(self, cards: C) -> str: ...


def studio_of(game: str) -> StudioParts[Any, Any]:
    return cast(
        StudioParts[Any, Any],
        games.load(game, "board.studio:STUDIO", "play page, replay viewer or workshop"),
    )


def rematch(match: Match) -> Game:
    """The game that Play again begins."""
    game = match.game
    if not games.has(game.name, "board.studio"):
        return game.setup.reshuffled().start()
    return cast(Game, studio_of(game.name).form.again(game, match.bots))
