"""The coach: hints, the review of a game, and puzzles. Numba loads when it first has to think."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
