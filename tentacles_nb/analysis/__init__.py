"""Simulation, tournaments, odds and search. Each name loads numpy and numba on first use."""

from typing import TYPE_CHECKING, Any

from tentacles_nb.core.lazy import load_name as _load_name

if TYPE_CHECKING:
    from tentacles_nb.analysis.estimates import Estimate
    from tentacles_nb.analysis.runs import Run, simulate
    from tentacles_nb.analysis.tournaments import Tournament, tournament
    from tentacles_nb.consentacle.fast.hindsight import hindsight

__all__ = ["Estimate", "Run", "Tournament", "hindsight", "simulate", "tournament"]

_HOMES = {
    "Estimate": "estimates",
    "Run": "runs",
    "Tournament": "tournaments",
    "hindsight": "..consentacle.fast.hindsight",
    "simulate": "runs",
    "tournament": "tournaments",
}


def __getattr__(name: str) -> Any:
    return _load_name(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
