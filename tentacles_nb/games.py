"""The only way from shared code to a game."""

from tentacles_nb.consentacle.spec import Consentacle
from tentacles_nb.core import fields
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.reef.spec import Reef

ALL = (Reef(), Consentacle())
NAMES = tuple(game.name for game in ALL)
_BY_NAME: dict[str | None, GameSpec] = {
    fields.fold(name): game for game in ALL for name in (game.name, game.title)
}


def get(name: str) -> GameSpec:
    """The game with this name or title, in any letter case."""
    game = _BY_NAME.get(name if name in NAMES else fields.fold(name))
    if game is None:
        raise SetupError(f"There is no game called {quoted(name)}. The games are {listed(NAMES)}.")
    return game
