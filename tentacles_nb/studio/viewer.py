"""The replay viewer."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from markupsafe import Markup

from tentacles_nb import bots, games
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import HUMAN, Match, tidy_names
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.bots.shipped import bots_here
from tentacles_nb.coach.review_page import ReviewPage
from tentacles_nb.core import browser
from tentacles_nb.core.checks import seat, whole_number
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Game, View
from tentacles_nb.files import records
from tentacles_nb.files.records import Record
from tentacles_nb.screens.controls import button, row, select
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields
from tentacles_nb.screens.session import shown
from tentacles_nb.studio import my_games
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.setup_form import record_upload
from tentacles_nb.studio.tables import FILE
from tentacles_nb.studio.timeline import Timeline

EVERYTHING, SPECTATOR = "everything", "spectator"
LOG_PAGE = 60
STEPS = {  # By key.
    "home": ("|◂", "To the start"),
    "arrowleft": ("◂ Back", None),
    "arrowright": ("Next ▸", None),
    "end": ("▸|", "To the end"),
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

    assets: tuple[str, ...] = ("studio/studio.css", "studio/replay.js", *my_games.ASSETS)
    hidden = frozenset({"controls", "clicks"})
    way_back = "Back to the replay"
    eyes = SPECTATOR

    def __init__(self, record: Record, player: int | None, at: int = 0, about: str = "") -> None:
        super().__init__(Match(record.game, held=()))
        self.label = f"<{self.spec.title} replay>"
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

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        await self._open(data)
        if self.storage_key:
            self.session.store(await asyncio.to_thread(records.dumps, *self.record))

    def restore(self, stored: str) -> None:
        async def open_if_whole() -> None:
            with suppress(GameError):
                await self._open(stored)
                self.changed()

        self.run(open_if_whole(), awaited=True)

    async def _open(self, data: bytes | str) -> None:
        record = await self.visit.work(records.loads, data, self.spec.name)
        self.show(record, timeline=await asyncio.to_thread(Timeline(record.game).prepared))

    async def reopen(self, game: Mapping[str, object]) -> None:
        if screen := await Hosted.find(self.visit, self.spec.name, game):
            self.session.open_screen(screen)

    def press_download(self) -> None:
        self.session.download(self.spec.title, "json", records.dumps(*self.record))

    def press_play_on(self) -> None:
        """You have seen ahead, so it counts as assisted."""
        seats = [HUMAN if p == self.me else self.others for p in range(self.view.players)]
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
        told = h("div", h("div", self.about, cls="tn-muted"), self._words(self.at))
        return join(h("div", told, cls="tn-bar"), self.view.is_over and self.ending())

    def around(self, table: Markup) -> Markup:
        names, last = self.match.names, self.record.game.moves_made
        players = {str(p): name for p, name in enumerate(names)}
        saw = {p: f"What {name} saw" for p, name in {**players, SPECTATOR: "a spectator"}.items()}
        others = {**{bot: f"{bot} bots" for bot in bots_here(self.spec.name)}, HUMAN: "people here"}
        steps = [
            button(label, f"step:{key}", data_key=key, data_repeat=True, aria_label=name)
            for key, (label, name) in STEPS.items()
        ]
        slider = h("input", type="range", name="at", max=last, value=self.at, aria_label="Move")
        secrets = self.eyes == EVERYTHING and studio_of(self.spec.name).secrets(
            self.match.game, names
        )
        return h(
            "div",
            h(
                "div",
                row(steps),
                h("form", slider, h("span", f"Move {self.at} of {last}")),
                h("form", select("eyes", "Show", {EVERYTHING: "Everything", **saw}, self.eyes)),
                cls="tn-scrubber",
            ),
            h("div", table, cls="tn-table"),
            h("div", secrets, cls="tn-secrets"),
            self._moves(),
            h(
                "form",
                select("me", "You are", players, str(self.me)),
                select("others", "The others are", others, self.others),
                button("Play on from here", "play-on", primary=True, disabled=self.view.is_over),
                not browser.IN_BROWSER and button("Coach's review", "review"),
                cls="tn-row",
            ),
            row(record_upload(), button("Download this game", "download")),
            cls="tn-replay",
        )

    def _moves(self) -> Markup:
        """A long log is sent a page at a time, with the pages on either side."""
        page = self.at // LOG_PAGE
        lines = [
            button(
                [h("b", move), h("span", self._words(move))],
                f"move:{move}",
                "",
                aria_current="step" if move == self.at else None,
            )
            for move in range(len(self._events))[
                max(0, page - 1) * LOG_PAGE : (page + 2) * LOG_PAGE
            ]
        ]
        items, label = [h("li", line) for line in lines], "The log. Choose a line to go there."
        return h("ol", items, cls="tn-moves", aria_label=label, data_group=True)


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
