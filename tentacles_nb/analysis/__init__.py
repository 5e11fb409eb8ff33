"""Simulation, tournaments, odds and search. Each name loads numpy and numba on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tentacles_nb.analysis.consentacle.hindsight import hindsight
    from tentacles_nb.analysis.estimates import Estimate
    from tentacles_nb.analysis.runs import Run, simulate
    from tentacles_nb.analysis.tournaments import Tournament, tournament

__all__ = ["Estimate", "Run", "Tournament", "hindsight", "simulate", "tournament"]

_HOMES = {
    "Estimate": "estimates",
    "Run": "runs",
    "Tournament": "tournaments",
    "hindsight": "consentacle.hindsight",
    "simulate": "runs",
    "tournament": "tournaments",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
