"""The games that are there, by name. A game is a folder of this package with a `game.py`."""

from functools import cache
from importlib.resources import files
from pkgutil import resolve_name

from tentacles_nb.core import fields
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import listed, quoted

_SPECS: list[GameSpec] = [
    resolve_name(f"tentacles_nb.{folder.name}.spec:SPEC")
    for folder in files("tentacles_nb").iterdir()
    if folder.joinpath("game.py").is_file()
]
ALL = tuple(sorted(_SPECS, key=lambda game: (bool(game.notice), game.name)))  # All ages first.
NAMES = tuple(game.name for game in ALL)
_BY_NAME = {fields.fold(name): game for game in ALL for name in (game.name, game.title)}


def get(name: str) -> GameSpec:
    """The game with this name or title, in any letter case."""
    game = _BY_NAME.get(name if name in NAMES else fields.fold(name))
    if game is None:
        raise SetupError(f"There is no game called {quoted(name)}. The games are {listed(NAMES)}.")
    return game


@cache
def has(name: str, part: str) -> bool:
    """Whether a game has a part, such as "coach" or "board.studio". Asking loads nothing."""
    folder, path = files(get(name).package), part.replace(".", "/")
    return any(folder.joinpath(file).is_file() for file in (f"{path}.py", f"{path}/__init__.py"))


def having(part: str) -> tuple[GameSpec, ...]:
    return tuple(game for game in ALL if has(game.name, part))


def with_part(name: str, part: str, what: str) -> GameSpec:
    """The game, unless it lacks that part. `what` names the part in the error."""
    if not has(name, part):
        raise SetupError(f"{get(name).title} has no {what}.")
    return get(name)


def load(name: str, place: str, what: str) -> object:
    """What a game declares at a place such as "board.design:DESIGN", imported on first use.

    Only the package that owns the part's type calls this.
    """
    return _declared(f"{with_part(name, place.partition(':')[0], what).package}.{place}")


_declared = cache(resolve_name)
