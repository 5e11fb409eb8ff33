"""A folder of Python files, with one bot in each. Nothing here runs a file until asked to."""

import inspect
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import listed

USUAL_NAMES = ("bot", "my_bot", "choose", "Bot", "MyBot")


class BotFile(NamedTuple):
    path: Path

    def load(self) -> object:
        """Run the file, and give its bot: one with a usual name, or else the only one in it."""
        module = ModuleType(f"bot {self.path.stem}")
        module.__file__, sys.modules[module.__name__] = str(self.path), module
        # Last, so that a pupil's random.py doesn't hide Python's.
        if (folder := str(self.path.parent)) not in sys.path:
            sys.path.append(folder)
        SourceFileLoader(module.__name__, module.__file__).exec_module(module)
        found = {name: thing for name, thing in vars(module).items() if _could_play(thing)}
        own = [name for name in found if found[name].__module__ == module.__name__]
        named = [name for name in (*USUAL_NAMES, self.path.stem) if name in found]
        choosers = [name for name in own if hasattr(found[name], "choose")]
        names = named[:1] or choosers or [name for name in own if not name.startswith("_")]
        if len(names) != 1:
            cause = f"Its bot could be {listed(names, 'or')}" if names else "It has no bot"
            raise SetupError(f"{cause}. Call the bot's function `bot`.")
        return found[names[0]]


def _could_play(thing: object) -> bool:
    if inspect.isclass(thing) or hasattr(thing, "choose"):
        return hasattr(thing, "choose") and not inspect.ismodule(thing)
    return callable(thing)


def from_folder(folder: str | os.PathLike[str]) -> dict[str, BotFile]:
    """The bots for `tournament(..., forfeit=True)`, by their files' names.

    A file whose name begins with `_` is no bot, but the bots may import it.
    """
    home = Path(folder).expanduser().resolve()
    if not home.is_dir():
        raise SetupError(f"There is no folder {home}.")
    paths = [path for path in sorted(home.iterdir()) if not path.name.startswith((".", "_"))]
    return {path.stem: BotFile(path) for path in paths if path.suffix.lower() == ".py"}
