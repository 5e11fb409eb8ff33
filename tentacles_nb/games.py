"""Find a game's parts by its name, so that shared code never branches on one."""

from collections.abc import Iterable
from importlib import import_module
from inspect import signature
from types import ModuleType

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import Rule
from tentacles_nb.core.words import listed, quoted

NAMES = ("reef", "consentacle")


def part(name: str, package: str = "", module: str = "") -> ModuleType:
    """The module `tentacles_nb.PACKAGE.NAME.MODULE`; with a name alone, the game's engine."""
    if name not in NAMES:
        raise SetupError(f"There is no game called {name!r}. The games are {listed(NAMES)}.")
    return import_module(".".join(filter(None, ["tentacles_nb", package, name, module])))


def title(name: str) -> str:
    return str(part(name, module="rules").TITLE)


def check_options(name: str, options: Iterable[str]) -> None:
    """Refuse what the game's `new_game` doesn't take, for callers that seed it themselves."""
    known = [option for option in signature(part(name).new_game).parameters if option != "seed"]
    for option in options:
        if option not in known:
            cause = f"{title(name)} has no option {quoted(option)}"
            raise SetupError(f"{cause}. It has {listed(known)}.")


def rules(name: str) -> dict[str, Rule]:
    return dict(part(name, module="rules").rules())
