"""A page's one socket, whose other end is socket.js. Its sessions live as long as it does."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from time import monotonic
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tentacles_nb.files.records import LARGEST_RECORD
from tentacles_nb.hosts.pages.letters import Letters
from tentacles_nb.hosts.server.handlers import Handler

MOST_UNSENT = 500  # Letters that a browser hasn't taken. Past that it is dropped, and comes back.


class Dismissal(IntEnum):
    """Why the server closes a socket. socket.js has the same numbers."""

    CONFUSED = 4000
    FULL = 4001
    STALE = 4002
    GAVE_WAY = 4003


class LiveHandler(WebSocketHandler, Handler):  # type: ignore[misc]  # Tornado's check of origin
    max_message_size = 2 * LARGEST_RECORD  # So that a file just too large is told so.
    ping_interval = ping_timeout = 30  # A page that has vanished is noticed within a minute.
    client = seat = ""
    active_at = 0.0
    _letters: Letters | None = None
    _unsent = 0

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *arguments: str, **_: str) -> None:
        self.set_nodelay(True)

    async def on_message(self, data: str | bytes) -> None:
        text, _, file = data.partition(b"\n") if isinstance(data, bytes) else (data, b"", b"")
        self.active_at = monotonic()
        try:
            letter = json.loads(text)
            if self._letters:
                self._letters.deliver(int(letter["place"]), letter["message"], file)
            else:
                self._greet(letter)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            self._dismiss(Dismissal.CONFUSED)
        await asyncio.sleep(0)  # A page that floods the server takes turns with the others.

    def _greet(self, hello: Mapping[str, Any]) -> None:
        server = self.server
        page = server.folder.shipped(self.path_args[0])
        if not page or hello["version"] != self.version_of(page):
            return self._dismiss(Dismissal.STALE)
        self.client, seat = self.request.remote_ip or "", str(hello.get("seat"))
        self.seat = seat if server.tables and server.tables.is_players(seat) else ""
        if not server.room.admit(self):
            return self._dismiss(Dismissal.FULL)
        run = self.begin_run(page, str(hello["device"])[:40])
        self._letters = Letters(run, hello["assets"][:100], self._send)
        return self._send({"welcome": True})

    def _send(self, letter: Mapping[str, object], file: bytes | None = None) -> None:
        text = json.dumps(letter)
        with suppress(WebSocketClosedError):
            data = text if file is None else b"\n".join([text.encode(), file])
            self.write_message(data, binary=file is not None).add_done_callback(self._sent)
            self._unsent += 1
        if self._unsent > MOST_UNSENT:
            self.close()

    def _sent(self, sending: asyncio.Future[None]) -> None:
        self._unsent -= 1
        if not sending.cancelled():
            sending.exception()  # A tab may leave meanwhile, and that is no error.

    def give_way(self) -> None:
        self._dismiss(Dismissal.GAVE_WAY)

    def _dismiss(self, why: Dismissal) -> None:
        self.close(int(why))
        self.on_close()

    def on_close(self) -> None:
        self.server.room.leave(self)
        if self._letters:
            self._letters.run.close()
            self._letters = None
