"""The coach's words for Reef Friends."""

from collections.abc import Sequence
from random import Random

from tentacles_nb.coach.adviser import Adviser
from tentacles_nb.core import protocol
from tentacles_nb.core.shuffle import pick
from tentacles_nb.core.words import listed
from tentacles_nb.reef import View
from tentacles_nb.reef.coach.themes import THEMES
from tentacles_nb.reef.fast.hauls import after, hauls
from tentacles_nb.reef.moves import Move


class ReefAdviser(Adviser[View]):
    themes = THEMES
    slack = 1.0
    heat_title = "Each number is the pearls that you can expect if you offer {} there now."

    def puzzle_game(self, rng: Random) -> tuple[dict[str, object], list[str]]:
        cols, rows = pick([(4, 3), (5, 3), (4, 4), (5, 4), (6, 4)], rng)
        return {"cols": cols, "rows": rows}, [pick(["greedy", "strong"], rng) for _ in range(2)]

    def amount(self, value: float) -> str:
        return f"{round(value, 1):g} {'pearl' if round(value, 1) == 1 else 'pearls'}"

    def value(self, value: float, view: View) -> str:
        return f"{value:{'+' if view.players > 1 else ''}z.1f}".replace("-", "\N{MINUS SIGN}")

    def measure(self, view: View) -> str:
        return "lead in pearls" if view.players > 1 else "pearl count"

    def assumption(self, view: View) -> str:
        if view.players == 1:
            return "A figure is the pearls to expect at the end, if you play on well."
        rivals = "your rival" if view.players == 2 else "your rivals"
        return (
            f"A figure is your lead to expect at the end, if you and {rivals} play on equally well."
        )

    def near_miss(self, view: View, tried: Move, best: Move) -> str:
        if tried.kind != best.kind:
            return ""
        kind, spots, colour = tried.kind, listed(tried.spots), tried.colour
        shared = [spot for spot in tried.spots if spot in best.spots]
        if kind == "offer" and shared:
            return f"The right critter, {spots}, but the wrong tentacle."
        if kind == "offer":
            return f"The right tentacle, but {spots} is the wrong start." * (colour == best.colour)
        if tried._replace(colour=best.colour) == best:
            what = "pair" if tried.spots[1:] else kind
            return f"The right {what}, but the wrong tentacle: {colour} can't act again this turn."
        if kind == "trade" and shared:
            return f"The right place, {spots}, but the wrong critter from your hand."
        if kind == "trade" and tried.critter == best.critter:
            return f"The right critter to trade, but not at {spots}."
        return f"Half right: {shared[0]} is one of the pair." if shared else ""

    def may_advise(self, view: View, move: protocol.Move) -> bool:
        """Giving up can make a loss smaller, but it is never the better move."""
        return move.kind != "call" or self.standing(view.scores, view.player or 0) >= 0

    def is_idle(self, view: View, move: Move) -> bool:
        if not view.public.finale or move.kind not in ("swap", "trade"):
            return False
        before, now = (hauls(each, view.public.unused) for each in (view, after(view, move)))
        return all(new.pearls <= old.pearls for old, new in zip(before, now, strict=True))

    def has_choice(self, view: View) -> bool:
        """Outside an offer there is always one, and a big reef has a million moves to list."""
        return not view.public.offer or super().has_choice(view)

    def standing(self, scores: Sequence[int], player: int) -> int:
        return scores[player] - max((s for p, s in enumerate(scores) if p != player), default=0)

    def moment(self, view: View) -> str:
        return f"Move {view.moves_made + 1}"

    def heat_choices(self, view: View) -> Sequence[str]:
        return () if view.public.offer else view.public.unused


ADVISER = ReefAdviser()
