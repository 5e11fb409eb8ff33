"""A folder of Python files, with one bot in each. Nothing here runs a file until asked to."""

import inspect
import os
import sys
from collections import Counter
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import listed

USUAL_NAMES = ("my_bot", "MyBot", "bot", "choose", "Bot")  # The unit teaches the first.


class Entry(NamedTuple):
    """What was found in a file."""

    file: str
    plays: str = ""  # The name of its bot, if it has one.
    others: tuple[str, ...] = ()  # What else could have been its bot.
    guessed: bool = False  # Whether the bot was found by trying it, and not by its name.
    imports: tuple[str, ...] = ()  # The folder's other files that it loaded.


class BotFile(NamedTuple):
    path: Path

    def load(self, gives_move: Callable[[object], bool]) -> tuple[object, Entry]:
        """Run the file, and give its bot: one with a usual name, or else the only one that moves.

        The bot is None if the file has none.
        """
        module = ModuleType(f"bot {self.path.stem}")
        module.__file__, sys.modules[module.__name__] = str(self.path), module
        # Last, so that a pupil's random.py doesn't hide Python's.
        sys.path.append(str(self.path.parent))
        SourceFileLoader(module.__name__, module.__file__).exec_module(module)
        found = {name: thing for name, thing in vars(module).items() if _could_play(thing)}
        named = [name for name in USUAL_NAMES if name in found]
        own = [n for n in found if getattr(found[n], "__module__", "") == module.__name__]
        own = [n for n in found if n not in named and n in (*own, self.path.stem)]
        own = [name for name in own if _takes_a_view(found[name]) and not name.startswith("_")]
        movers = [] if named else [name for name in own if gives_move(found[name])]
        choosers = [name for name in movers if hasattr(found[name], "choose")]
        best = named[:1] or [name for name in movers if name == self.path.stem] or choosers
        if len(best := best or movers) > 1:
            raise SetupError(f"Its bot could be {listed(best, 'or')}. Call the right one my_bot.")
        plays = best[0] if best else ""
        others = tuple(n for n in (*named, *own) if not plays or found[n] is not found[plays])
        entry = Entry(printable(self.path.name), plays, others, not named, self._imports())
        return found.get(plays), entry

    def _imports(self) -> tuple[str, ...]:
        paths = {Path(getattr(each, "__file__", None) or "") for each in [*sys.modules.values()]}
        beside = [path for path in paths if path.parent == self.path.parent and path != self.path]
        return tuple(sorted(printable(path.name) for path in beside))


def _could_play(thing: object) -> bool:
    if inspect.isclass(thing) or hasattr(thing, "choose"):
        return hasattr(thing, "choose") and not inspect.ismodule(thing)
    return callable(thing)


def _takes_a_view(thing: Callable[..., object]) -> bool:
    try:
        if not hasattr(thing, "choose"):
            signature = inspect.signature(thing)
            signature.bind(None, **dict.fromkeys({"rng"} & signature.parameters.keys()))
    except (TypeError, ValueError):
        return False
    return True


def printable(words: str) -> str:
    """A pupil's words go to a terminal, where control characters would act."""
    return "".join(letter if letter.isprintable() else " " for letter in words)


def from_folder(folder: str | os.PathLike[str]) -> dict[str, BotFile]:
    """The bots for `tournament(..., forfeit=True)`, by their files' names.

    A file whose name begins with `_` is no bot, but the bots may import it.
    """
    paths = [path for path in _contents(folder) if not _objection(path)]
    bots, seen = {}, Counter[str]()
    for path in paths:
        seen[name := printable(path.stem)] += 1
        bots[name if seen[name] == 1 else f"{name} /{seen[name]}"] = BotFile(path)
    return bots


def passed_over(folder: str | os.PathLike[str]) -> dict[Path, str]:
    """Why `from_folder` leaves out each other thing there, but for what systems scatter."""
    return {path: why for path in _contents(folder) if (why := _objection(path))}


def _contents(folder: str | os.PathLike[str]) -> list[Path]:
    home = Path(folder).expanduser().resolve()
    if not home.is_dir():
        raise SetupError(f"There is no folder {home}.")
    return [path for path in sorted(home.iterdir()) if not _is_litter(path)]


def _is_litter(path: Path) -> bool:
    hidden = path.name.startswith(".") and path.suffix.lower() != ".py"
    return hidden or path.name.startswith("._") or path.name == "__pycache__"


def _objection(path: Path) -> str:
    if path.is_dir():
        return "It is a folder. Move its bots up into this one."
    if path.suffix.lower() != ".py":
        return "It is not a .py file."
    if path.name.startswith(("_", ".")):
        return (
            f"Its name begins with {path.name[0]}, which keeps a file out. Rename it to enter it."
        )
    return ""
