"""The bots that think in a kernel: `search`, and the simpler ones with other habits."""

from dataclasses import dataclass
from math import inf
from numbers import Real
from random import Random

import numpy as np

from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.compiled.compiling import Structs
from tentacles_nb.consentacle.bots.codes import NONE, decode_move
from tentacles_nb.consentacle.bots.sight import known_extensions
from tentacles_nb.consentacle.cards import HAND
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.kernels import think
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_view
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.checks import awaited, true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted

BUDGET = 160  # Rollouts for each choice.
MOST_BUDGET = 10**9
UNFAIRNESS = 0.15  # What search would give up to bring the partners one Satisfaction closer.
HABIT_BUDGET = 30  # For choosing which card to take back.
_HOUSE_EFFORT = 15 * 30


def affordable(rollouts: int, view: View, slack: int) -> int:
    """Fewer rollouts, for cards that make each cost over `slack` times what house cards do."""
    effort = view.public.last_turn * (len(view.cards.actions) + max(map(len, view.decks)))
    return min(rollouts, rollouts * slack * _HOUSE_EFFORT // effort)


def new_mind(kind: int, plans: bool = False) -> Structs:
    mind = np.zeros(1, layout.MIND)
    mind["kind"], mind["plans"] = kind, plans
    return mind


def _choose(view: View, bot: "Habits | Search") -> Move:
    awaited(view, "yes")
    player, mind = view.own.player, bot.mind(view)
    code = think(pack_rules(view.cards), pack_view(view), mind, player, 0, 0, never_halt())
    return decode_move(code, view.cards, view.public.mode, known_extensions(view, player))


@dataclass(frozen=True)
class Habits:
    """Greedy, or planner if it `plans`, but for what is changed here.

    It redraws a hand with fewer than `redraw_below` cards that build or share. It withdraws, once
    a turn at most, when starting afresh looks better by over `withdraw_for` Satisfaction. From turn
    `reveal_from` it reveals each extension at the first chance, and uses each ability once.
    If it is free to play a card face up, it always does.
    """

    redraw_below: int | None = None
    withdraw_for: float = inf
    reveal_from: int | None = None
    plans: bool = False

    def __post_init__(self) -> None:
        if self.redraw_below is not None:
            whole_number(self.redraw_below, "redraw_below", 0, HAND + 1)
        if self.reveal_from is not None:
            whole_number(self.reveal_from, "reveal_from", 1, MOST_BUDGET)
        if not isinstance(self.withdraw_for, Real):
            raise SetupError(f"withdraw_for must be a number, not {quoted(self.withdraw_for)}.")
        true_or_false(self.plans, "plans")

    def mind(self, view: View) -> Structs:
        mind = new_mind(layout.HABITS, self.plans)
        mind["redraw_below"] = NONE if self.redraw_below is None else self.redraw_below
        mind["withdraw_for"], mind["reveal_from"] = self.withdraw_for, self.reveal_from or 0
        mind["budget"] = HABIT_BUDGET
        return mind

    def choose(self, view: View) -> Move:
        return _choose(view, self)


class Search:
    """Redeals what it hasn't seen, and tries each choice by letting planner play on.

    It takes the `Habits`. Without them it weighs a redraw or a reveal itself, and never withdraws.
    Where the habit is to withdraw, it first plays the turn out both ways.
    """

    def __init__(
        self,
        rng: Random | None = None,
        budget: int = BUDGET,
        *,
        redraw_below: int | None = None,
        withdraw_for: float = inf,
        reveal_from: int | None = None,
    ) -> None:
        # One seed for the whole game, so that asking again doesn't change its mind.
        self.seed = int((rng or Random(0)).random() * 2**46)
        self.budget = whole_number(budget, "The budget", 1, MOST_BUDGET)
        self.habits = Habits(redraw_below, withdraw_for, reveal_from, plans=True)

    def mind(self, view: View) -> Structs:
        mind = self.habits.mind(view)
        mind["kind"], mind["seed"], mind["unfairness"] = layout.SEARCH, self.seed, UNFAIRNESS
        mind["budget"] = affordable(self.budget, view, slack=20)
        return mind

    def choose(self, view: View) -> Move:
        return _choose(view, self)
