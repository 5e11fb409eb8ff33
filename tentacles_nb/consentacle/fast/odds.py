"""What each pair of cards would do now, and what the partner may hold. Both are exact."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import comb
from typing import NamedTuple

from tentacles_nb.consentacle.bots.policy import fair_split
from tentacles_nb.consentacle.bots.sight import unplayed
from tentacles_nb.consentacle.cards import HAND, STEPS, Combo, Effect
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.tokens import Effects, Tokens, instructions, needs_split, run_step
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.checks import a_view, seat
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.tuples import without

__all__ = ["Holding", "Result", "chances", "pair_results"]


class Result(NamedTuple):
    """What two cards do if both say `go` and any split is even. Desires are paid afterwards."""

    combo: Combo | None
    instructions: Effects
    done: Effects  # As much of the instructions as the tokens allow.
    tokens: Tokens


class Holding(NamedTuple):
    copies: tuple[float, ...]  # The chances of holding exactly 0, 1, ... 5.

    @property
    def chance(self) -> float:
        """Of holding at least one."""
        return 1 - self.copies[0]

    @property
    def expected(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.copies))


def result(view: View, pair: Names, effects: Effects | None = None) -> Result:
    """For the human's card and the alien's, or for these lowered instructions."""
    effects = effects or instructions(view.cards, pair, view.public.revealed)
    tokens, done = view.public.tokens, []
    for step, human, alien in zip(STEPS, *effects, strict=True):
        if step == "take" and needs_split(tokens, human, alien):
            human, alien = fair_split(tokens, human, alien)
        tokens, amounts = run_step(step, tokens, human, alien)
        done.append(amounts)
    by_human, by_alien = (Effect(*amounts) for amounts in zip(*done, strict=True))
    return Result(view.cards.combo(*pair), effects, (by_human, by_alien), tokens)


def pair_results(view: View) -> dict[tuple[str, str], Result]:
    """Each (human's card, alien's card) that could be played now, as far as the view can tell."""

    def playable(player: int) -> list[str]:
        if chosen := view.public.face_up[player] or (view.player == player and view.down):
            return [chosen]
        return [name for name, holding in chances(view, player).items() if holding.chance]

    a_view(view)
    if view.is_over or view.public.phase == "split":
        return {}
    humans, aliens = playable(0), playable(1)
    return {(h, a): result(view, (h, a), view.public.effects) for h in humans for a in aliens}


def chances(view: View, player: int | None = None) -> dict[str, Holding]:
    """For each card that they haven't used up, what a player (the partner by default) holds.

    It goes by the cards seen alone: as if all that they played or showed was picked at random
    from their hand. Signals and good sense can tell you more.
    """
    a_view(view)
    if player is None and view.player is None:
        raise SetupError("A spectator has no partner. Say which player: chances(view, 0).")
    player = 1 - (view.player or 0) if player is None else seat(player, 2)
    left, seen = unplayed(view, player), view.hands[player]
    if seen is None:
        sure_of, size = _glimpses(view, player)
    else:
        sure_of, size = {tuple(seen): Fraction(1)}, len(seen)
    if view.public.effects:  # The card on the table is no longer in the hand.
        left -= Counter([view.public.face_up[player] or ""])
    total, unseen = sum(sure_of.values()), left.total()

    def holding(name: str) -> Holding:
        copies = [Fraction(0)] * (HAND + 1)
        for sure, weight in sure_of.items():
            places, others, known = size - len(sure), unseen - len(sure), sure.count(name)
            fitting = left[name] - known
            for more in range(places + 1):
                ways = comb(fitting, more) * comb(others - fitting, places - more)
                copies[known + more] += weight * ways / comb(others, places)
        return Holding(tuple(float(chance / total) for chance in copies))

    return {name: holding(name) for name in view.cards.card if left[name]}


def _glimpses(view: View, player: int) -> tuple[dict[Names, Fraction], int]:
    """Weights for which of the hand's cards are ones already seen, and the size of the hand.

    A card seen twice may be one copy or two, so there can be several cases.
    """
    sure_of: dict[Names, Fraction] = {(): Fraction(1)}
    left, on_table = Counter(view.decks[player]), None

    def see(cards: Names) -> None:
        nonlocal sure_of
        for index, card in enumerate(cards):
            cases: dict[Names, Fraction] = defaultdict(Fraction)
            for sure, weight in sure_of.items():
                if again := sure.count(card) - cards[:index].count(card):
                    cases[sure] += weight * again
                if new := (HAND - len(sure)) * (left[card] - sure.count(card)):
                    cases[tuple(sorted((*sure, card)))] += weight * new / (left.total() - len(sure))
            sure_of = cases

    def replace(card: str, *incoming: str) -> None:
        nonlocal sure_of
        sure_of = {tuple(sorted(without(s, card) + incoming)): w for s, w in sure_of.items()}
        left[card] -= 1
        left.update(incoming)

    for event in view.log:
        if event.kind == "cards" and on_table is None:
            on_table = event.words[player]
            see((on_table,))
        elif event.kind == "withdraw":
            on_table = None
        elif event.kind == "draw" and event.player == player:
            replace(on_table or "")
            on_table = None
        elif event.kind == "use" and event.player == player:
            ability = view.cards.extension[event.words[0]].ability
            see(event.words[1:2] if ability == "take-back" else event.words[1:])
            if ability == "take-back":
                replace(*event.words[1:])
            elif ability == "play-face-up":
                on_table = event.words[1]
    if on_table and (view.public.effects or view.public.ended_by == "cards"):
        replace(on_table)
        return sure_of, HAND - 1
    return sure_of, HAND
