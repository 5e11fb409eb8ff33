"""Consentacle in the replay viewer and the workshop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from tentacles_nb.consentacle import Game, View
from tentacles_nb.consentacle.board.form import ConsentacleForm
from tentacles_nb.consentacle.cards import Cards, title
from tentacles_nb.core.words import counted
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio.parts import StudioParts

NEXT_CARDS = 5


class ConsentacleStudio(StudioParts[Game, Cards]):
    form = ConsentacleForm()
    example: Mapping[str, object] = {"mode": "eyes", "seed": 4, "desires": True}

    def everything(self, game: Game) -> View:
        own = list(enumerate(map(game.view, range(game.players))))
        return replace(
            game.view(None),
            hands=tuple(view.hands[player] for player, view in own),
            extensions=tuple(view.extensions[player] for player, view in own),
            desires=tuple(view.desires[player] for player, view in own),
        )

    def secrets(self, game: Game, names: Sequence[str]) -> Markup:
        phase, facts = game.view(None).public.phase, []
        for player, name in enumerate(() if phase in ("consent", "over") else names):
            coming = ", ".join(map(title, game._state.decks[player][:NEXT_CARDS]))
            facts.append((f"Next in {name}'s deck", coming or "Nothing"))
            if phase == "play" and (down := game.view(player).down):
                facts.append((f"{name} has put down", title(down)))
        return join(h("div", h("div", label, cls="tn-muted"), words) for label, words in facts)

    def size(self, cards: Cards) -> str:
        decks = f"decks of {len(cards.deck(0))} and {len(cards.deck(1))}"
        return f"{decks}, with {counted(len(cards.combos), 'combo')}"


STUDIO = ConsentacleStudio()
