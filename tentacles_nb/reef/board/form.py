"""The set-up form's fields for Reef Friends."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from tentacles_nb.boards.form import Fields, row, tick
from tentacles_nb.reef.game import LONGEST_SIDE, MOST_PLAYERS, Game, new_game
from tentacles_nb.reef.public import Options

_SWITCHES = {
    "finale": "The last player gets a finale (R19)",
    "trade_face_up": "Face-up critters can be traded for (R6)",
    "wild_from_hand": "Wild critters score from a hand (R12)",
}
_USUAL = Options()


class GameFields(Fields):
    seat_labels = tuple(f"Player {seat + 1}" for seat in range(MOST_PLAYERS))

    def __init__(self) -> None:
        def pick(label: str, most: int, value: int) -> widgets.Dropdown:
            return widgets.Dropdown(
                options=range(1, most + 1),
                value=value,
                description=label,
                _dom_classes=["tn-narrow"],
            )

        self.players: widgets.Dropdown = pick("Players", MOST_PLAYERS, _USUAL.players)
        self.cols = pick("Columns", LONGEST_SIDE, _USUAL.cols)
        self.rows = pick("Rows", LONGEST_SIDE, _USUAL.rows)
        self.basic = [self.players, self.cols, self.rows]
        self.switches: dict[str, widgets.Widget] = {}

    def more(self, cards: Any) -> Sequence[widgets.Widget]:
        if not self.switches:
            self.switches = {
                name: tick(text, getattr(_USUAL, name)) for name, text in _SWITCHES.items()
            }
            turns = [(f"{n} idle turns each (R22)", n) for n in (3, 6, _USUAL.patience, 24)]
            self.switches["patience"] = widgets.Dropdown(
                options=[*turns, ("No limit", 0)], value=_USUAL.patience, description="Patience"
            )
        return [row(switch) for switch in self.switches.values()]

    def new_game(self, seed: int | None, cards: Any) -> Game:
        switches = {name: switch.value for name, switch in self.switches.items()}
        if switches.get("patience") == 0:
            switches["patience"] = None
        size = self.cols.value, self.rows.value
        return new_game(self.players.value, *size, seed, cards=cards, **switches)
