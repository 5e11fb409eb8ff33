from . import reference
from .catalogue import exercises
from .chart import bars
from .guided import guided_game
from .hand_in_page import hand_in
from .hub_page import door, hub, notice, reset_button
from .marking import results
from .model import Exercise
from .navigation import nav
from .quiz_page import quiz
from .showing import exercise

__all__ = [
    "Exercise",
    "bars",
    "door",
    "exercise",
    "exercises",
    "guided_game",
    "hand_in",
    "hub",
    "nav",
    "notice",
    "quiz",
    "reference",
    "reset_button",
    "results",
]
