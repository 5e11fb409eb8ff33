"""Consentacle in the replay viewer and the workshop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from tentacles_nb.boards.html import h
from tentacles_nb.consentacle import Game, View, new_game
from tentacles_nb.consentacle.cards import Cards, title
from tentacles_nb.core.words import counted

CSS = ".tn-replay .cs-controls { display: none; }"
MEASURE = "Satisfaction together"
# Each trial's label, bots and options.
TRIALS: tuple[tuple[str, tuple[str, ...], dict[str, Any]], ...] = (
    ("Open hands", ("greedy",) * 2, {"mode": "practice"}),
    ("Looks only", ("greedy",) * 2, {"mode": "eyes"}),
    ("With desires", ("greedy",) * 2, {"mode": "practice", "desires": True}),
    ("Random bots", ("random",) * 2, {}),
)
NEXT_CARDS = 5


def example_start() -> Game:
    return new_game("eyes", seed=4, desires=True)


def everything(game: Game) -> View:
    """A spectator's view, with what each player holds laid open."""
    own = list(enumerate(map(game.view, range(game.players))))
    return replace(
        game.view(None),
        hands=tuple(view.hands[player] for player, view in own),
        extensions=tuple(view.extensions[player] for player, view in own),
        desires=tuple(view.desires[player] for player, view in own),
    )


def secrets(game: Game, names: Sequence[str]) -> Markup | None:
    public = game.view(None).public
    if public.phase == "consent" or game.is_over:
        return None
    facts = []
    for player, name in enumerate(names):
        coming = ", ".join(map(title, game._state.decks[player][:NEXT_CARDS]))
        facts.append((f"Next in {name}'s deck", coming or "Nothing"))
        if public.phase == "play" and (down := game.view(player).down):
            facts.append((f"{name} has put down", title(down)))
    piles = [h("div", h("div", label, cls="tn-muted"), words) for label, words in facts]
    return h("div", piles, cls="tn-secrets tn-panel")


def size(cards: Cards) -> str:
    decks = f"decks of {len(cards.deck(0))} and {len(cards.deck(1))}"
    return f"{decks}, with {counted(len(cards.combos), 'combo')}"


def fitted(cards: Cards, players: int) -> tuple[dict[str, Any], str]:
    """Any valid set plays with the usual options."""
    return {}, "The bots bring no extensions."


def measured(scores: Any) -> tuple[Any, Any]:
    """From a run's scores: those to chart, and one figure for each game."""
    totals = scores.sum(axis=1)
    return totals, totals
