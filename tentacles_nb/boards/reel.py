"""The frames that a board has yet to send."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from tentacles_nb.screens.screen import Frame, Motion


class Reel:
    """The latest move's frame is drawn as late as can be, so that it is drawn only once."""

    def __init__(self, draw: Callable[[], Markup]) -> None:
        self._draw = draw
        self._frames: list[Frame] = []
        self._undrawn: Sequence[Motion] | None = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)

    def move(self, motions: Sequence[Motion]) -> None:
        """The table has changed, with these motions."""
        self._undrawn = motions

    def hold(self, seconds: float) -> None:
        """Show the table as it stands for this long, before what happens next."""
        self.add(Frame(self._draw(), self._undrawn or (), seconds))
        self._undrawn = None

    def before_change(self) -> None:
        if self._undrawn is not None:
            self.hold(0)

    def take(self) -> list[Frame]:
        self.hold(0)
        frames, self._frames = self._frames, []
        return frames
