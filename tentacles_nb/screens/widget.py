"""The one widget: it carries a session's messages through a Jupyter kernel."""

import json
from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets
from traitlets.log import get_logger

from tentacles_nb.screens.html import asset
from tentacles_nb.screens.session import Message, Session


class Widget(anywidget.AnyWidget):
    """It has its session's members too, such as a board's `game`."""

    _esm = asset("screens/surface.js")
    # Both are JSON, since ipywidgets walks every nested value that it sends.
    scene = traitlets.Unicode("{}").tag(sync=True)
    assets = traitlets.Unicode("{}").tag(sync=True)

    def __init__(self, session: Session) -> None:
        self._assets: dict[str, str] = {}
        super().__init__()
        self.session = session
        session.log = get_logger()  # The kernel's own, which writes to the server's log.
        self.on_msg(self._receive)
        session.connect(self._pass_on)

    def _receive(self, _: object, message: Message, files: Sequence[memoryview]) -> None:
        self.session.receive(message, b"".join(files))

    def _pass_on(self, message: Message, file: bytes | None) -> None:
        if "scene" not in message:
            self.send(dict(message), [] if file is None else [file])
            return
        if new := [path for path in message["scene"]["assets"] if path not in self._assets]:
            self._assets |= {path: asset(path) for path in new}
            self.assets = json.dumps(self._assets)
        self.scene = json.dumps(message["scene"])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "session":
            raise AttributeError(name)
        return getattr(self.session, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in dir(self.session) if name[0] != "_")]

    def close(self) -> None:
        if hasattr(self, "session"):
            self.session.close()
        if self.comm:
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        data = {**data, "text/plain": repr(self), **self.session.screen.still()}
        if "image/png" in data:
            metadata = {**metadata, "image/png": {"alt": repr(self), "width": 500}}
        saved = self.session.screens[0].saved()
        return data, {**metadata, "tentacles": saved} if saved else metadata

    def __repr__(self) -> str:
        return repr(self.session)
