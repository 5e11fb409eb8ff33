"""The list of a browser's own games. games.js draws it, from what is said of each here."""

from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.words import counted, listed
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown
from tentacles_nb.studio.tables import HOST, WATCH

ASSETS = ("studio/play.css", "studio/games.js")


def my_games(game: str, *, folder: str = "", page: str = "", unfinished: bool = False) -> Markup:
    """`folder` leads from the page that shows it to the game's. `page` lists that page's alone."""
    about = {"game": game, "folder": folder, "page": page or None, "unfinished": unfinished}
    return h("tn-games", data_own=True, **about)


def unfinished_games() -> Session:
    """For a page beside the games' folders: this browser's unfinished games, for all ages."""
    names = [spec.name for spec in games.ALL if not spec.notice]
    lists = [my_games(name, folder=f"{name}/", unfinished=True) for name in names]
    return shown(Session(Fixed("<Unfinished games>", h("div", lists), *ASSETS)))


def about(
    game: str,
    page: str,
    names: Sequence[str],
    moves: int,
    scores: Sequence[int] | None,
    role: str = HOST,
    shared: bool = False,
) -> dict[str, object]:
    """What the list says of a game. `scores` are None until it is over."""
    facts, action = [counted(moves, "move")], "Carry on"
    if scores is not None:
        facts, action = [_result(game, names, scores), *facts], "See the end"
    elif role == WATCH:
        action = "Watch"
    elif role == HOST and shared:
        action = "Show the links"
    if role.isdigit():
        facts.insert(0, f"You are {names[int(role)]}")
    told = {"title": listed(names), "facts": facts, "action": action}
    return {"game": game, "page": page, "over": scores is not None, "shared": shared, **told}


def _result(game: str, names: Sequence[str], scores: Sequence[int]) -> str:
    if games.get(game).cooperative or not scores:
        return "Finished"
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))
