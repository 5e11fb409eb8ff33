"""Simulation, tournaments, odds and search. Each name loads numpy and numba on first use."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
