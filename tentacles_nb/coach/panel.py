"""What the coach's panels share: their surface, their buttons, and thinking without freezing."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from markupsafe import Markup

from tentacles_nb.boards.html import asset, classes, h
from tentacles_nb.boards.surface import Surface
from tentacles_nb.coach import judging

WAKING = (
    "The coach is waking up. The very first time, it compiles its engine, "
    "which can take half a minute."
)
_tasks: set[asyncio.Task[None]] = set()  # The loop itself keeps only weak references.


def surface(on_click: Callable[[str], None]) -> Surface:
    return Surface(on_click, css=asset(__package__, "coach.css"))


def card(*children: object, label: str) -> Markup:
    return h("div", *children, cls="tn-panel tn-coach", role="group", aria_label=label)


def button(label: object, target: str, *, primary: bool = False, on: bool | None = None) -> Markup:
    return h(
        "button",
        label,
        cls=classes("tn-button lit", primary=primary, picked=on),
        data_click=target,
        aria_pressed=None if on is None else str(on).lower(),
    )


def busy_words(game: str, words: str) -> str:
    return words if judging.is_awake(game) else WAKING


def progress(words: str, part: float | None = None) -> Markup:
    bar = h("progress", value=None if part is None else f"{part:.2f}")
    return h("label", bar, words, cls="tn-coach-busy")


def run(work: Coroutine[Any, Any, None], trouble: Surface, failed: Callable[[], None]) -> None:
    """Run on the kernel's loop. `work` thinks in `asyncio.to_thread`, and draws between times."""

    async def guarded() -> None:
        with trouble.guarded():
            try:
                await work
            except Exception:
                failed()
                raise

    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:  # Outside a notebook there is no page to keep alive.
        loop = None
    if loop is None:
        asyncio.run(guarded())
    else:
        task = loop.create_task(guarded())
        _tasks.add(task)
        task.add_done_callback(_tasks.discard)
