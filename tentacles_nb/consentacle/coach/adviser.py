"""The coach's words for Consentacle. It advises on cards, and never judges consent."""

from collections.abc import Sequence
from random import Random

from tentacles_nb.coach.adviser import Adviser
from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.bots import refusals
from tentacles_nb.consentacle.coach.themes import THEMES
from tentacles_nb.core.protocol import Move
from tentacles_nb.core.shuffle import pick

# These phases hold the choices to say no, to withdraw, to do less and to take less.
_YOURS = {
    "consent": "Only you can say whether you want to play. Yes and no are both good answers.",
    "confirm": "These figures only count tokens. Going, doing less and withdrawing are all fine.",
    "split": "These figures only count tokens. How you divide is for the two of you to say.",
}
_AFRESH = "After a withdrawal, what suits you both comes before these figures."


class ConsentacleAdviser(Adviser[View]):
    themes = THEMES
    slack = 0.5

    def puzzle_game(self, rng: Random) -> tuple[dict[str, object], list[str]]:
        return {"mode": pick(("practice", "gestures", "eyes"), rng)}, ["greedy", "greedy"]

    def amount(self, value: float) -> str:
        return f"{round(value, 1):g} Satisfaction"

    def value(self, value: float, view: View) -> str:
        return f"{value:.1f}"

    def measure(self, view: View) -> str:
        return "total Satisfaction"

    def standing(self, scores: Sequence[int], player: int) -> int:
        return sum(scores)

    def moment(self, view: View) -> str:
        return "Before turn 1" if view.public.phase == "redraw" else f"Turn {view.public.turn}"

    def unjudged(self, view: View, move: Move | None = None) -> str:
        if move and move.kind == "stop":
            return (
                "Stopping is always a good choice when you want it. Leave this whenever you like."
            )
        return _YOURS.get(view.public.phase) or (_AFRESH if any(refusals(view)) else "")

    def may_advise(self, view: View, move: Move) -> bool:
        """Never a card that one of them has just withdrawn from."""
        refused, words = refusals(view), view.check(move).words
        if move.kind == "suggest":
            return not any(card in cards for card, cards in zip(words, refused, strict=True))
        return not set(words) & set(refused[view.own.player])

    def has_advice(self, view: View) -> bool:
        return view.public.phase != "consent"


ADVISER = ConsentacleAdviser()
