"""Where a pupil sees their results, downloads them, or opens them on another computer.

It all happens in the browser, which keeps them: see hand_in.js.
"""

import json

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import LONGEST_NAME
from tentacles_nb.course.catalogue import titles
from tentacles_nb.screens.controls import button, row, text_field
from tentacles_nb.screens.html import PROGRESS, h
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.session import Session, shown

_STILL = (
    "When this page is live, it lists the stars that your browser has kept, saves them as a file, "
    "and opens a file that you saved on another computer."
)


def hand_in(game: str) -> Session:
    """A form that saves this game's progress, and no other's, as a file for `results`."""
    spec = games.get(game)
    if spec.notice:
        raise SetupError("Results are handed in for a game that suits all ages.")
    name = text_field("student", "Your name", "", autocomplete="name", maxlength=LONGEST_NAME)
    save = h("button", "Download my results", type="submit", cls="tn-button primary lit")
    body = h(
        "div",
        h("form", name, save, cls="tn-row"),
        h("p", role="status", data_part="status"),
        h("h2", "What your file holds"),
        h("div", data_part="list"),
        h("details", h("summary", "The file itself"), h("pre", data_part="file")),
        h("h2", "On another computer"),
        h("p", "Open your file there, on this page, and go on from where you were."),
        row(
            button("Open my results file", None, data_part="open"),
            h("input", type="file", hidden=True, accept=".json,application/json"),
        ),
        h("div", role="status", data_part="opened"),
        data_hand_in=spec.name,
        data_titles=json.dumps(titles(spec.name)),
        data_own=True,
        cls="tn-own-task tn-hand-in",
    )
    assets = "course/task.css", PROGRESS, "course/hand_in.js"
    return shown(Session(Fixed("<Hand in your results>", body, *assets, still=h("p", _STILL))))
