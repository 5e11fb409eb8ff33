"""The games for other tools: `adapters.pettingzoo` and `adapters.openspiel`, each an extra."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tentacles_nb.adapters import openspiel, pettingzoo

__all__ = ["openspiel", "pettingzoo"]


def __getattr__(name: str) -> Any:
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
