"""The unit's solutions, as a student is shown them. Its notebooks go on from these."""

import random
from collections.abc import Sequence
from itertools import combinations, permutations
from math import sqrt
from statistics import stdev

from tentacles_nb.reef import Game, View
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.lessons.unit import Chooser
from tentacles_nb.reef.moves import Move

Pile = Sequence[Critter]


def unseen(view: View) -> list[Critter]:
    pile = list(view.deck)
    for critter in [*view.known.values(), *view.hand]:
        pile.remove(critter)  # Just one copy.
    return pile


def chance(pile: Pile, colour: str) -> float:
    return sum(critter.likes(colour) for critter in pile) / len(pile)


def worth(critter: Critter, colour: str) -> int:
    return critter.pearls if critter.likes(colour) else 0


def expected(pile: Pile, colour: str) -> float:
    return sum(worth(critter, colour) for critter in pile) / len(pile)


def blind_run(pile: Pile, colour: str, length: int, tries: int) -> float:
    total = 0
    for _ in range(tries):
        for critter in random.sample(pile, length):
            if not critter.likes(colour):
                break
            total += critter.pearls
    return total / tries


def without_peek(pile: Pile, colour: str, sure: float) -> float:
    gamble = sum(worth(critter, colour) for critter in pile) / len(pile)
    return max(sure, gamble)


def with_peek(pile: Pile, colour: str, sure: float) -> float:
    # The choice is made for each pair, and only then is the average taken.
    best = [max(sure, worth(a, colour), worth(b, colour)) for a, b in combinations(pile, 2)]
    return sum(best) / len(best)


def after_wiggle(pile: Pile, colour: str) -> float:
    wiggles = [(a, b) for a, b in permutations(pile, 2) if a.likes(colour) or b.likes(colour)]
    return sum(left.likes(colour) for left, _ in wiggles) / len(wiggles)


def hasty(view: View) -> Move:
    moves = view.legal_moves()
    return next(m for kind in ("add", "share", "offer", "done") for m in moves if m.kind == kind)


def my_bot(view: View) -> Move:
    known, offer, moves = view.known, view.public.offer, view.legal_moves()
    for move in moves:
        if move.kind == "peek" and not any(spot in known for spot in move.spots):
            return move
    for move in moves:
        if move.kind in ("offer", "share") and move.spots[0] in known:
            colour = str(offer.colour if offer else move.colour)
            if known[move.spots[0]].likes(colour):
                return move
    return hasty(view)


def margin(scores: Sequence[float]) -> float:
    return 2 * stdev(scores) / sqrt(len(scores))


def gap_margin(scores: Sequence[float], others: Sequence[float]) -> float:
    # A deal's luck is in both scores, so most of it drops out of their difference.
    return margin([score - other for score, other in zip(scores, others, strict=True)])


def rollout(game: Game, move: Move | str, bot: Chooser) -> int:
    me = game.to_act[0]
    before = game.scores[me]
    game = game.play(me, move)
    while game.view(me).public.offer:
        game = game.play(me, bot(game.view(me)))
    return game.scores[me] - before


def best_move(worlds: Sequence[Game], moves: Sequence[Move], bot: Chooser) -> Move:
    # Every move meets the same worlds, so the highest total is the highest average.
    return max(moves, key=lambda move: sum(rollout(world, move, bot) for world in worlds))
