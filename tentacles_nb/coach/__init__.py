"""The coach: hints, the review of a game, and puzzles. Numba loads when it first has to think."""

from tentacles_nb.coach.hint import show_hint
from tentacles_nb.coach.puzzle_page import puzzle_panel
from tentacles_nb.coach.review_page import review_panel

__all__ = ["puzzle_panel", "review_panel", "show_hint"]
