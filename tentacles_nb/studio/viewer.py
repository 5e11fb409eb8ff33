"""The replay viewer."""

import json
from collections.abc import Iterable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from tentacles_nb import bots, coach, games
from tentacles_nb.boards import transfer
from tentacles_nb.boards.design import Look, design_for
from tentacles_nb.boards.html import asset, h, join
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.boards.surface import Frame, Surface
from tentacles_nb.core.checks import seat, whole_number
from tentacles_nb.core.protocol import Game
from tentacles_nb.files.records import Record
from tentacles_nb.studio.parts import button, choice, resume_below, row, show_below
from tentacles_nb.studio.timeline import Timeline
from tentacles_nb.tables.page import play_page

EVERYTHING, SPECTATOR = "everything", "spectator"
LOG_PAGE = 300


def example(game: str) -> Game:
    """A finished game between bots, the same every time."""
    start: Game = games.part(game, "studio").example_start()
    players = [bots.make(game, "greedy", seed) for seed in range(start.players)]
    while not start.is_over:
        player = start.to_act[0]
        start = start.play(player, players[player].choose(start.view(player)))
    return start


class Scrubber(anywidget.AnyWidget):
    """The slider, its buttons and the log. Arrow keys work anywhere in the viewer around it."""

    _esm = asset(__package__, "scrubber.js")
    _css = asset(__package__, "studio.css")
    at = traitlets.Int().tag(sync=True)
    last = traitlets.Int().tag(sync=True)
    eyes = traitlets.Unicode().tag(sync=True)
    viewers = traitlets.Unicode("[]").tag(sync=True)  # JSON: [value, label] pairs.
    lines = traitlets.Unicode("[]").tag(sync=True)  # JSON: [move, words] pairs.


