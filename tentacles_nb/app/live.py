"""A page's one socket, whose other end is live.js. The page's kernel lives as long as it does.

A browser can only send messages to its own page's surfaces. Each is JSON, or JSON, a line break
and a file.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.websocket import WebSocketMixin
from tornado import web
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tentacles_nb.app.handlers import Handler
from tentacles_nb.app.kernels.kernel import KernelLost
from tentacles_nb.app.visitors import DROPPED_SECONDS, Full, Reason, Visitor
from tentacles_nb.files.records import LARGEST_RECORD

GOODBYES = (1000, 1001)


class LiveHandler(WebSocketMixin, WebSocketHandler, Handler):
    visitor: Visitor | None = None
    max_message_size = 2 * LARGEST_RECORD  # So that a file just too large is told so.

    @ws_authenticated
    async def get(self, path: str) -> None:
        self.path = path
        await super().get()

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self) -> None:
        super().open()
        self.set_nodelay(True)

    async def on_message(self, data: str | bytes) -> None:
        text, *files = data.split(b"\n", 1) if isinstance(data, bytes) else (data,)
        try:
            letter = json.loads(text)
            if self.visitor:
                await self.visitor.tell(int(letter["slot"]), dict(letter["message"]), files)
            else:
                self._greet(letter.get("token"), letter.get("version"), str(letter["query"]))
        except Full:
            self.dismiss(Reason.FULL)
        except (KernelLost, web.HTTPError, AttributeError, KeyError, TypeError, ValueError):
            self.visitor.end() if self.visitor else self.dismiss(Reason.LOST)

    def _greet(self, token: object, version: object, query: str) -> None:
        if token:
            self.visitor = self.site.room.find(str(token))
        elif (page := self.find_page(self.path)).version != version or not version:
            return self.dismiss(Reason.STALE)
        else:
            self.visitor = self.admit(page, query)
            if rendering := self.site.kept.find(page.version):
                self.visitor.frozen = rendering.frozen
                self.visitor.note_assets([o for cell in rendering.cells for o in cell])
        return self.visitor.attach(self) if self.visitor else self.dismiss(Reason.LOST)

    def send(self, message: Mapping[str, object], file: bytes | None = None) -> None:
        text = json.dumps(message)
        with suppress(WebSocketClosedError):
            data = text if file is None else b"\n".join([text.encode(), file])
            sent = self.write_message(data, binary=file is not None)
            sent.add_done_callback(lambda sent: sent.exception())  # A tab may leave meanwhile.

    def dismiss(self, reason: Reason) -> None:
        self.close(int(reason))

    def on_close(self) -> None:
        if self.ping_callback:
            self.ping_callback.stop()
        if self.visitor and self.visitor.browser is self:
            self.visitor.leave_alone(DROPPED_SECONDS)
            if self.close_code in GOODBYES:
                self.visitor.end()
