"""The hub's list of the games that this browser has left unfinished."""

import time
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.controls import alert, button
from tentacles_nb.boards.html import h
from tentacles_nb.boards.screen import Fields, Screen
from tentacles_nb.boards.surface import Surface
from tentacles_nb.core.words import counted, listed
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.store import Summary
from tentacles_nb.tables.stored_game import HOST, WATCH

MOST_LISTED = 50
# A game that the hub holds behind its notice is not listed either.
_BEHIND_NOTICE = """
body:has([data-gate={name}]:not([data-accepted]))
:is([data-game={name}], .tn-unfinished:not(:has(li:not([data-game={name}]))))
{{ display: none !important }}"""


class Unfinished(Screen):
    label = "<Unfinished games>"
    assets = ("studio/play.css", "studio/play.js")
    secrets: Sequence[str] = ()

    def edit(self, fields: Fields) -> None:
        self.secrets = fields.get("secrets", "").split()

    def draw(self) -> Markup:
        return h("tn-unfinished", listing(self.secrets))


def unfinished_games() -> Surface:
    """Draws nothing when there are none, or where games aren't kept."""
    return Surface(Unfinished())


def listing(secrets: Sequence[str]) -> Markup:
    try:
        store = visit.store() if secrets else None
        found = [(secret, store.summary(secret)) for secret in secrets[:MOST_LISTED] if store]
    except TableError as error:
        return alert(str(error))
    rows = [
        _row(secret, table)
        for secret, table in found
        if table and not table.over and visit.is_served(table.game)
    ]
    if not rows:
        return Markup()
    style = h(
        "style",
        [Markup(_BEHIND_NOTICE).format(name=name) for name in filter(visit.is_served, games.NAMES)],
    )
    heading, shown = h("h2", "Your unfinished games"), h("ul", rows, cls="tn-games")
    return h("div", style, heading, shown, cls="tn-unfinished")


def _row(secret: str, table: Summary) -> Markup:
    title = f"{games.get(table.game).title}: {listed([seat.name for seat in table.seats])}"
    facts = [counted(table.moves, "move"), _ago(time.time() - table.touched)]
    action = "Carry on"
    if table.role == WATCH:
        action = "Watch"
    elif table.role != HOST:
        facts.insert(0, f"You are {table.seats[int(table.role)].name}")
    elif table.shared:
        action = "Show the links"
    link = f"{table.game}/{table.page}.ipynb?seat={secret}"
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
