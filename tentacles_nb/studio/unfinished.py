"""The list of the games that this browser has left unfinished."""

import time
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core.words import counted, listed
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fixed
from tentacles_nb.screens.surface import Surface
from tentacles_nb.tables.store import Store, Summary
from tentacles_nb.tables.stored_game import HOST, WATCH

MOST_LISTED = 50
# A game that the hub holds behind its notice is not listed either.
_BEHIND_NOTICE = """
body:has([data-gate={name}]:not([data-accepted]))
:is([data-game={name}], .tn-unfinished:not(:has(li:not([data-game={name}]))))
{{ display: none !important }}"""


def unfinished_games() -> Surface:
    """Its script asks the app for the `listing`. Where games aren't kept, it draws nothing."""
    assets = "studio/play.css", "studio/play.js"
    return Surface(Fixed("<Unfinished games>", h("tn-unfinished", data_own=True), *assets))


def listing(
    store: Store, secrets: Sequence[str], only: str | None = None, page_of: str = ""
) -> Markup:
    """For the hub, or for a page of one game. May raise TableError."""
    served = [name for name in ([only] if only else games.NAMES) if page_of in ("", name)]
    found = [(secret, store.summary(secret)) for secret in secrets[:MOST_LISTED]]
    rows = [
        _row(secret, table, "" if page_of else f"{table.game}/")
        for secret, table in found
        if table and not table.over and table.game in served
    ]
    if not rows:
        return Markup()
    style = h("style", [Markup(_BEHIND_NOTICE).format(name=name) for name in served])
    heading, shown = h("h2", "Your unfinished games"), h("ul", rows, cls="tn-games")
    return h("div", style, heading, shown, cls="tn-unfinished")


def _row(secret: str, table: Summary, folder: str) -> Markup:
    title = f"{games.get(table.game).title}: {listed([seat.name for seat in table.seats])}"
    facts = [counted(table.moves, "move"), _ago(time.time() - table.touched)]
    action = "Carry on"
    if table.role == WATCH:
        action = "Watch"
    elif table.role != HOST:
        facts.insert(0, f"You are {table.seats[int(table.role)].name}")
    elif table.shared:
        action = "Show the links"
    link = f"{folder}{table.page}.ipynb?seat={secret}"
    return h(
        "li",
        h("div", h("b", title), h("small", " · ".join(facts))),
        h("a", action, href=link, aria_label=f"{action}: {title}", cls="tn-button primary lit"),
        button("Forget", None, data_forget=secret, aria_label=f"Forget {title}"),
        data_game=table.game,
    )


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
