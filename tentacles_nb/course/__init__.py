"""The course: exercises as data, and the widgets and links that make pages of them.

Widgets load on first use, so `exercises()` needs only the engines.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tentacles_nb.course.catalogue import exercises
from tentacles_nb.course.pages import nav

if TYPE_CHECKING:
    from tentacles_nb.course.panel import notice

__all__ = ["exercises", "nav", "notice"]

_WIDGETS = {"notice": "panel"}


def __getattr__(name: str) -> Any:
    if name in _WIDGETS:
        return getattr(import_module(f"{__name__}.{_WIDGETS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
