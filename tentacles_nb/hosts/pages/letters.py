"""Python's end of places.js: the letters between a page and its sessions."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from tentacles_nb.hosts.pages.runner import PageRun
from tentacles_nb.screens.html import asset
from tentacles_nb.screens.session import Message

Send = Callable[[Mapping[str, object], bytes | None], None]  # A letter, and a file.


class Letters:
    def __init__(self, run: PageRun, assets: Iterable[str], send: Send) -> None:
        """`assets` are those that the browser has."""
        self.run, self._assets, self._send = run, set(assets), send

    def deliver(self, place: int, message: Message | None, file: bytes) -> None:
        """With no message, it asks for the place's first scene."""
        is_new, session = place not in self.run.sessions, self.run.session(place)
        if is_new:
            session.connect(partial(self._pass_on, place))
        if message is not None:
            session.receive(dict(message), file)

    def _pass_on(self, place: int, message: Message, file: bytes | None) -> None:
        letter = {"place": place, "message": message}
        wanted = message["scene"]["assets"] if "scene" in message else ()
        if new := {path: asset(path) for path in wanted if path not in self._assets}:
            self._assets.update(new)
            letter["assets"] = new
        self._send(letter, file)
