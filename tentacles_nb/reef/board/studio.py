"""Reef Friends in the replay viewer and the workshop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from tentacles_nb.boards.html import h
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import counted
from tentacles_nb.reef import Game, View, new_game
from tentacles_nb.reef.board import art
from tentacles_nb.reef.cards import Cards, Critter
from tentacles_nb.reef.public import HAND
from tentacles_nb.reef.telling import describe

CSS = """
.tn-replay :is(.rf-actions, .rf-closers) { display: none; }
.tn-secrets .rf-card { width: 44px; }
"""
MEASURE = "pearls a player"
# Each trial's label, bots and options.
TRIALS: tuple[tuple[str, tuple[str, ...], dict[str, Any]], ...] = (
    ("Two greedy bots", ("greedy",) * 2, {}),
    ("Four greedy bots", ("greedy",) * 4, {}),
    ("Two random bots", ("random",) * 2, {}),
)
NEXT_DRIFTERS = 6


def example_start() -> Game:
    return new_game(seed=4)


def everything(game: Game) -> View:
    """A spectator's view, in which every face-down critter shows through its back."""
    return replace(game.view(None), _known=game._state.reef)


def secrets(game: Game, names: Sequence[str]) -> Markup:
    def pile(title: str, critters: Sequence[Critter]) -> Markup:
        cards = [h("span", art.card(c), role="img", aria_label=describe(c)) for c in critters]
        return h("div", h("div", title, cls="tn-muted"), h("div", cards or "None", cls="tn-row"))

    hands = [pile(f"{name}'s hand", game.view(p).hand) for p, name in enumerate(names)]
    drifters = pile("The next drifters", game._state.drifters[:NEXT_DRIFTERS])
    return h("div", hands, drifters, cls="tn-secrets tn-panel")


def size(cards: Cards) -> str:
    return counted(len(cards.critters), "critter")


def fitted(cards: Cards, players: int) -> tuple[dict[str, Any], str]:
    """The options with which this deck can be played, and a note if they aren't the usual ones."""
    room = len(cards.critters) - HAND * players
    if room < 1:
        raise SetupError(f"{players} players need at least {HAND * players + 1} critters.")
    shapes = [(c, r) for c in range(1, 7) for r in range(1, 5) if c * r <= room]
    cols, rows = max(
        shapes, key=lambda shape: (shape[0] * shape[1], shape[1] <= shape[0], shape[1])
    )
    note = "" if cols * rows == 24 else f"The deck is small, so the reef is {cols} by {rows}."
    return {"cols": cols, "rows": rows}, note


def measured(scores: Any) -> tuple[Any, Any]:
    """From a run's scores: those to chart, and one figure for each game."""
    return scores.ravel(), scores.mean(axis=1)
