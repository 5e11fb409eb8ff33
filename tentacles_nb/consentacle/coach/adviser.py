"""The coach's words for Consentacle. It advises on cards, and never judges consent."""

from collections.abc import Sequence
from random import Random

from tentacles_nb.coach.adviser import Adviser
from tentacles_nb.consentacle import View, moves
from tentacles_nb.consentacle.bots import refusals
from tentacles_nb.consentacle.bots.sight import signal_for
from tentacles_nb.consentacle.cards import title
from tentacles_nb.consentacle.coach.themes import THEMES
from tentacles_nb.core.protocol import Move
from tentacles_nb.core.shuffle import pick

# These phases hold the choices to say no, to withdraw, to do less and to take less.
_YOURS = {
    "consent": "Only you can say whether you want to play. Yes and no are both good answers.",
    "confirm": "Going, doing less and withdrawing are all fine: the coach only counts tokens.",
    "split": "How you divide is for the two of you to say: the coach only counts tokens.",
}
_AFRESH = "After a withdrawal, what suits you both comes before the coach's count."


def _own_card(move: moves.Move, me: int) -> str | None:
    return move.words[me * (move.kind == "suggest")] if move.kind in ("play", "suggest") else None


class ConsentacleAdviser(Adviser[View]):
    themes = THEMES
    slack = 0.5

    def puzzle_game(self, rng: Random) -> tuple[dict[str, object], list[str]]:
        return {"mode": pick(("practice", "gestures", "eyes"), rng)}, ["planner", "planner"]

    def amount(self, value: float) -> str:
        return f"{round(value, 1):g} Satisfaction"

    def value(self, value: float, view: View) -> str:
        return f"{value:.1f}"

    def measure(self, view: View) -> str:
        return "total Satisfaction"

    def assumption(self, view: View) -> str:
        return "A figure is the total Satisfaction to expect at the end, if you both play on well."

    def near_miss(self, view: View, tried: moves.Move, best: moves.Move) -> str:
        me = view.own.player
        mine, right = (_own_card(move, me) for move in (tried, best))
        if not (mine and right):
            return ""
        if tried.kind == best.kind == "suggest":
            theirs = tried.words[1 - me]
            if tried.words == best.words[::-1]:
                return "The right two cards, but each for the wrong partner."
            if mine == right:
                return (
                    f"{title(mine)} is right for you, but {title(theirs)} isn't for your partner."
                )
            if theirs == best.words[1 - me]:
                return (
                    f"{title(theirs)} is right for your partner, but {title(mine)} isn't for you."
                )
            return ""
        if mine == right:
            return f"{title(mine)} is the right card for you." * (best.kind == "suggest")
        steps = {signal_for(view.cards.card[name], "gestures") for name in (mine, right)}
        return f"{title(mine)} is for the right step, but it is the wrong card." * (len(steps) == 1)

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
