"""The board widget: a surface that shows one screen of a match, with ordinary controls below."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median_low
from typing import Any

import ipywidgets as widgets

from tentacles_nb import games
from tentacles_nb.boards.match import Match, Seat
from tentacles_nb.boards.pacing import Pacer
from tentacles_nb.boards.screen import Remark, Screen
from tentacles_nb.boards.surface import Frame, Surface
from tentacles_nb.boards.tools import Toolbar
from tentacles_nb.core.errors import IllegalMove, SetupError
from tentacles_nb.core.protocol import Game, View
from tentacles_nb.core.words import quoted

PACE = 0.9
TIME_TO_LOOK = 1.6


class Board(widgets.VBox):  # type: ignore[misc]
    """A playable board. Its `game` is the current game.

    `tools` are the controls below the table, `log` the game in words and `ending` the end screen.
    `again` is what "Play again" does. `extras` is a box under the board for other widgets.
    """

    children: tuple[widgets.Widget, ...]

    def __init__(
        self,
        match: Match,
        *,
        remember: bool = True,
        pace: float = PACE,
        tools: bool = True,
        log: bool = True,
        ending: bool = True,
        again: Callable[[], None] | None = None,
    ) -> None:
        self.match, self.again = match, again
        self._screen = Screen(match, remember=remember, log=log, ending=ending)
        self.design = self._screen.design
        self.surface = Surface(
            self.click, css=self.design.css, sprite=self.design.sprite, on_open=self.wake
        )
        self.surface.anytime = self.design.anytime
        self._pacer = Pacer(match, self.design, pace, self.surface.guarded)
        self._toolbar = Toolbar(self) if tools else None
        self._extras: widgets.VBox | None = None
        self._on_change: list[Callable[[], None]] = []
        self._pending: list[Frame] | None = None
        self._clicking = False
        super().__init__([self.surface, *filter(None, [self._toolbar])], _dom_classes=["tn-board"])
        match.listeners.append(self._follow)
        self._draw()

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def view(self) -> View:
        """The view on the screen: a spectator's while the curtain is down."""
        return self._screen.view

    @property
    def extras(self) -> widgets.VBox:
        if self._extras is None:  # Made on demand, since every widget slows a page's loading.
            self._extras = widgets.VBox()
            self.children = (*self.children, self._extras)
        return self._extras

    @property
    def remember(self) -> bool:
        return self._screen.look.remember

    @remember.setter
    def remember(self, on: bool) -> None:
        self._screen.look = self._screen.look._replace(remember=on)
        self.match.note_memory(on)
        self._draw()

    def on_change(self, listener: Callable[[], None]) -> None:
        """Call this after each change of the game, or of whose view is shown."""
        self._on_change.append(listener)

    def on_refusal(self, listener: Callable[[IllegalMove], None]) -> None:
        """Call this when a click is against the rules."""
        self._screen.on_refusal.append(listener)

    def say(self, text: str, tone: str = "note", rule: str | None = None) -> None:
        """Show a remark until the next click or move. The tone is note, praise or refusal."""
        self._screen.remark = Remark(text, tone, rule)
        self._draw()

    def mark(
        self,
        moves: Iterable[Any] = (),
        *,
        targets: Iterable[str] = (),
        labels: Mapping[str, str] | None = None,
        heat: Mapping[str, float] | None = None,
    ) -> None:
        """Point at what makes these moves, and label and shade spots, until the next move."""
        view, moves = self.view, [moves] if isinstance(moves, str) else moves
        clicks = [click for move in moves for click in self.design.clicks(view, view.check(move))]
        heat = heat or {}
        # Only the spots that stand out are shaded, and a tiny lead faintly.
        usual = median_low(heat.values() or [0])
        span = max(max(heat.values(), default=0) - usual, 1)
        self._screen.look = self._screen.look._replace(
            marked=frozenset([*clicks, *targets]),
            labels=labels or {spot: f"{value:.1f}" for spot, value in heat.items()},
            heat={spot: max(0, value - usual) / span for spot, value in heat.items()},
        )
        self._draw()

    def click(self, target: str) -> None:
        """Do what a click on this target does."""
        viewer, self._clicking = self._screen.viewer, True
        game = self.game
        try:
            self._screen.click(target)
            if viewer != self._screen.viewer and game is self.game:
                self._tell_listeners()
        finally:
            self._clicking = False
            self._draw()
        self.wake()

    def wake(self) -> None:
        """Let any bot that is due make its move."""
        self._pacer.wake()

    def close(self) -> None:
        if hasattr(self, "_pacer") and self._follow in self.match.listeners:
            self._pacer.paused = True
            self.match.listeners.remove(self._follow)
            self.surface.close()
        super().close()

    def _follow(self) -> None:
        frames = self._screen.catch_up()
        self._pending = [*(self._pending or ()), *frames]
        looking = any(
            event.player == self._screen.viewer and self.design.lingers(event)
            for event in self._screen.look.fresh
        )
        self._pacer.rest(sum(frame.pause for frame in frames) + looking * TIME_TO_LOOK)
        if not self._clicking:
            self._draw()
        self._tell_listeners()
        if not self._clicking:
            self.wake()

    def _tell_listeners(self) -> None:
        for listener in list(self._on_change):
            listener()

    def _draw(self) -> None:
        if self._clicking:  # One click sends one scene, however many listeners have their say.
            return
        screen, frames, self._pending = self._screen, self._pending, None
        if not frames:
            frames = [screen.frame()]
        elif screen.remark or screen.look.marked or screen.look.labels:
            frames[-1] = frames[-1]._replace(html=screen.frame().html)
        view, news, prompt = screen.view, screen.news(), screen.prompt()
        self.surface.show(
            frames,
            announce=news if prompt in news else f"{news} {prompt}".strip(),
            stamp=screen.stamp,
            waiting=not view.is_over and view.player not in view.to_act and screen.awaited is None,
        )
        if self._toolbar:
            self._toolbar.refresh()

    def picture(self) -> str:
        """What is on the screen, as SVG."""
        return self.design.picture(self.view, self._screen.look)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "image/svg+xml": self.picture()}

    def __repr__(self) -> str:
        return f"<{games.title(self.game.name)} board>"


def board(
    game: Game,
    seats: Iterable[Seat] | None = None,
    *,
    names: Iterable[str] | None = None,
    remember: bool = True,
    pace: float = PACE,
    seed: int | None = None,
) -> Board:
    """A board on which to play `game`.

    Each seat is "human" (the default), a bot's name, a function of the view, or any object with
    `choose(view)`. `pace` is the seconds between bots' moves, and `seed` fixes their choices. In
    Reef Friends, `remember` shows faintly the critters that you have seen.
    """
    if not (isinstance(pace, int | float) and pace >= 0):
        raise SetupError(f"pace must be a number of seconds, not {quoted(pace)}.")
    match = Match(game, seats, names, seed=seed)

    def again() -> None:
        match.assisted, match.first_move = False, 0
        match.update(match.game.setup.reshuffled().start())

    return Board(match, remember=remember, pace=pace, again=again)
