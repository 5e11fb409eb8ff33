"""What a session shows. A screen is no widget, so it may hold secrets: only its drawing leaves."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from tentacles_nb.screens.visit import current_visit, is_watched

if TYPE_CHECKING:
    from tentacles_nb.screens.session import Session

Fields = Mapping[str, str]


class Motion(NamedTuple):
    """Something that moves between the elements with these `data-at` names.

    With no `token`, the element at `end` itself slides in from `start`. Otherwise `copies`
    of that symbol of the sprite fly across.
    """

    start: str
    end: str
    token: str | None = None
    copies: int = 1


class Frame(NamedTuple):
    html: Markup
    motions: Sequence[Motion] = ()
    pause: float = 0  # Seconds for which it shows before the next frame.


class Scene(NamedTuple):
    frames: Sequence[Frame]
    announce: str = ""  # For screen readers.
    stamp: str = ""  # Names the question on the screen. A click under an older one is dropped.
    reader: int | None = None  # Whose it is. The keyboard's focus never passes to another person.
    waiting: bool = False  # Whether the page should check now and then that Python is there.
    stepped: bool = False  # Whether every frame must show, even where motion is reduced.


class Screen:
    """A click on `data-click="puzzle:3"` calls `press_puzzle("3")`, and then it is drawn again."""

    session: "Session"
    label = ""  # What it is, for a reader with no kernel.
    assets: tuple[str, ...] = ()  # The styles, art and scripts that its HTML needs.
    anytime: tuple[str, ...] = ()  # Targets that count even under an old stamp.
    storage_key = ""  # Under which the browser stores what `session.store` is given.
    way_back = "Back"  # What leads to it from a screen opened on top.
    needs_python = True  # False if its scripts do all that it does.
    owns_address = False  # Whether the page's address names the game that is played on it.

    def __init__(self) -> None:
        self.visit = current_visit()
        self._tasks: set[asyncio.Task[None]] = set()

    def draw(self) -> Markup | Scene:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.label

    def saved(self) -> dict[str, object]:
        """What a saved notebook tells the app of this screen, as docs/architecture.md lists."""
        return {}

    def still(self) -> dict[str, str]:
        """Its picture for a reader with no kernel, by MIME type."""
        return {}

    def click(self, target: str) -> None:
        kind, _, value = target.partition(":")
        press = getattr(self, f"press_{kind.replace('-', '_')}", None)
        if press is None:
            self.press(target)
        else:
            press(*filter(None, [value]))

    def press(self, target: str) -> None:
        """A click that has no method of its own."""

    def drag(self, path: Sequence[str]) -> None:
        """A piece has been dragged, or a line drawn, along these targets."""

    def edit(self, fields: Fields) -> None:
        """A form has changed, or one of its buttons is about to be pressed."""

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        """A file has been chosen. Reading it is work for `visit.work`."""

    def restore(self, stored: str) -> None:
        """What the browser stored on an earlier visit. It may be anything."""

    async def reopen(self, game: Mapping[str, object]) -> None:
        """The browser names the game that was being played here. It too may be anything."""

    def opened(self) -> None:
        """A browser has begun to show it."""

    def uncovered(self) -> None:
        """The screen on top of it has been left, so a reload won't bring that game back."""
        self.session.send({"game": None})

    def changed(self) -> None:
        """Draw it again, after a change that no click made."""
        if hasattr(self, "session") and self.session.screen is self:
            self.session.redraw()

    def run(self, work: Coroutine[object, object, None], *, awaited: bool = False) -> None:
        """Work on while the page answers, until `close`. In a plain script, work at once.

        The browser counts its latest message as unanswered until `awaited` work is done.
        """
        if not is_watched():
            return asyncio.run(work)

        async def guarded() -> None:
            with self.session.guarded():
                await work

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it begins.
        return self.session.answer_after(task) if awaited else None

    def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()


class Fixed(Screen):
    """HTML that never changes."""

    needs_python = False

    def __init__(self, label: str, html: Markup, *assets: str, still: str = "") -> None:
        super().__init__()
        self.label, self._html, self.assets, self._still = label, html, assets, still

    def draw(self) -> Markup:
        return self._html

    def still(self) -> dict[str, str]:
        return {"text/html": str(self._still)} if self._still else {}
