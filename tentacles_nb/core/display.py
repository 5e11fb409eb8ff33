"""Lets a game draw itself in a notebook, although the engine imports no art."""

from collections.abc import Callable

from tentacles_nb.core.protocol import View

_painters: list[Callable[[View], str]] = []


def set_painter(painter: Callable[[View], str]) -> None:
    _painters[:] = [painter]


def paint(view: View) -> str:
    return _painters[0](view)
