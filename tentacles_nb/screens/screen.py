"""What a surface shows. A screen is no widget, so it may hold secrets: only its drawing leaves."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

if TYPE_CHECKING:
    from tentacles_nb.screens.surface import Surface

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


class Screen:
    """A click on `data-click="puzzle:3"` calls `press_puzzle("3")`, and then it is drawn again."""

    surface: "Surface"
    label = ""  # What it is, for a reader with no kernel.
    assets: tuple[str, ...] = ()  # The styles, art and scripts that its HTML needs.
    anytime: tuple[str, ...] = ()  # Targets that count even under an old stamp.
    kept_as = ""  # The key under which the browser keeps what `surface.keep` is given.
    way_back = "Back"  # What leads to it from a screen opened on top.
    needs_python = True  # False if its scripts do all that it does.

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def draw(self) -> Markup | Scene:
        raise NotImplementedError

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

    def edit(self, fields: Fields) -> None:
        """A form has changed, or one of its buttons is about to be pressed."""

    def upload(self, name: str, file_name: str, data: bytes) -> None:
        """A file has been chosen."""

    def restore(self, kept: str) -> None:
        """What the browser kept from an earlier visit. It may be anything."""

    def opened(self) -> None:
        """A browser has begun to show it."""

    def changed(self) -> None:
        """Draw it again, after a change that no click made."""
        if hasattr(self, "surface") and self.surface.screen is self:
            self.surface.redraw()

    def run(self, work: Coroutine[object, object, None]) -> None:
        """Work on while the page answers, until `close`. Outside a notebook, work at once."""
        if not in_notebook():
            return asyncio.run(work)

        async def guarded() -> None:
            with self.surface.guarded():
                await work

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it begins.
        return None

    def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()


def in_notebook() -> bool:
    """Whether an event loop is running, and so somebody may be watching."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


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
