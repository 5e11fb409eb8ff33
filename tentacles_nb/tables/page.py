"""The play page: the set-up form, then a board whose game is stored wherever that is safe."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from tentacles_nb import bots, games
from tentacles_nb.boards import transfer
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.design import picture
from tentacles_nb.boards.form import SetupForm, row, tick
from tentacles_nb.boards.html import h, join
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.files.records import Record
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError
from tentacles_nb.tables.match import stored_seats
from tentacles_nb.tables.panel import Panel
from tentacles_nb.tables.sitting import REMATCH, SHARE, Sitting
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.table import WATCH, Table
from tentacles_nb.tables.unfinished import unfinished_games

__all__ = ["play_page", "unfinished_games"]


class PlayPage(widgets.VBox):  # type: ignore[misc]
    """`board` is None until a game is on; its `game` is that game."""

    def __init__(self, game: str) -> None:
        self._name, self._title = game, games.title(game)
        self._folder = visit.data_folder()
        self.board: Board | None = None
        self._sitting: Sitting | None = None
        self._table_parts: list[widgets.Widget] = []
        self._trouble = ""
        self._above = Panel(self._receive)
        super().__init__(_dom_classes=["tn-board"])
        secret = visit.secret()
        if self._folder is None or secret is None:
            self._show_form()
            return
        try:
            self._sit(self._store.open(secret, game))
        except GameError as error:
            self._show_form(str(error))

    @cached_property
    def _store(self) -> Store:
        assert self._folder is not None
        return Store(self._folder)

    # Widgets are made on first use, since every one slows the page's loading.

    @cached_property
    def form(self) -> SetupForm:
        form = SetupForm(self._name, self.start)
        if self._folder:
            form.extras.children = [self._own_screens]
        return form

    @cached_property
    def _own_screens(self) -> widgets.Checkbox:
        return tick("Each person plays on their own screen, by a link or a QR code")

    @cached_property
    def _unkept(self) -> widgets.Checkbox:
        return tick("Play on this screen without keeping the game")

    @cached_property
    def _upload(self) -> widgets.Widget:
        return transfer.upload_record(self._name, self._open_record)

    @cached_property
    def _download(self) -> widgets.Widget:
        return transfer.download_record(self._record)

    @cached_property
    def _new(self) -> widgets.Button:
        return _button("New game", self._show_form)

    @cached_property
    def _back(self) -> widgets.Button:
        return _button("Back to the game", self._show_table)

    @cached_property
    def _below(self) -> Panel:
        return Panel(self._receive)

    def _show_form(self, trouble: str = "") -> None:
        self._above.html = _alert(trouble)
        back = [self._back] if self._table_parts else []
        self.children = [self._above, self.form, row(self._upload, *back)]

    def _show_table(self) -> None:
        self._draw_above()
        self.children = [self._above, *self._table_parts]

    def offer(self, cards: Any) -> None:
        """Show the set-up form, with these cards chosen."""
        self.form.use_cards(cards)
        self._show_form()

    def close(self) -> None:
        if getattr(self, "_sitting", None) or getattr(self, "board", None):
            self._put_away()
        super().close()

    def _put_away(self) -> None:
        sitting, board, self._sitting, self.board = self._sitting, self.board, None, None
        if sitting:
            sitting.leave()
        if board:
            board.close()

    def start(
        self, game: Game, seats: Sequence[str], names: Sequence[str] | None, assisted: bool = False
    ) -> None:
        """Play this game, from whatever move it has reached."""
        match = Match(game, seats, names)  # It checks the seats and tidies the names.
        match.assisted = assisted
        if self._folder is None or ("_unkept" in vars(self) and self._unkept.value):
            self._lay(match, None)
            return
        shared = self._own_screens.value
        if shared and HUMAN not in seats:
            raise SetupError("Separate screens need at least one seat played by a person.")
        try:
            table = self._store.create(game, stored_seats(match), shared=shared, assisted=assisted)
        except TableError:
            self.form.extras.children = [self._own_screens, self._unkept]
            raise
        self._sit(table)

    def _open_record(self, record: Record) -> None:
        """If the record doesn't say who is a bot, a form with as many seats does."""
        given, players = record.seats or self.form.seats, record.game.players
        if len(given) != players:
            given = [HUMAN] * players
        seats = [seat if seat in bots.names(self._name) else HUMAN for seat in given]
        self.start(record.game, seats, record.names, record.assisted)

    def _sit(self, table: Table) -> None:
        sitting = Sitting(table)
        self._lay(sitting.match, sitting)
        sitting.follow(lambda: self._sit(table), self._set_trouble)

    def _lay(self, match: Match | None, sitting: Sitting | None) -> None:
        """Put away the game on the page, and lay out this one."""
        remember = self.board.remember if self.board else not sitting or sitting.table.remember
        if match and not remember:
            match.note_memory(remember)
        if self._sitting:
            self._sitting.leave()
        old, self.board, self._sitting, self._trouble = self.board, None, sitting, ""
        self._tools = row(self._new)
        self._table_parts = [self._tools]
        if sitting:
            self._below.html = sitting.links()
            self._table_parts.insert(1 if match else 0, self._below)
        if match:
            watching = sitting and sitting.table.role == WATCH
            self.board = Board(match, remember=remember, again=None if watching else self._again)
            self.board.on_change(self._follow)
            self._table_parts.insert(0, self.board)
            self._follow()
        if self._folder:
            self._above.current = sitting.table.secret if sitting else ""
        self._show_table()
        if old:
            old.close()

    def _follow(self) -> None:
        self._tools.children = [self._new, *([self._download] if self._record_is_open() else [])]
        self._draw_above()

    def _draw_above(self) -> None:
        sitting = self._sitting
        notes = sitting and join(sitting.invitation(), sitting.private_choices())
        self._above.html = join(_alert(self._trouble), notes)

    def _set_trouble(self, trouble: str) -> None:
        self._trouble = trouble
        self._draw_above()

    def _receive(self, message: Any) -> None:
        if self._sitting is None:
            return
        try:
            if message["do"] == SHARE:
                self._sitting.table.share()
                self._sit(self._sitting.table)
            elif message["do"] == REMATCH:
                if self._sitting.invitation():
                    self._again()
            else:
                self._sitting.choose(message["do"])
                self._set_trouble("")
        except GameError as error:
            self._set_trouble(str(error))

    def _again(self) -> None:
        assert self.board is not None
        match: Any = self.board.match
        game = match.game.setup.reshuffled().start()
        if self._sitting:
            self._sit(self._store.rematch(self._sitting.table, game))
        else:
            self._lay(Match(game, match.seats, match.names), None)

    def _record_is_open(self) -> bool:
        """A record holds every hand."""
        return bool(self.board and (self.board.game.is_over or not self.board.match.shared))

    def _record(self) -> Record:
        if not (self.board and self._record_is_open()):
            raise TableError("A shared game's record stays closed until the game is over.")
        match = self.board.match
        return Record(match.game, match.names, match.assisted, tuple(map(str, match.seats)))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        if "VOILA_KERNEL_ID" not in os.environ:  # a picture, for viewers with no kernel
            bundle["image/svg+xml"] = picture(games.part(self._name).new_game(seed=0).view(0))
        return bundle

    def __repr__(self) -> str:
        return f"<Play {self._title}>"


def play_page(game: str) -> PlayPage:
    """Set up and play a game. Under `tentacles-nb` it is stored, and can span several screens."""
    return PlayPage(game)


def _button(label: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=label)
    button.on_click(lambda _: action())
    return button


def _alert(trouble: str) -> Markup:
    return h("p", trouble, role="alert") if trouble else Markup()
