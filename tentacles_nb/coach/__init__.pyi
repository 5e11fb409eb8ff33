from .hints import hint
from .mistakes import review
from .puzzle_page import puzzle_panel
from .review_page import review_panel

__all__ = ["hint", "puzzle_panel", "review", "review_panel"]
