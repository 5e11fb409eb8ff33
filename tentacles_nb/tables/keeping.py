"""Keeps the game of a board that another page has laid out, such as a lesson's."""

from contextlib import suppress

from tentacles_nb.boards.board import Board
from tentacles_nb.boards.html import h
from tentacles_nb.core.protocol import Game
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.match import stored_seats
from tentacles_nb.tables.panel import Panel
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.table import HOST, Table


def kept_table(game: str) -> Table | None:
    """The one-screen table that the page's address names, if there is one."""
    folder, secret = visit.data_folder(), visit.secret()
    if folder and secret:
        with suppress(TableError):
            table = Store(folder).open(secret, game)
            if table.role == HOST and not table.shared:
                return table
    return None


def keep(board: Board, table: Table | None) -> None:
    """Store each move before it is drawn. A new table waits for the first move."""
    folder, match = visit.data_folder(), board.match
    if folder is None:
        return
    panel, stored = Panel(lambda _: None), match.game

    def unless_moved_on(latest: Game) -> Game:
        if latest != stored and latest != match.game:
            raise TableError("It has gone on in another tab.")
        return match.game

    def store() -> None:
        nonlocal table, stored
        try:
            table = table or Store(folder).create(match.game, stored_seats(match))
            table.rewrite(unless_moved_on, assisted=match.assisted)
        except TableError as error:
            panel.html = h("p", f"This game is not being kept. {error}", role="alert")
        else:
            stored, panel.current, panel.html = match.game, table.secret, ""

    match.listeners.insert(0, store)
    board.children = (*board.children, panel)
