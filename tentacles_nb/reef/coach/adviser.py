"""The coach's words for Reef Friends."""

from collections.abc import Sequence

from tentacles_nb.coach.adviser import Voice
from tentacles_nb.core.words import listed
from tentacles_nb.reef import View
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.telling import describe


class ReefVoice(Voice):
    slack = 1.0
    heat_title = "Each number is the pearls that you can expect if you offer {} there now."

    def say(self, move: Move, view: View, names: Sequence[str]) -> str:
        spots, using = listed(move.spots), f" with {move.colour}" if move.colour else ""
        yours = f"your {describe(move.critter).removeprefix('a ')}"
        return {
            "peek": f"Peek at {spots}{using}",
            "trade": f"Trade {yours} for {spots}{using}",
            "swap": f"Swap {spots}{using}",
            "offer": f"Offer {move.colour} to {spots}",
            "share": f"Pass the tentacle to {spots}",
            "add": f"Add {yours}",
            "done": "Close the offer",
            "pass": "End the game" if view.public.finale else "End your turn",
            "call": "Call for the end of the game",
        }[move.kind]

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


VOICE = ReefVoice()
