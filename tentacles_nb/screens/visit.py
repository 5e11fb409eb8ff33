"""What the host of a page lends to its screens."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from tentacles_nb.core import browser

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Visit:
    """This one is a Jupyter kernel's. A host that runs pages itself has a subclass."""

    shows_widgets = True
    runs_code = False  # Whether a task has an editor, which only a visitor's own Python may have.
    _folder: Path | None = None

    @property
    def folder(self) -> Path:
        """Where the page's notebook is. A Jupyter kernel starts there."""
        return self._folder or Path.cwd()

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._folder = folder

    async def work(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Call something slow, while the page goes on answering.

        The server does it in another process, so all must pickle, and only the result counts.
        """
        with browser.explaining():
            return await asyncio.to_thread(function, *arguments)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Screens that are made meanwhile belong to this visit."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_IN_A_KERNEL = Visit()
_current = ContextVar("visit", default=_IN_A_KERNEL)


def current_visit() -> Visit:
    return _current.get()


def is_watched() -> bool:
    """Whether an event loop is running. In a plain script nobody is looking on."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False