class Replay(widgets.VBox):  # type: ignore[misc]
    """`game` is the whole game, and `position` the game at the move that is shown."""

    def __init__(self, record: Record, player: int | None, at: int, about: str = "") -> None:
        name = record.game.name
        self._design, self._extras = design_for(name), games.part(name, "studio")
        self._surface = Surface(css=self._design.css + self._extras.CSS, sprite=self._design.sprite)
        self._scrubber, self._below = Scrubber(), widgets.VBox()
        self._opening = False
        self._seat = choice("You are", [])
        others = [(f"{bot} bots", bot) for bot in bots.names(name)] + [("people here", HUMAN)]
        self._others = choice("The others are", others, "greedy")
        guard = self._surface.guarded
        self._play_on = button("Play on from here", self.play_on, guard, primary=True)
        files = row(
            transfer.upload_record(name, self.show),
            transfer.download_record(lambda: self._record, "Download this game"),
        )
        actions = row(
            self._seat, self._others, self._play_on, button("Coach's review", self.review, guard)
        )
        viewer = widgets.VBox([self._scrubber, self._surface], _dom_classes=["tn-replay"])
        super().__init__([files, viewer, actions, self._below], _dom_classes=["tn-board"])
        self._scrubber.observe(self._moved, ["at", "eyes"])
        self.show(record, player, at, about)
        if about:  # The example's own page, and not the end screen of a game.
            resume_below(self._below, name)

    @property
    def game(self) -> Game:
        return self._record.game

    @property
    def position(self) -> Game:
        return self._timeline.at(self._at)

    @property
    def _at(self) -> int:
        return max(0, min(self._scrubber.at, self.game.moves_made))

    def show(self, record: Record, player: int | None = None, at: int = 0, about: str = "") -> None:
        """Show another game, as `player` saw it or with everything in view."""
        names = Match(record.game, names=record.names).names
        eyes = EVERYTHING if player is None else str(seat(player, len(names)))
        at = whole_number(at, "The move", 0, record.game.moves_made)
        self._record, self._names, self._timeline = record, names, Timeline(record.game)
        self._about = about or ("An assisted game." if record.assisted else "")
        own = {str(p): f"What {name} saw" for p, name in enumerate(names)}
        viewers = {EVERYTHING: "Everything", **own, SPECTATOR: "What a spectator saw"}
        self._seat.options = [(name, p) for p, name in enumerate(names)]
        self._seat.value = player or 0
        show_below(self._below)
        self._opening, scrubber = True, self._scrubber
        with scrubber.hold_sync():
            scrubber.viewers = json.dumps(list(viewers.items()))
            scrubber.last, scrubber.at, scrubber.eyes = record.game.moves_made, at, eyes
            self._opening = False
            self._follow_eyes()
            self._draw(stepped=False)

    def go_to(self, move: int) -> None:
        self._scrubber.at = whole_number(move, "The move", 0, self.game.moves_made)

    def play_on(self) -> None:
        """Open a board at the move that is shown. You have seen ahead, so it counts as assisted."""
        game, me = self.position, self._seat.value
        seats = [HUMAN if player == me else self._others.value for player in range(game.players)]
        page = play_page(game.name)
        page.start(game, seats, self._names, assisted=True)
        show_below(self._below, f"Playing on from move {self._at}", page)

    def review(self) -> None:
        player = self._seat.value
        panel = coach.review_panel(self.game, player, self._names)
        show_below(self._below, f"The coach on {self._names[player]}'s game", panel)

    def _moved(self, change: Any) -> None:
        if self._opening:
            return
        with self._surface.guarded():
            if change.name == "eyes":
                self._follow_eyes()
            self._draw(stepped=change.name == "at" and change.new == change.old + 1)

    def _follow_eyes(self) -> None:
        eyes = self._scrubber.eyes
        self._player = int(eyes) if eyes.isdigit() else None
        self._events = self._timeline.events(self._player, eyes == EVERYTHING)
        self._page: int | None = None
        if self._player is not None:
            self._seat.value = self._player

    def _draw(self, stepped: bool) -> None:
        at, game, design, names = self._at, self.position, self._design, self._names
        everything = self._scrubber.eyes == EVERYTHING
        view = self._extras.everything(game) if everything else game.view(self._player)
        fresh = tuple(self._events[at])
        look = Look(names, picks=design.no_picks, fresh=fresh, anchored=True, playable=False)
        self._shown = view, look
        words = self._timeline.words(fresh, names)
        bar = h("div", h("div", h("div", self._about, cls="tn-muted"), words), cls="tn-bar")
        html = join(
            design.draw(view, look, bar),
            everything and self._extras.secrets(game, names),
            game.is_over and h("div", design.ending(view, names), cls="tn-ending"),
        )
        frame = Frame(html, design.motions(view, look) if stepped else ())
        self._surface.show([frame], announce=f"Move {at}. {words}")
        self._play_on.disabled = game.is_over
        # A long log is sent a page at a time, with the pages on either side.
        if self._page != (page := at // LOG_PAGE):
            self._page = page
            moves = range(len(self._events))[max(0, page - 1) * LOG_PAGE : (page + 2) * LOG_PAGE]
            lines = [(n, self._timeline.words(self._events[n], names)) for n in moves]
            self._scrubber.lines = json.dumps(lines)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        picture = self._design.picture(*self._shown)
        return {**super()._repr_mimebundle_(**options), "image/svg+xml": picture}

    def __repr__(self) -> str:
        return f"<{games.title(self.game.name)} replay>"


def replay(
    game: Game | str,
    names: Iterable[str] | None = None,
    player: int | None = None,
    assisted: bool = False,
    *,
    at: int | None = None,
) -> Replay:
    """Step through a game from move `at`, as `player` saw it or with everything in view.

    The viewer can show and download every secret. Given a game's name, it opens on an example.
    """
    about = ""
    if isinstance(game, str):
        game, about = example(game), "An example, played by bots."
        at = game.moves_made // 4 if at is None else at
    tidy = Match(game, names=names).names
    return Replay(Record(game, tidy, assisted), player, at or 0, about)
