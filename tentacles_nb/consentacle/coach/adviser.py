"""The coach's words for Consentacle. It advises on cards, and never judges consent."""

from collections.abc import Sequence

from tentacles_nb.coach.adviser import Voice
from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.bots import refusals
from tentacles_nb.consentacle.cards import title
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.rules import STEP_TITLES
from tentacles_nb.core.words import listed

_PLAIN = {
    "yes": "Say yes",
    "no": "Say no",
    "stop": "Stop here",
    "keep": "Keep your hand",
    "redraw": "Redraw your hand",
    "withdraw": "Withdraw, and choose again",
}
_LOOKS = {"me": "Look at yourself", "pool": "Look at the pool", "you": "Look at your partner"}
# These phases hold the choices to say no, to withdraw, to do less and to take less.
_YOURS = {
    "consent": "Only you can say whether you want to play. Yes and no are both good answers.",
    "confirm": "These figures only count tokens. Going, doing less and withdrawing are all fine.",
    "split": "These figures only count tokens. How you divide is for the two of you to say.",
}
_AFRESH = "After a withdrawal, what suits you both comes before these figures."


class ConsentacleVoice(Voice):
    slack = 0.5

    def say(self, move: Move, view: View, names: Sequence[str]) -> str:
        cards = [title(word) for word in move.words]
        match move.kind:
            case "play" | "reveal":
                return f"{move.kind.capitalize()} {cards[0]}"
            case "use":
                return f"Use {cards[0]} on {listed(cards[1:])}"
            case "suggest":
                return f"Suggest {cards[0]} for {names[0]} and {cards[1]} for {names[1]}"
            case "signal":
                return _LOOKS.get(move.words[0]) or f"Gesture: {STEP_TITLES[move.words[0]]}"
            case "split":
                return f"Propose {move.split[0]} for {names[0]} and {move.split[1]} for {names[1]}"
            case "go" if move.caps:
                caps = listed(f"{STEP_TITLES[step]} at {cap}" for step, cap in move.caps)
                return f"Go, with {caps}"
        return _PLAIN.get(move.kind, "Go")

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
        refused = refusals(view)
        if move.kind == "suggest":
            return not any(card in cards for card, cards in zip(move.words, refused, strict=True))
        return not set(move.words) & set(refused[view.own.player])

    def has_advice(self, view: View) -> bool:
        return view.public.phase != "consent"


VOICE = ConsentacleVoice()
