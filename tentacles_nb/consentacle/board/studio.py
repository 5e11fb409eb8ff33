"""Consentacle in the replay viewer and the workshop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from tentacles_nb.consentacle import Game, View
from tentacles_nb.consentacle.board.form import ConsentacleForm
from tentacles_nb.consentacle.cards import ROLES, Cards, house_cards, title
from tentacles_nb.consentacle.game import MOST_EXTENSIONS
from tentacles_nb.core.words import counted
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio.parts import StudioParts, Trial, TrialPlan

NEXT_CARDS = 5


class ConsentacleStudio(StudioParts[Game, Cards]):
    form = ConsentacleForm()
    trials = (
        Trial("Looks only", options={"mode": "eyes"}),
        Trial("Open hands", options={"mode": "practice"}),
        Trial("With desires", options={"mode": "practice", "desires": True}),
        Trial("Random cards", bot="random"),
    )
    measure = "Satisfaction together"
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

    def trial_plan(self, cards: Cards, bot: str) -> TrialPlan:
        """Extensions and desires are in play once they differ from the house's."""
        from tentacles_nb.consentacle.fast.bot import Habits  # It loads numba.

        house = house_cards()
        changed = [e.name for e in cards.extensions if house.extension.get(e.name) != e]
        desires = [any(d.role == role for d in cards.desires) for role in ROLES]
        wishes = {"desires": desires} if cards.desires != house.desires else {}
        if not changed or bot == "random":
            return TrialPlan(bot, wishes, wishes, "Each draws a desire." * bool(wishes))
        sides = [{**wishes, "extensions": _brought(each, changed)} for each in (house, cards)]
        note = (
            "Each brings the extensions that you changed, up to three, and reveals them at the "
            "first chance. With open hands, nobody pays to show a card."
        )
        return TrialPlan(Habits(reveal_from=1, plans=True), sides[0], sides[1], note)

    def size(self, cards: Cards) -> str:
        decks = f"decks of {len(cards.deck(0))} and {len(cards.deck(1))}"
        return f"{decks}, with {counted(len(cards.combos), 'combo')}"


def _brought(cards: Cards, names: Sequence[str]) -> list[list[str]]:
    chosen = [extension for extension in cards.extensions if extension.name in names]
    return [[e.name for e in chosen if role in e.roles][:MOST_EXTENSIONS] for role in ROLES]


STUDIO = ConsentacleStudio()
