"""The course: exercises as data, and the widgets and links that make pages of them.

Widgets load on first use, so `exercises()` needs only the engines.
"""

from typing import TYPE_CHECKING, Any

from tentacles_nb.core.lazy import load_name as _load_name
from tentacles_nb.course.catalogue import exercises
from tentacles_nb.course.pages import nav

if TYPE_CHECKING:
    from tentacles_nb.course.examiner import quiz
    from tentacles_nb.course.front import hub, reset_button
    from tentacles_nb.course.guided import guided_game
    from tentacles_nb.course.panel import notice
    from tentacles_nb.course.widget import exercise

__all__ = ["exercise", "exercises", "guided_game", "hub", "nav", "notice", "quiz", "reset_button"]

_WIDGETS = {
    "exercise": "widget",
    "guided_game": "guided",
    "hub": "front",
    "notice": "panel",
    "quiz": "examiner",
    "reset_button": "front",
}


def __getattr__(name: str) -> Any:
    return _load_name(__name__, _WIDGETS, name)
