"""Learn, play and study tabletop games.

Importing this package loads the engines alone. The other names, which `__init__.pyi` lists, load
on first use.
"""

from collections.abc import Callable
from functools import cache

from tentacles_nb import games  # noqa: F401
from tentacles_nb.core import display as _display
from tentacles_nb.core import protocol as _protocol
from tentacles_nb.core.errors import (  # noqa: F401
    CardError,
    CardWarning,
    IllegalMove,
    RecordError,
    SetupError,
    UnreadableMove,
)

__version__ = "0.3.0"


@cache
def _lazy() -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    import lazy_loader  # Not sooner, since the engines need only the standard library.

    return lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    return _lazy()[2] if name == "__all__" else _lazy()[0](name)


def __dir__() -> list[str]:
    return _lazy()[1]()


def _paint(view: _protocol.View) -> str:
    from tentacles_nb.boards.design import picture

    return picture(view)


_display.set_painter(_paint)
