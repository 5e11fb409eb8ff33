"""Reef Friends' kinds of puzzle. Each answer rests on critters that the board shows.

A turn can usually wait, so whether to offer seldom has one answer. The questions about a turn ask
how, and are solved exactly. Those within an offer are played out.

Only solving needs the fast engine, and the puzzle page solves nothing: hence the late imports.
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from tentacles_nb.coach.puzzles import Solution, Theme, played_out
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef import View
from tentacles_nb.reef.moves import Move

MARGIN = 2  # Pearls.
SHORTEST_CHAIN = 4


def _of_kind(kind: str, tentacles: int) -> Callable[[View], list[Move]]:
    def moves(view: View) -> list[Move]:
        if view.public.finale or len(view.public.unused) < tentacles:
            return []
        return [move for move in view.legal_moves() if move.kind == kind]

    return moves


def _in_offer(finale: bool) -> Callable[[View], Sequence[Move]]:
    return lambda view: (
        view.legal_moves() if view.public.offer and view.public.finale == finale else ()
    )


def _solve_offer(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    from tentacles_nb.reef.fast import odds

    routes = {colour: odds.offers(view, colour) for colour in view.public.unused}
    worth = {move: routes[move.colour or ""][move.spots[0]].pearls for move in moves}
    best = max(moves, key=worth.__getitem__)
    chain = odds.best_chain(view, best.colour or "").spots
    if len(chain) < SHORTEST_CHAIN or best.spots[0] not in (chain[0], chain[-1]):
        return None
    # A chain can be walked from either end.
    ends = [best._replace(spots=(spot,)) for spot in (chain[0], chain[-1])]
    ends.sort(key=lambda move: move != best)
    margin = worth[ends[1]] - max(worth[move] for move in moves if move not in ends)
    if margin < MARGIN:
        return None
    reason = f"From either end, the chain is {listed(chain)}. {_haul(view, best.colour or '')[1]}"
    return Solution(list(map(str, ends)), reason, round(margin, 1))


def _haul(view: View, colour: str) -> tuple[int, str]:
    """The sure pearls of an offer, and the same in words."""
    from tentacles_nb.reef.fast import odds

    in_hand = sum(critter.pearls for critter in odds.addable(view, colour))
    total = round(odds.best_chain(view, colour).pearls) + in_hand
    rest = f", {in_hand} of them from your hand" if in_hand else ""
    return total, f"That is {counted(total, 'sure pearl')}{rest}."


def _solve_setup(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    from tentacles_nb.reef.fast import odds
    from tentacles_nb.reef.fast.redeal import redeal

    assert view.player is not None
    player, known, unused = view.player, view.known, view.public.unused
    world = redeal(view, Random(seed))

    def after(move: Move) -> View:
        return world.play(player, move).view(player)

    @cache
    def hauls(idea: Move) -> dict[str, int]:
        seen = after(idea._replace(colour=unused[0]))
        # What a blind trade picks up is luck, so it doesn't count.
        lucky = idea.critter and idea.spots[0] not in known
        taken = seen.hand[view.hand.index(idea.critter)] if lucky and idea.critter else None
        counts = {c: taken in odds.addable(seen, c) for c in unused}
        return {c: _haul(seen, c)[0] - (taken.pearls if taken and counts[c] else 0) for c in unused}

    def target(move: Move) -> tuple[int, str]:
        return max((n, c) for c, n in hauls(move._replace(colour=None)).items() if c != move.colour)

    best = max(moves, key=target)
    (most, colour), seen = target(best), after(best)
    same = [move for move in moves if move._replace(colour=best.colour) == best]
    answers = [move for move in same if target(move)[0] == most]
    margin = most - max((target(move)[0] for move in moves if move not in answers), default=most)
    chain = odds.best_chain(seen, colour).spots
    if margin < MARGIN or len(chain) < SHORTEST_CHAIN or _haul(seen, colour)[0] != most:
        return None
    reason = f"Then {colour} can run along {listed(chain)}. {_haul(seen, colour)[1]}"
    return Solution(list(map(str, answers)), reason, margin)


def _solve_route(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    """A fork between known friends, where the richer critter is not the better way."""
    from tentacles_nb.reef.fast import odds

    assert view.public.offer
    known, colour = view.known, view.public.offer.colour
    ways = {m: known[m.spots[0]] for m in moves if m.spots and m.spots[0] in known}
    friends = {move: critter.pearls for move, critter in ways.items() if critter.likes(colour)}
    if len(friends) < 2:
        return None
    routes = odds.onward(view)
    best = max(friends, key=lambda move: routes[move.spots[0]].pearls)
    if all(friends[best] > pearls for move, pearls in friends.items() if move != best):
        return None
    solution = played_out(view, moves, best, seed)
    if solution is None:
        return None
    route = routes[best.spots[0]].spots
    seen = route[: next((n for n, spot in enumerate(route) if spot not in known), len(route))]
    gain = counted(sum(known[spot].pearls for spot in seen), "more pearl")
    reason = f"This way runs along {listed(seen)}, for {gain} that you can count on."
    return solution._replace(reason=reason) if len(seen) > 1 else None


THEMES: dict[str, Theme[View]] = {
    "start": Theme(
        "You mean to offer now. Which tentacle, and where, gathers the most pearls?",
        "Take the colours one at a time. Start at the end of a chain, and count your hand too.",
        _of_kind("offer", tentacles=2),
        _solve_offer,
    ),
    "fork": Theme(
        "Your offer is open. Where does the tentacle go next?",
        "A chain can't branch or turn back. Trace each way to its end before you choose.",
        _in_offer(finale=False),
        _solve_route,
    ),
    "swap": Theme(
        "One swap, then an offer this turn. Which swap makes you sure of the most pearls?",
        "Find two groups that like one colour, with a gap between. Swap with another colour.",
        _of_kind("swap", tentacles=2),
        _solve_setup,
    ),
    "trade": Theme(
        "One trade, then an offer this turn. Which trade makes you sure of the most pearls?",
        "A critter from your hand could join two groups. Trade with another colour.",
        _of_kind("trade", tentacles=2),
        _solve_setup,
    ),
    "finale": Theme(
        "It is your finale, and your offer is open. Where does the tentacle go next?",
        "Every critter is face up. Look for the way that leaves no friend behind.",
        _in_offer(finale=True),
        _solve_route,
    ),
}
