"""Learn, play and study Reef Friends and Consentacle.

Importing this package loads the engines alone. Boards, bots and analysis load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tentacles_nb import consentacle, reef
from tentacles_nb.core import display as _display
from tentacles_nb.core.errors import (
    CardError,
    IllegalMove,
    RecordError,
    SetupError,
    UnreadableMove,
)
from tentacles_nb.core.lazy import load_name as _load_name

if TYPE_CHECKING:
    from tentacles_nb import adapters, analysis, bots, course
    from tentacles_nb.boards.board import board
    from tentacles_nb.files import load, load_cards, save

__all__ = [
    "CardError",
    "IllegalMove",
    "RecordError",
    "SetupError",
    "UnreadableMove",
    "adapters",
    "analysis",
    "board",
    "bots",
    "consentacle",
    "course",
    "load",
    "load_cards",
    "reef",
    "save",
]

_PACKAGES = ("adapters", "analysis", "bots", "course")
_FUNCTIONS = {"board": "boards.board", "load": "files", "load_cards": "files", "save": "files"}


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    return _load_name(__name__, _FUNCTIONS, name)


def __dir__() -> list[str]:
    return __all__


def _paint(view: Any) -> str:
    from tentacles_nb.boards.face import picture

    return picture(view)


_display.set_painter(_paint)
