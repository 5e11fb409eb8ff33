"""One stored game, as one link holds it."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.files.records import MOST_MOVES, from_record, to_record
from tentacles_nb.tables.database import Database, TableError

HOST, WATCH = "host", "watch"
POLL_SECONDS = 0.025
RETRY_SECONDS = 1.0

GONE = "This game is no longer kept on this server."
UNREADABLE = "This saved game is damaged and can't be replayed. It has been left as it is."


class Seat(NamedTuple):
    name: str
    bot: str | None = None


class StoredGame:
    """`game` is only ever a position that is on disk.

    The host's link holds every person's seat, until the table is shared. From then on it holds
    none, and only lists the other links.
    """

    game: Game

    def __init__(self, database: Database, number: int, role: str, secret: str) -> None:
        self._database, self.number, self.role, self.secret = database, number, role, secret
        self._rewrites = -1
        self.seats: tuple[Seat, ...] = ()
        self.shared = self.assisted = self.has_rematch = False
        self.page = ""
        self.refresh()

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(player for player, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def held(self) -> tuple[int, ...]:
        """The seats whose views this link may see."""
        if self.role == HOST:
            return () if self.shared else self.people
        return () if self.role == WATCH else (int(self.role),)

    def links(self) -> dict[str, str]:
        """The secrets that this link may know, by role."""
        if self.role != HOST:
            return {self.role: self.secret}
        with self._database.reading() as db:
            query = "SELECT role, secret FROM links WHERE table_id = ?"
            every = dict(map(tuple, db.execute(query, (self.number,))))
        return {role: secret for role, secret in every.items() if self.shared or not role.isdigit()}

    def refresh(self) -> bool:
        """Catch up with the other screens, and say whether anything changed."""
        with self._database.reading() as db:
            return self._catch_up(db)

    async def watch(self, changed: Callable[[str], None]) -> None:
        """Call `changed` after what other screens do, with any trouble in reading it, or ""."""
        trouble = ""
        while True:
            await asyncio.sleep(RETRY_SECONDS if trouble else POLL_SECONDS)
            before = trouble, self.has_rematch, self.assisted
            try:
                moved, trouble = self.refresh(), ""
            except TableError as error:
                moved, trouble = False, str(error)
            if moved or before != (trouble, self.has_rematch, self.assisted):
                changed(trouble)

    def play(self, player: int, step: Callable[[Game], Game]) -> None:
        """Store the move that `step` makes for `player` on the latest position.

        No other screen can move meanwhile, so `step` can leave an answered decision alone.
        """
        with self._database.writing() as db:
            self._catch_up(db)
            runs_bots = self.role != WATCH and self.seats[player].bot is not None
            if player not in self.held and not runs_bots:
                raise TableError("This link doesn't hold that seat.")
            if self.game.moves_made >= MOST_MOVES:
                raise TableError(f"A game can't go on past {MOST_MOVES:,} moves.")
            if (after := step(self.game)) is not self.game:
                write_moves(db, self.number, after, self.game.moves_made)
        self.game = after

    def rewrite(self, change: Callable[[Game], Game], *, assisted: bool = False) -> None:
        """Replace the game with what `change` makes of the latest one, as an undo does."""
        with self._database.writing() as db:
            self._catch_up(db)
            if (after := change(self.game)) is self.game:
                return
            db.execute(
                "UPDATE tables SET start = ?, assisted = assisted OR ?, rewrites = rewrites + 1"
                " WHERE id = ?",
                (start_of(after), assisted, self.number),
            )
            db.execute("DELETE FROM moves WHERE table_id = ?", (self.number,))
            write_moves(db, self.number, after, 0)
        self._rewrites += 1
        self.game, self.assisted = after, self.assisted or assisted

    def assist(self) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE tables SET assisted = 1 WHERE id = ?", (self.number,))
        self.assisted = True

    @property
    def remember(self) -> bool:
        """This link's own setting, so that a reload doesn't show what was left to memory."""
        with self._database.reading() as db:
            query = "SELECT count(*) FROM links WHERE secret = ? AND NOT remember"
            return not db.execute(query, (self.secret,)).fetchone()[0]

    @remember.setter
    def remember(self, on: bool) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE links SET remember = ? WHERE secret = ?", (on, self.secret))

    def share(self) -> None:
        """Give each person their own screen from now on."""
        if self.role != HOST:
            raise TableError("Only the screen that started this game can share it.")
        with self._database.writing() as db:
            query = "UPDATE tables SET shared = 1, rewrites = rewrites + 1 WHERE id = ?"
            db.execute(query, (self.number,))
        self.refresh()

    def _catch_up(self, db: sqlite3.Connection) -> bool:
        query = "SELECT moves, rewrites, rematch, assisted FROM tables WHERE id = ?"
        counts = db.execute(query, (self.number,)).fetchone()
        if counts is None:
            raise TableError(GONE)
        self.has_rematch = counts["rematch"] is not None
        self.assisted = bool(counts["assisted"])
        rewritten = counts["rewrites"] != self._rewrites
        if not rewritten and counts["moves"] == self.game.moves_made:
            return False
        row = db.execute("SELECT * FROM tables WHERE id = ?", (self.number,)).fetchone()
        with readable():
            game = from_record(json.loads(row["start"])) if rewritten else self.game
            query = (
                "SELECT player, move FROM moves WHERE table_id = ? AND number >= ? ORDER BY number"
            )
            game = play_all(game, db.execute(query, (self.number, game.moves_made)).fetchall())
            seats = read_seats(row["seats"])
        if game.moves_made != row["moves"] or len(seats) != game.players:
            raise TableError(UNREADABLE)
        self.game, self.seats, self._rewrites = game, seats, row["rewrites"]
        self.shared, self.page = bool(row["shared"]), row["page"]
        return True


def start_of(game: Game) -> str:
    return json.dumps(to_record(game.setup.start()))


def write_moves(db: sqlite3.Connection, table: int, game: Game, first: int) -> None:
    """Store the game's moves from number `first` on."""
    moves = enumerate(game.history[first:], first)
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(table, number, player, str(move)) for number, (player, move) in moves],
    )
    db.execute(
        "UPDATE tables SET moves = ?, over = ?, touched = ? WHERE id = ?",
        (game.moves_made, game.is_over, time.time(), table),
    )


def read_seats(stored: str) -> tuple[Seat, ...]:
    return tuple(Seat(*seat) for seat in json.loads(stored))


@contextmanager
def readable() -> Iterator[None]:
    """A reader's own message could quote a hidden card, so it is never shown."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise TableError(UNREADABLE) from error
