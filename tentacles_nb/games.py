"""The only way from shared code to a game."""

from importlib import import_module
from types import ModuleType

from tentacles_nb.consentacle.spec import Consentacle
from tentacles_nb.core import fields
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import Rule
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


def part(name: str, package: str = "", module: str = "") -> ModuleType:
    get(name)
    key = ".".join(filter(None, [package, module]))
    moved = {"boards.face": "board.design", "boards.fields": "board.form", "tables": "board.extensions", "studio": "board.studio", "adapters": "encoding", "course.reference": "lessons.reference", "course.subject": "lessons.syllabus", "coach.voice": "coach.adviser", "files.setup": "formats", "files.sheet": "formats"}  # fmt: skip  # noqa: E501
    key = moved.get(key, key.replace("analysis", "fast").replace("course", "lessons"))
    return import_module(".".join(filter(None, ["tentacles_nb", name, key])))


def title(name: str) -> str:
    return get(name).title


def check_options(name: str, options: dict[str, object]) -> None:
    get(name).check_options(options)


def rules(name: str) -> dict[str, Rule]:
    return dict(get(name).rules)
