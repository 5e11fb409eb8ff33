"""The hub's list of the games that this browser has left unfinished."""

import time
from contextlib import closing
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.boards.html import h, join
from tentacles_nb.core.words import counted, listed
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.panel import Panel
from tentacles_nb.tables.store import Store, Summary
from tentacles_nb.tables.table import HOST, WATCH

MOST_LISTED = 50
# A game that the hub holds behind its notice is not listed either.
_BEHIND_NOTICE = """
body:has([data-gate={name}]:not([data-accepted]))
:is([data-game={name}], .tn-unfinished:not(:has(li:not([data-game={name}]))))
{{ display: none !important }}"""


def unfinished_games() -> Panel:
    """Draws nothing when there are none, or where games aren't kept."""

    def receive(message: Any) -> None:
        if folder := visit.data_folder():
            secrets = [str(secret) for secret in message["secrets"][:MOST_LISTED]]
            panel.html = _listing(folder, secrets) if secrets else ""

    panel = Panel(receive, listing=True)
    return panel


def _listing(folder: Path, secrets: list[str]) -> Markup:
    try:
        with closing(Store(folder)) as store:
            found = [(secret, store.summary(secret)) for secret in secrets]
    except TableError as error:
        return h("p", str(error), role="alert")
    rows = [
        _row(secret, table)
        for secret, table in found
        if table and not table.over and visit.is_served(table.game)
    ]
    if not rows:
        return join()
    style = h("style", [Markup(_BEHIND_NOTICE).format(name=name) for name in games.NAMES])
    heading, shown = h("h2", "Your unfinished games"), h("ul", rows, cls="tn-games")
    return h("div", style, heading, shown, cls="tn-unfinished")


def _row(secret: str, table: Summary) -> Markup:
    title = f"{games.title(table.game)}: {listed([seat.name for seat in table.seats])}"
    facts = [counted(table.moves, "move"), _ago(time.time() - table.touched)]
    action = "Carry on"
    if table.role == WATCH:
        action = "Watch"
    elif table.role != HOST:
        facts.insert(0, f"You are {table.seats[int(table.role)].name}")
    elif table.shared:
        action = "Show the links"
    link = f"{table.game}/play.ipynb?seat={secret}"
    return h(
        "li",
        h("div", h("b", title), h("small", " · ".join(facts))),
        h("a", action, href=link, aria_label=f"{action}: {title}"),
        h("button", "Forget", data_forget=secret, aria_label=f"Forget {title}"),
        data_game=table.game,
    )


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
