"""Lets a game draw itself in a notebook, although the engine imports no art."""

from collections.abc import Callable
from typing import Any

_painters: list[Callable[[Any], str]] = []


def set_painter(painter: Callable[[Any], str]) -> None:
    _painters[:] = [painter]


def paint(view: Any) -> str:
    return _painters[0](view)
