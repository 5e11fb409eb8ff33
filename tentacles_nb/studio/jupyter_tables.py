"""Opens the games that version 0.2 stored on a Jupyter server, such as a JupyterHub's."""

import json
import sqlite3
from contextlib import closing

from platformdirs import user_data_path

from tentacles_nb.boards.match import HUMAN
from tentacles_nb.core.protocol import play_all
from tentacles_nb.files.records import Record, from_record
from tentacles_nb.studio.tables import HOST, TableError

NO_TABLES = "This link is for a game on a tentacles-nb server, and it isn't stored here."


def stored_record(secret: str, game: str) -> tuple[Record, bool]:
    """The record, and its "Remember for me". All those games were for one screen."""
    file = user_data_path("tentacles-nb", appauthor=False) / "jupyter" / "tables.sqlite3"
    if not file.is_file():
        raise TableError(NO_TABLES)
    with closing(sqlite3.connect(file)) as db:
        table = db.execute(
            "SELECT id, start, seats, assisted, remember FROM links JOIN tables ON id = table_id"
            " WHERE secret = ? AND role = ? AND game = ? AND NOT shared",
            (secret, HOST, game),
        ).fetchone()
        if not table:
            raise TableError(NO_TABLES)
        number, start, seats, assisted, remember = table
        query = "SELECT player, move FROM moves WHERE table_id = ? ORDER BY number"
        played = play_all(from_record(json.loads(start)), db.execute(query, (number,)))
    names, bots = zip(*json.loads(seats), strict=True)
    return Record(played, names, bool(assisted), tuple(b or HUMAN for b in bots)), bool(remember)
