"""The bots that think in a kernel: `search`, and greedy with other habits."""

from dataclasses import dataclass
from math import inf
from numbers import Real
from random import Random

import numpy as np

from tentacles_nb.analysis.compiling import Records
from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.consentacle.bots.codes import decode_move
from tentacles_nb.consentacle.bots.policy import FEWEST_EARLY_CARDS
from tentacles_nb.consentacle.bots.sight import known_extensions
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.kernels import think
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_view
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.checks import awaited, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted

BUDGET = 240  # Rollouts for each choice.
MOST_BUDGET = 10**9
UNFAIRNESS = 0.15  # What search would give up to bring the partners one Satisfaction closer.
HABIT_BUDGET = 30  # For choosing which card to take back.
_HOUSE_EFFORT = 15 * 30


def affordable(rollouts: int, view: View, slack: int) -> int:
    """Fewer rollouts, for cards that make each cost over `slack` times what house cards do."""
    effort = view.public.last_turn * (len(view.cards.actions) + max(map(len, view.decks)))
    return min(rollouts, rollouts * slack * _HOUSE_EFFORT // effort)


def new_mind(kind: int) -> Records:
    mind = np.zeros(1, layout.MIND)
    mind["kind"] = kind
    return mind


def _choose(view: View, mind: Records) -> Move:
    player = view.own.player
    code = think(pack_rules(view.cards), pack_view(view), mind, player, 0, 0, never_halt())
    return decode_move(code, view.cards, view.public.mode, known_extensions(view, player))


class Search:
    """Redeals what it hasn't seen, and tries each choice by letting greedy finish the game."""

    def __init__(self, rng: Random | None = None, budget: int = BUDGET) -> None:
        # One seed for the whole game, so that asking again doesn't change its mind.
        self.seed = int((rng or Random(0)).random() * 2**46)
        self.budget = whole_number(budget, "The budget", 1, MOST_BUDGET)

    def mind(self, view: View) -> Records:
        mind = new_mind(layout.SEARCH)
        mind["seed"], mind["unfairness"] = self.seed, UNFAIRNESS
        mind["budget"] = affordable(self.budget, view, slack=20)
        return mind

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        return _choose(view, self.mind(view))


@dataclass(frozen=True)
class Habits:
    """Greedy, but for what is changed here.

    It redraws a hand with fewer than `redraw_below` cards that build or share. It withdraws, once
    a turn at most, when starting afresh looks better by over `withdraw_for` Satisfaction. From turn
    `reveal_from` it reveals each extension at the first chance, until it has used an ability.
    """

    redraw_below: int = FEWEST_EARLY_CARDS
    withdraw_for: float = inf
    reveal_from: int | None = None

    def __post_init__(self) -> None:
        whole_number(self.redraw_below, "redraw_below", 0, HAND + 1)
        if self.reveal_from is not None:
            whole_number(self.reveal_from, "reveal_from", 1, MOST_BUDGET)
        if not isinstance(self.withdraw_for, Real):
            raise SetupError(f"withdraw_for must be a number, not {quoted(self.withdraw_for)}.")

    def mind(self, view: View) -> Records:
        mind = new_mind(layout.HABITS)
        mind["redraw_below"], mind["withdraw_for"] = self.redraw_below, self.withdraw_for
        mind["reveal_from"], mind["budget"] = self.reveal_from or 0, HABIT_BUDGET
        return mind

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        return _choose(view, self.mind(view))
