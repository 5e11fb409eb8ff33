"""Find a game's parts by its name, so that shared code never branches on one."""

from importlib import import_module
from types import ModuleType

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import Rule
from tentacles_nb.core.words import listed

NAMES = ("reef", "consentacle")


def part(name: str, package: str = "", module: str = "") -> ModuleType:
    """The module `tentacles_nb.PACKAGE.NAME.MODULE`; with a name alone, the game's engine."""
    if name not in NAMES:
        raise SetupError(f"There is no game called {name!r}. The games are {listed(NAMES)}.")
    return import_module(".".join(filter(None, ["tentacles_nb", package, name, module])))


def title(name: str) -> str:
    return str(part(name, module="rules").TITLE)


def rules(name: str) -> dict[str, Rule]:
    return dict(part(name, module="rules").rules())
