"""The set-up form. Each game adds its own fields, in `boards/<game>/fields.py`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from tentacles_nb import bots, games
from tentacles_nb.boards import transfer
from tentacles_nb.boards.html import h
from tentacles_nb.boards.match import HUMAN, LONGEST_NAME
from tentacles_nb.boards.surface import Surface
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.words import quoted


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, _dom_classes=["tn-tools"])


def tick(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False)


class Fields(ABC):
    """One game's options. Those in `more` stay out of sight until they are asked for."""

    seat_labels: Sequence[str]
    players: widgets.Dropdown | None = None  # None if every seat is always taken.
    basic: Sequence[widgets.Widget]

    @abstractmethod
    def more(self, cards: Any) -> Sequence[widgets.Widget]:
        """Make the further controls, for these cards or, if None, the house cards."""

    @abstractmethod
    def new_game(self, seed: int | None, cards: Any) -> Game: ...


class SetupForm(widgets.VBox):  # type: ignore[misc]
    """Calls `on_start(game, seats, names)`, and shows any GameError that it raises.

    Widgets in `extras.children` stand above the Start button.
    """

    def __init__(self, game: str, on_start: Callable[[Game, list[str], list[str]], object]) -> None:
        self.game, self._on_start = game, on_start
        self.fields: Fields = games.part(game, "boards", "fields").GameFields()
        self.cards: Any = None
        self._seed: widgets.Text | None = None
        self._rows: list[widgets.HBox] = []
        self._seats, self._more, self.extras = widgets.VBox(), widgets.VBox(), widgets.VBox()
        self._footer = Surface(self._click)
        self._open = False
        top = [row(*self.fields.basic), self._seats]
        super().__init__([*top, self._more, self.extras, self._footer], _dom_classes=["tn-form"])
        if self.fields.players:
            self.fields.players.observe(lambda _: self._show_seats(), "value")
        self._show_seats()
        self._draw()

    @property
    def seats(self) -> list[str]:
        return [seat.children[1].value for seat in self._seats.children]

    def start(self) -> None:
        try:
            game = self.fields.new_game(self._read_seed(), self.cards)
            names = [seat.children[0].value for seat in self._seats.children]
            self._on_start(game, self.seats, names)
        except GameError as error:
            self._draw(str(error))
        else:
            self._draw()

    def _read_seed(self) -> int | None:
        typed = self._seed.value.strip() if self._seed else ""
        if typed and not re.fullmatch(r"-?[0-9]{1,60}", typed):
            raise SetupError(f"The seed must be a whole number, or empty, not {quoted(typed)}.")
        return int(typed) if typed else None

    def _show_seats(self) -> None:
        labels = self.fields.seat_labels
        count = self.fields.players.value if self.fields.players else len(labels)
        usual = games.part(self.game, module="rules").PLAYER_NAMES
        choices = [("A person", HUMAN), *[(f"The {bot} bot", bot) for bot in bots.names(self.game)]]
        for seat in range(len(self._rows), count):
            name = widgets.Text(usual[seat][:LONGEST_NAME], description=labels[seat])
            who = widgets.Dropdown(
                options=choices, value="greedy" if seat else HUMAN, description="Played by"
            )
            self._rows.append(row(name, who))
        self._seats.children = self._rows[:count]

    def _click(self, target: str) -> None:
        if target == "start":
            self.start()
            return
        if self._seed is None:  # Made on demand, since every widget slows the page's loading.
            self._seed = widgets.Text(description="Seed", placeholder="empty: a fresh shuffle")
            self._files = row(
                transfer.upload_cards(self.game, self.use_cards),
                transfer.download_template(self.game, "csv"),
                transfer.download_template(self.game, "toml"),
            )
            self.use_cards(self.cards)
        elif target == "house":
            self.use_cards(None)
        if target == "more":
            self._open = not self._open
            self._more.layout.display = None if self._open else "none"
        self._draw()

    def use_cards(self, cards: Any) -> None:
        self.cards = cards
        if self._seed:
            self._more.children = [*self.fields.more(cards), self._seed, self._files]
        self._draw()

    def _draw(self, problem: str = "") -> None:
        def button(label: str, target: str, cls: str, **more: object) -> object:
            return h("button", label, cls=cls, data_click=target, **more)

        more = "Fewer options" if self._open else "More options"
        whose = f"Cards: {self.cards.name}." if self.cards else "Played with our own house cards."
        footer = h(
            "div",
            button("Start the game", "start", "tn-button lit primary"),
            button(more, "more", "tn-button lit", aria_expanded=str(self._open).lower()),
            h("span", whose, cls="tn-muted"),
            self.cards and button("Use the house cards", "house", "tn-link"),
            cls="tn-row",
        )
        warning = h("div", problem, cls="tn-bar refusal tn-problem") if problem else None
        self._footer.show(h("div", warning, footer), announce=problem)

    def __repr__(self) -> str:
        return f"<{games.title(self.game)} set-up form>"
