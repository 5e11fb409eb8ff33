"""Reef Friends in the replay viewer and the workshop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from tentacles_nb.core.words import counted
from tentacles_nb.reef import Game, View
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.form import ReefForm
from tentacles_nb.reef.cards import Cards, Critter
from tentacles_nb.reef.printing.page import PrintPage
from tentacles_nb.reef.telling import describe
from tentacles_nb.screens.controls import row
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio.parts import StudioParts

NEXT_DRIFTERS = 6


class ReefStudio(StudioParts[Game, Cards]):
    form = ReefForm()
    example: Mapping[str, object] = {"seed": 4}
    printer = staticmethod(PrintPage)

    def everything(self, game: Game) -> View:
        return replace(game.view(None), _known=game._state.reef)

    def secrets(self, game: Game, names: Sequence[str]) -> Markup:
        def pile(title: str, critters: Sequence[Critter]) -> Markup:
            cards = [h("span", art.card(c), role="img", aria_label=describe(c)) for c in critters]
            return h("div", h("div", title, cls="tn-muted"), row(cards or "None"))

        hands = [pile(f"{name}'s hand", game.view(p).hand) for p, name in enumerate(names)]
        return join(hands, pile("The next drifters", game._state.drifters[:NEXT_DRIFTERS]))

    def size(self, cards: Cards) -> str:
        return counted(len(cards.critters), "critter")


STUDIO = ReefStudio()
