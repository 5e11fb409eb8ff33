"""The coach's words for Reef Friends."""

from collections.abc import Sequence
from random import Random

from tentacles_nb.coach.adviser import Adviser
from tentacles_nb.core.shuffle import pick
from tentacles_nb.reef import View
from tentacles_nb.reef.coach.themes import THEMES


class ReefAdviser(Adviser[View]):
    themes = THEMES
    slack = 1.0
    heat_title = "Each number is the pearls that you can expect if you offer {} there now."

    def puzzle_game(self, rng: Random) -> tuple[dict[str, object], list[str]]:
        cols, rows = pick([(4, 3), (5, 3), (4, 4)], rng)
        return {"cols": cols, "rows": rows}, ["greedy", pick(["greedy", "waiter"], rng)]

    def amount(self, value: float) -> str:
        return f"{round(value, 1):g} {'pearl' if round(value, 1) == 1 else 'pearls'}"

    def value(self, value: float, view: View) -> str:
        return f"{value:{'+' if view.players > 1 else ''}z.1f}".replace("-", "\N{MINUS SIGN}")

    def measure(self, view: View) -> str:
        return "lead in pearls" if view.players > 1 else "pearl count"

    def standing(self, scores: Sequence[int], player: int) -> int:
        return scores[player] - max((s for p, s in enumerate(scores) if p != player), default=0)

    def moment(self, view: View) -> str:
        return f"Move {view.moves_made + 1}"

    def heat_choices(self, view: View) -> Sequence[str]:
        return () if view.public.offer else view.public.unused


ADVISER = ReefAdviser()
