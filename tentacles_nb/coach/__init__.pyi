from .puzzle_page import puzzle_panel
from .review_page import review_panel

__all__ = ["puzzle_panel", "review_panel"]
