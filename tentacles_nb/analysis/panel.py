"""The widget behind plots, guesses and sliders: native form controls above some HTML."""

import logging
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from tentacles_nb.boards.html import asset, h
from tentacles_nb.core.errors import GameError

_log = logging.getLogger(__name__)


class Panel(anywidget.AnyWidget):
    """A saved notebook keeps its `words` and `png`, and nbval compares the words."""

    _esm = asset(__package__, "panel.js")
    _css = asset(__package__, "panel.css")
    form = traitlets.Unicode().tag(sync=True)
    content = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        words: str,
        content: str = "",
        form: str = "",
        png: Callable[[], bytes] | None = None,
        on_input: Callable[[dict[str, Any]], Markup] | None = None,
    ) -> None:
        super().__init__(content=content, form=form)
        self._words, self._png, self._on_input = words, png, on_input
        self.on_msg(self._receive)

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        try:
            if self._on_input:
                self.content = self._on_input(message)
        except GameError as error:
            self.content = h("p", str(error), role="alert")
        except Exception as error:
            _log.exception("A slider's callback failed")
            self.content = h("p", f"Something went wrong: {error!r}", role="alert")
        self.send({"answered": True})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        data = {**data, "text/plain": self._words}
        if self._png:
            data["image/png"] = b64encode(self._png()).decode()
            metadata = {**metadata, "image/png": {"alt": self._words, "width": 500}}
        return data, metadata

    def __repr__(self) -> str:
        return self._words
