"""The replay viewer."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from markupsafe import Markup

from tentacles_nb import bots, games
from tentacles_nb.boards.asking import COLUMN, with_column
from tentacles_nb.boards.bar import bar
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import HUMAN, Match, tidy_names
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.bots.shipped import bots_here, spelt
from tentacles_nb.coach.review_page import ReviewPage
from tentacles_nb.core import browser
from tentacles_nb.core.checks import seat, whole_number
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Game, View
from tentacles_nb.files import records
from tentacles_nb.files.records import Record
from tentacles_nb.screens.controls import button, chips, row, select
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields
from tentacles_nb.screens.session import shown
from tentacles_nb.studio import bookmarks, my_games
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.setup_form import record_upload
from tentacles_nb.studio.tables import FILE
from tentacles_nb.studio.timeline import Timeline

EVERYTHING, SPECTATOR = "everything", "spectator"
SHORT_LOG, LONG_LOG = 5, 150  # Lines on a page of the log.
STEPS = {  # By key: its name, and its outline in a square of 24.
    "home": ("To the start", "M7 6v12M18 6l-7 6 7 6"),
    "arrowleft": ("Back", "M15 5l-8 7 8 7"),
    "arrowright": ("Next", "M9 5l8 7-8 7"),
    "end": ("To the end", "M17 6v12M6 6l7 6-7 6"),
}


@cache
def example(game: str) -> Game:
    """A finished game between bots, the same every time."""
    spec = games.get(game)
    position = spec.new_game(**studio_of(spec.name).example)
    players = [bots.make(game, "greedy", seed) for seed in range(position.players)]
    while not position.is_over:
        player = position.to_act[0]
        position = position.play(player, players[player].choose(position.view(player)))
    return position


class Replay(Presenter):
    """Its match is the game at the move that is shown, and `record` is the whole of it."""

    assets: tuple[str, ...] = (COLUMN, "studio/replay.css", "studio/replay.js", *my_games.ASSETS)
    hidden = frozenset({"controls", "clicks"})
    way_back = "Back to the replay"
    eyes = SPECTATOR
    _whole_log = False

    def __init__(self, record: Record, player: int | None, at: int = 0, about: str = "") -> None:
        super().__init__(Match(record.game, held=()))
        self.label = f"<{self.spec.title} replay>"
        self._restoring = asyncio.Lock()
        self.show(record, player, at, about)

    def show(
        self,
        record: Record,
        player: int | None = None,
        at: int = 0,
        about: str = "",
        timeline: Timeline | None = None,
    ) -> None:
        """Show another game, as `player` saw it or with everything in view."""
        game = record.game
        self.eyes = EVERYTHING if player is None else str(seat(player, game.players))
        self.record, self.timeline = record, timeline or Timeline(game)
        self.about = about or ("An assisted game." if record.assisted else "")
        # Whoever plays on takes a person's seat, unless they choose another.
        people = [p for p, who in enumerate(record.seats or ()) if who == HUMAN]
        self.me = next(iter(people), 0) if player is None else player
        self.others = next(iter(self.spec.ladder))
        self._look(whole_number(at, "The move", 0, game.moves_made))

    @property
    def at(self) -> int:
        return self.match.game.moves_made

    def seen(self) -> View:
        game = self.match.game
        return (
            studio_of(self.spec.name).everything(game)
            if self.eyes == EVERYTHING
            else super().seen()
        )

    def _look(self, at: int) -> None:
        player = int(self.eyes) if self.eyes.isdecimal() else None
        self._events = self.timeline.events(player, self.eyes == EVERYTHING)
        held = () if player is None else (player,)
        self.lay(Match(self.timeline.at(at), names=self.record.names, held=held))
        self.go_to(at)

    def go_to(self, move: int) -> None:
        move = max(0, min(move, self.record.game.moves_made))
        stepped, self.notice = move == self.at + 1, f"Move {move}."
        self.jump(self.timeline.at(move), self._events[move], moving=stepped)

    def click(self, target: str) -> None:
        super().click(target)
        if target.startswith(("step:", "move:")):
            self._place_bookmark()

    def _place_bookmark(self) -> None:
        bookmarks.place(self, self.record.game, "replay", at=self.at, eyes=self.eyes)

    def return_to(self, bookmark: Mapping[str, object]) -> None:
        at, eyes = bookmark.get("at"), bookmark.get("eyes")
        if isinstance(at, int) and isinstance(eyes, str) and eyes in self._views():
            self.eyes = eyes
            self._look(max(0, min(at, self.record.game.moves_made)))

    def opened(self) -> None:
        if self.session.screens[1:]:
            self._place_bookmark()

    def uncovered(self) -> None:
        if not self.session.screens[1:]:  # Or else the game beneath it is still the one to reopen.
            super().uncovered()
        self._place_bookmark()

    def press_log(self) -> None:
        self._whole_log = not self._whole_log

    def press_step(self, key: str) -> None:
        last = self.record.game.moves_made
        self.go_to({"home": 0, "arrowleft": self.at - 1, "arrowright": self.at + 1}.get(key, last))

    def press_move(self, move: str) -> None:
        self.go_to(int(move))

    def edit(self, fields: Fields) -> None:
        self.me, self.others = int(fields.get("me", self.me)), fields.get("others", self.others)
        if fields.get("eyes", self.eyes) != self.eyes:
            self.eyes = fields["eyes"]
            self._look(self.at)
        if "at" in fields:
            self.go_to(int(fields["at"]))
        self._place_bookmark()

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        await self._open(data)
        self._place_bookmark()
        if self.storage_key:
            self.session.store(await asyncio.to_thread(records.dumps, *self.record))

    def restore(self, stored: str) -> None:
        async def open_if_whole() -> None:
            async with self._restoring:
                with suppress(GameError):
                    await self._open(stored)
            self.changed()

        self.run(open_if_whole(), awaited=True)

    async def _open(self, data: bytes | str) -> None:
        record = await self.visit.work(records.loads, data, self.spec.name)
        self.show(record, timeline=await asyncio.to_thread(Timeline(record.game).prepared))

    async def reopen(self, game: Mapping[str, object]) -> None:
        async with self._restoring:  # The bookmark is in the game that `restore` is opening.
            self.return_to(bookmarks.found(game, self.record.game))
        if screen := await Hosted.find(self.visit, self.spec.name, game):
            self.session.open_screen(screen)

    def press_download(self) -> None:
        self.session.download(self.spec.title, "json", records.dumps(*self.record))

    def press_play_on(self) -> None:
        """You have seen ahead, so it counts as assisted."""
        memories = studio_of(self.spec.name).form.memories
        others = spelt(self.others, memories.get(self.others))
        seats = [HUMAN if p == self.me else others for p in range(self.view.players)]
        match = Match(self.match.game, seats, self.match.names)
        match.assisted = True
        self.session.open_screen(Hosted.start(match, known=FILE))

    def press_review(self) -> None:
        self.session.open_screen(ReviewPage(self.record.game, self.me, self.match.names))

    def saved(self) -> dict[str, object]:
        if self.storage_key:
            return {}
        player = int(self.eyes) if self.eyes.isdecimal() else None
        record = json.dumps(records.to_record(*self.record))  # As text, it takes one line.
        return {"remake": f"{__name__}:remake", "arguments": [record, player, self.at]}

    def stamp(self) -> str:
        return ""  # Its buttons mean the same at every move.

    def _words(self, move: int) -> str:
        # The view at the end decides, so the deal of a game that nobody agreed to is never told.
        end, events = self.record.game.view(None), self._events[move]
        return " ".join(self.design.log_line(end, event, self.overlay) for event in events).strip()

    def spoken(self) -> str:
        return f"Move {self.at}. {self._words(self.at)}"

    def message(self) -> Markup:
        where = f"Move {self.at} of {self.record.game.moves_made}"
        return join(bar(where, self._words(self.at)), self.view.is_over and self.ending())

    def _views(self) -> dict[str, str]:
        """Whose eyes there are to look through."""
        players = {str(p): f"What {name} saw" for p, name in enumerate(self.match.names)}
        return {EVERYTHING: "Everything", **players, SPECTATOR: "What all saw"}

    def around(self, table: Markup) -> Markup:
        game, names = self.match.game, self.match.names
        secrets = self.eyes == EVERYTHING and studio_of(self.spec.name).secrets(game, names)
        top = [
            h("div", h("span", h("b", "Replay"), self.about), record_upload(), cls="tn-opening"),
            self._scrubber(),
        ]
        return with_column(
            top,
            h("div", table, cls="tn-table", data_steady=True),
            h("form", chips("eyes", "Show", self._views(), self.eyes)),
            h("div", secrets, cls="tn-secrets"),
            self._moves(),
            self._onward(),
            cls="tn-replay",
        )

    def _scrubber(self) -> Markup:
        steps = [
            button(
                h("svg", h("path", d=outline), viewBox="0 0 24 24", aria_hidden="true"),
                f"step:{key}",
                primary=key == "arrowright",
                data_key=key,
                data_repeat=True,
                aria_label=name,
                title=name,
            )
            for key, (name, outline) in STEPS.items()
        ]
        last = self.record.game.moves_made
        slider = h("input", type="range", name="at", max=last, value=self.at, aria_label="Move")
        return h("div", steps[:2], h("form", slider), steps[2:], cls="tn-scrubber")

    def _moves(self) -> Markup:
        """A page of the log, which turns as the move goes past its end."""
        size = LONG_LOG if self._whole_log else SHORT_LOG
        lines = [
            button(
                [h("b", move), h("span", self._words(move))],
                f"move:{move}",
                "",
                aria_current="step" if move == self.at else None,
            )
            for move in range(len(self._events))[self.at // size * size :][:size]
        ]
        items, label = [h("li", line) for line in lines], "The log. Choose a line to go there."
        more = button("Shorter log" if self._whole_log else "Longer log", "log", "tn-link")
        return h("div", more, h("ol", items, cls="tn-moves", aria_label=label, data_group=True))

    def _onward(self) -> Markup:
        here = bots_here(self.spec.name)
        others = {bot: f"{level} bots" for bot, level in self.spec.ladder.items() if bot in here}
        players = {str(p): name for p, name in enumerate(self.match.names)}
        return h(
            "form",
            chips("me", "Take a seat", players, str(self.me)),
            select("others", "The others are", {**others, HUMAN: "People here"}, self.others),
            row(
                button("Play on from here", "play-on", primary=True, disabled=self.view.is_over),
                not browser.IN_BROWSER and button("Coach's review", "review"),
                button("Download this game", "download", "tn-link"),
            ),
            cls="tn-onward",
        )


class ReplayBoard(Board):
    @property
    def game(self) -> Game:
        """The whole game, wherever the viewer stands in it."""
        assert isinstance(self.presenter, Replay)
        return self.presenter.record.game

    @property
    def position(self) -> Game:
        """The game at the move on show."""
        return self.presenter.match.game

    def go_to(self, move: int) -> None:
        assert isinstance(self.presenter, Replay)
        self.presenter.go_to(move)
        self.redraw()


def replay(
    game: Game | str,
    names: Iterable[str] | None = None,
    player: int | None = None,
    assisted: bool = False,
    *,
    at: int | None = None,
) -> ReplayBoard:
    """Step through a game from move `at`, as `player` saw it or with everything in view.

    The viewer can show and download every secret. Given a game's name, it opens on the game that
    this browser last opened in it, or else on an example.
    """
    whole = example(game) if isinstance(game, str) else game
    record = Record(whole, tidy_names(whole, names), assisted)
    if not isinstance(game, str):
        return shown(ReplayBoard(Replay(record, player, at or 0)))
    at = whole.moves_made // 4 if at is None else at
    viewer = Replay(record, player, at, "An example, played by bots.")
    viewer.storage_key = f"tentacles-nb.replay.1.{whole.name}"
    viewer.owns_address = True
    return shown(ReplayBoard(viewer))


def remake(record: str, player: int | None, at: int) -> ReplayBoard:
    """A replay as a saved notebook holds it, so that no page has to simulate its game again."""
    return ReplayBoard(Replay(records.open_record(json.loads(record)), player, at))
