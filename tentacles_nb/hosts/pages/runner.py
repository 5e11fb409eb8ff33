"""Runs the few cells of a page that make screens. It needs neither IPython nor a kernel.

A cell tagged `screen` gives a session, once the `setup` cells above it have run. A cell tagged
`slow` runs only as slow work, after the `slow` cells above it. Any other screen is made from what
its saved output says of it.
"""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from markupsafe import Markup

from tentacles_nb.core.cells import Names, run_cell
from tentacles_nb.screens.screen import Fields, Fixed, Screen
from tentacles_nb.screens.session import Session
from tentacles_nb.screens.visit import Visit


class Cell(NamedTuple):
    source: str
    tags: Sequence[str]
    saved: Mapping[str, Any]  # See `Screen.saved`.

    @property
    def has_session(self) -> bool:
        return "screen" in self.tags or "remake" in self.saved or "assets" in self.saved


class PageRun:
    """One visitor's run of a page. A place is the number of a cell."""

    def __init__(self, cells: Sequence[Cell], visit: Visit) -> None:
        self.cells, self.visit = cells, visit
        self.sessions: dict[int, Session] = {}
        self._names: Names = {"__name__": "__main__"}
        self._results: dict[int, object] = {}

    def session(self, place: int) -> Session:
        """It is made when it is first asked for. Raises LookupError if there is no such place."""
        if place not in self.sessions:
            if place < 0 or not self.cells[place].has_session:
                raise LookupError(f"Cell {place} makes no screen.")
            with self.visit.entered():
                self.sessions[place] = self._make(place)
        return self.sessions[place]

    def result(self, number: int) -> object:
        """What a cell gives. It is run once, even if it fails."""
        if number not in self._results:
            self._results[number] = None
            self._results[number] = run_cell(self.cells[number].source, self._names)
        return self._results[number]

    def _make(self, place: int) -> Session:
        cell, above = self.cells[place], self.cells[:place]
        if "screen" in cell.tags:
            for number, each in enumerate(above):
                if "setup" in each.tags:
                    with suppress(Exception) if "may-fail" in each.tags else nullcontext():
                        self.result(number)
            result = self.result(place)
            session = getattr(result, "session", result)  # A checked task shows its own.
        elif "remake" in cell.saved:
            session = resolve_name(cell.saved["remake"])(*cell.saved["arguments"])
        elif "slow" in cell.tags:
            sources = tuple(each.source for each in (*above, cell) if "slow" in each.tags)
            session = Session(_SlowCell(sources, cell.saved["html"], cell.saved["assets"]))
        else:
            session = Session(Fixed("", Markup(cell.saved["html"]), *cell.saved["assets"]))
        if not isinstance(session, Session):
            raise TypeError(f"Cell {place} is tagged as a screen, but doesn't end with one.")
        return session

    def close(self) -> None:
        for session in self.sessions.values():
            session.close()
        self._names.clear()


class _SlowCell(Screen):
    """Stands for a screen whose drawing follows from its fields alone, as sliders' does."""

    def __init__(self, sources: tuple[str, ...], html: str, assets: Sequence[str]) -> None:
        super().__init__()
        self.sources, self.html, self.assets = sources, Markup(html), tuple(assets)

    def edit(self, fields: Fields) -> None:
        self.run(self._redraw(fields), awaited=True)

    async def _redraw(self, fields: Fields) -> None:
        self.html = Markup(await self.visit.work(draw_slow_cell, self.sources, fields))
        self.changed()

    def draw(self) -> Markup:
        return self.html


class _NoWidgets(Visit):
    shows_widgets = False


def draw_slow_cell(sources: tuple[str, ...], fields: Fields) -> str:
    session = _slow_session(sources)
    session.screen.edit(fields)
    return str(session.draw()["frames"][-1].html)


@lru_cache(maxsize=32)
def _slow_session(sources: tuple[str, ...]) -> Session:
    names: Names = {"__name__": "__main__"}
    with _NoWidgets().entered():
        *_, session = [run_cell(source, names) for source in sources]
    assert isinstance(session, Session)
    return session
