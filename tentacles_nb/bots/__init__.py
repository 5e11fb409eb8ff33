"""Bots choose a move from a view alone."""

from tentacles_nb.bots.folder import from_folder
from tentacles_nb.bots.shipped import ladder, make, names

__all__ = ["from_folder", "ladder", "make", "names"]
