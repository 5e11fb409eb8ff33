"""Buttons that move a file between the browser and the kernel.

A file travels as a message when its button is clicked. It is never part of a widget's state,
which every browser on the page would be sent.
"""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tentacles_nb import files, games
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Game
from tentacles_nb.files import records
from tentacles_nb.files.cards import LARGEST_SET

_log = logging.getLogger(__name__)


class _Transfer(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._on_message)

    def _on_message(self, _: object, content: Any, buffers: Sequence[memoryview]) -> None:
        try:
            if self.disabled:
                raise GameError("That isn't possible just now.")
            self._answer(content, buffers)
        except GameError as error:
            self.send({"error": str(error)})
        except Exception as error:  # A callback's exception would otherwise show nowhere.
            _log.exception("A file could not be transferred")
            self.send({"error": f"Something went wrong ({type(error).__name__})."})

    def _answer(self, content: Any, buffers: Sequence[memoryview]) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.label}>"


class Download(_Transfer):
    """On a click, saves the (file name, contents) that `make` returns. A GameError refuses."""

    def __init__(self, label: str, make: Callable[[], tuple[str, bytes | str]]) -> None:
        super().__init__(label=label)
        self._make = make

    def _answer(self, content: Any, buffers: Sequence[memoryview]) -> None:
        name, data = self._make()
        self.send({"save": name}, [data.encode() if isinstance(data, str) else data])


class Upload(_Transfer):
    """Calls `receive(contents, file name)`, and shows the words that it returns or its GameError.

    The browser sends one byte more than `limit` at most, so a huge file is refused at once.
    """

    accept = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)

    def __init__(
        self, label: str, receive: Callable[[bytes, str], str | None], accept: str, limit: int
    ) -> None:
        super().__init__(label=label, accept=accept, limit=limit)
        self._receive = receive

    def _answer(self, content: Any, buffers: Sequence[memoryview]) -> None:
        data = bytes(buffers[0]) if buffers else b""
        self.send({"note": self._receive(data, str(content["name"])) or ""})


def file_name(title: str, kind: str) -> str:
    """A name that every system can store."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "cards"
    return f"{stem}.{kind}"


def download_record(
    current: Callable[[], Game | records.Record], label: str = "Download the game"
) -> Download:
    """`current` gives the game, or a Record with names too, as it is at the click."""

    def make() -> tuple[str, str]:
        found = current()
        record = found if isinstance(found, records.Record) else records.Record(found)
        return file_name(games.title(record.game.name), "json"), records.dumps(*record)

    return Download(label, make)


def upload_record(
    game: str, receive: Callable[[records.Record], object], label: str = "Open a saved game"
) -> Upload:
    def read(data: bytes, name: str) -> str:
        receive(records.loads(data, game))
        return f"Opened {name}."

    return Upload(label, read, ".json,.txt", records.LARGEST_RECORD)


def download_template(game: str, kind: str = "csv", label: str = "") -> Download:
    name = file_name(f"{games.title(game)} cards", kind)
    return Download(label or f"{kind.upper()} template", lambda: (name, files.template(game, kind)))


def upload_cards(
    game: str, receive: Callable[[Any], object], label: str = "Use your own cards"
) -> Upload:
    def read(data: bytes, name: str) -> str:
        receive(files.read_cards(data, name, game))
        return f"Read {name}."

    return Upload(label, read, ".csv,.tsv,.txt,.toml", LARGEST_SET)
