"""For the table on game night: the rules to search, a gallery of the cards, and an aid to print.

Each game's module here draws its own cards and aid.
"""

from tentacles_nb.course.reference.rulebook import rules
from tentacles_nb.course.reference.search import search
from tentacles_nb.course.reference.sheets import aid, gallery

__all__ = ["aid", "gallery", "rules", "search"]
