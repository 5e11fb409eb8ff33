"""The set-up form's fields for Consentacle."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from tentacles_nb.boards.form import Fields, tick
from tentacles_nb.boards.html import h
from tentacles_nb.consentacle.cards import ROLES, house_cards, title
from tentacles_nb.consentacle.game import Game, new_game
from tentacles_nb.consentacle.rules import MODE_TITLES
from tentacles_nb.consentacle.telling import describe_extension

_ABOUT = {
    "practice": "open hands",
    "gestures": "gestures only",
    "eyes": "looks only",
    "stare": "no signals",
}


class GameFields(Fields):
    seat_labels = tuple(f"The {role}" for role in ROLES)

    def __init__(self) -> None:
        modes = [(f"{name}: {_ABOUT[mode]}", mode) for mode, name in MODE_TITLES.items()]
        self.mode = widgets.Dropdown(options=modes, description="Mode", _dom_classes=["tn-wide"])
        self.basic = [self.mode]
        self.desires: widgets.Checkbox | None = None
        self.extensions: list[dict[str, widgets.Checkbox]] = [{}, {}]

    def more(self, cards: Any) -> Sequence[widgets.Widget]:
        self.desires = self.desires or tick("Each draws a desire (C24)")
        controls = [self.desires]
        for player, role in enumerate(ROLES):
            self.extensions[player] = {
                e.name: tick(f"{title(e.name)}, for {e.cost} Trust. {describe_extension(e)}")
                for e in (cards or house_cards()).extensions
                if role in e.roles
            }
            if self.extensions[player]:
                heading = h("b", f"The {role}'s extensions: up to three (C21)")
                controls += [widgets.HTML(str(heading)), *self.extensions[player].values()]
        return controls

    def new_game(self, seed: int | None, cards: Any) -> Game:
        chosen = [[name for name, box in boxes.items() if box.value] for boxes in self.extensions]
        desires = bool(self.desires and self.desires.value)
        return new_game(self.mode.value, seed, cards=cards, extensions=chosen, desires=desires)
