"""Where a student downloads their stars. It all happens in the browser, which keeps them."""

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import LONGEST_NAME
from tentacles_nb.screens.controls import text_field
from tentacles_nb.screens.html import PROGRESS, h
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown


def hand_in(game: str) -> Session:
    """A form that saves this game's stars, and no other's, as a file for `results`."""
    spec = games.get(game)
    if spec.notice:
        raise SetupError("Results are handed in for a game that suits all ages.")
    name = text_field("student", "Your name", "", autocomplete="name", maxlength=LONGEST_NAME)
    save = h("button", "Download my results", type="submit", cls="tn-button primary lit")
    form = h("form", name, save, cls="tn-row")
    body = h("div", form, h("p", role="status"), data_hand_in=spec.name, cls="tn-own-task")
    return shown(
        Session(
            Fixed("<Hand in your results>", body, "course/task.css", PROGRESS, "course/hand_in.js")
        )
    )
