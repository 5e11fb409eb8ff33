from . import reference
from .catalogue import exercises
from .exercise_page import exercise
from .guided import guided_game
from .hub_page import hub, notice, reset_button
from .pages import nav
from .quiz_page import quiz

__all__ = [
    "exercise",
    "exercises",
    "guided_game",
    "hub",
    "nav",
    "notice",
    "quiz",
    "reference",
    "reset_button",
]
