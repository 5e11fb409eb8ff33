"""Where a tab stood in a replay or a review. games.js keeps it, so that a reload returns there."""

from collections.abc import Mapping

from tentacles_nb.core.protocol import Game
from tentacles_nb.screens.screen import Screen


def _name(game: Game) -> str:
    """Enough to tell that it is another game, and nothing secret."""
    return f"{game.players} {game.moves_made} {game.scores}"


def place(screen: Screen, game: Game, page: str, **where: object) -> None:
    screen.session.send({"bookmark": {"of": _name(game), "page": page, **where}})


def remove(screen: Screen) -> None:
    screen.session.send({"bookmark": None})


def found(stored: Mapping[str, object], game: Game) -> Mapping[str, object]:
    """The one in what a browser hands back, if it is for this game."""
    bookmark = stored.get("bookmark")
    return bookmark if isinstance(bookmark, dict) and bookmark.get("of") == _name(game) else {}
