"""With no server, the browser keeps a page's latest game as a record.

SQLite can't: JupyterLite writes a file only when it is closed, and has no locks. A record holds
every hand, so it is sent only where the engine is in that same browser.
"""

import json

from tentacles_nb.boards.match import Match
from tentacles_nb.core import browser
from tentacles_nb.core.errors import RecordError
from tentacles_nb.files import records


def key(game: str, page: str) -> str:
    """Empty anywhere but in a browser. The number is the format's."""
    return f"tentacles-nb.game.1.{game}.{page}" if browser.IN_BROWSER else ""


def write(record: records.Record, remember: bool) -> str:
    return json.dumps({"remember": remember, "record": records.to_record(*record)})


def read(kept: str, game: str) -> tuple[Match, bool]:
    """The match, and its "Remember for me". May raise a GameError."""
    try:
        data = json.loads(kept)
        record, remember = data["record"], bool(data["remember"])
    except (ValueError, LookupError, TypeError):
        raise RecordError("It is damaged.") from None
    match = Match.from_record(records.open_record(record, game))
    match.first_move = 0
    return match, remember
