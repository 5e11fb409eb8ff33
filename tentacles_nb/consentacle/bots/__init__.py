"""Bots for Consentacle. None of them withdraws, so none of them scouts.

The policy is written in the part of Python that numba understands, so the fast engine compiles
these very functions.
"""

from collections.abc import Callable
from random import Random

from tentacles_nb.consentacle.bots import policy
from tentacles_nb.consentacle.bots.codes import decode_move
from tentacles_nb.consentacle.bots.sight import Mind, Sight, refusals, rules_of
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.checks import awaited
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import pick

__all__ = ["Greedy", "Judge", "refusals"]


class Judge:
    """The policy's answers for one view, by the cards' names."""

    def __init__(self, view: View, plans: bool = False) -> None:
        self.view, self.me, self.names = view, view.own.player, list(view.cards.card)
        self.rules, self.sight = rules_of(view.cards), Sight(view)
        self.mind = Mind(self.rules, plans)

    def move(self) -> Move:
        code = policy.choose(self.rules, self.sight, self.mind, self.me)
        return decode_move(code, self.view.cards, self.view.public.mode, ())

    def best_pair(self) -> Names:
        human, alien, _ = policy.best_pair(self.rules, self.sight, self.mind)
        return self.names[human], self.names[alien]

    def best_reply(self) -> str:
        bound = policy.is_bound(self.rules, self.sight, self.me)
        return self.names[policy.best_reply(self.rules, self.sight, self.mind, self.me, bound)[0]]

    def likeliest_card(self) -> str:
        """That the partner will play."""
        policy.prepare(self.rules, self.sight, self.mind, self.me)
        count = policy.guess(self.rules, self.sight, self.mind, 1 - self.me)
        return self.names[self.mind.guess[max(range(count), key=self.mind.chance.__getitem__)]]


def split_move(view: View) -> Move:
    assert view.public.effects
    takes = [effect.take for effect in view.public.effects]
    return Move("split", split=policy.fair_split(view.public.tokens, *takes))


class RandomBot:
    """Says yes, keeps, plays any of its five cards with the same chance, and goes."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        phase = view.public.phase
        if phase == "play":
            return Move("play", (pick(view.hand, self.rng),))
        if phase == "split":
            return split_move(view)
        return Move({"consent": "yes", "redraw": "keep"}.get(phase, "go"))


class Greedy:
    """Plays for the best tokens after this turn, says what it means to play, and listens."""

    def __init__(self, rng: Random) -> None:
        pass

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        return Judge(view).move()


class Planner(Greedy):
    """The same, but it counts what the unplayed cards can still do, and saves cards for combos."""

    def choose(self, view: View) -> Move:
        awaited(view, "yes")
        return Judge(view, plans=True).move()


def _search(rng: Random) -> Bot:
    from tentacles_nb.consentacle.fast.bot import Search  # It loads numba.

    return Search(rng)


BOTS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    "greedy": Greedy,
    "planner": Planner,
    "search": _search,
}
