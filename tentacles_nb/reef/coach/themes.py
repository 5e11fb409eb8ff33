"""Reef Friends' kinds of puzzle. Each is counted exactly, from the critters that the board shows.

A turn can usually wait, so whether to offer seldom has one answer. These ask how.
"""

from collections.abc import Callable, Sequence

from tentacles_nb.coach.puzzles import Theme
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef import View
from tentacles_nb.reef.fast.hauls import Haul, after, hauls
from tentacles_nb.reef.moves import Move

SHORTEST_CHAIN = 4
LONG_CHAIN = 7


def _of_kind(kind: str, *tentacles: int) -> Callable[[View], list[Move]]:
    """The moves of this kind, in a turn with so many tentacles still to act."""

    def moves(view: View) -> list[Move]:
        public = view.public
        if public.finale or public.offer or len(public.unused) not in tentacles:
            return []
        return [move for move in view.legal_moves() if move.kind == kind]

    return moves


def _ways(finale: bool) -> Callable[[View], list[Move]]:
    def moves(view: View) -> list[Move]:
        if not view.public.offer or view.public.finale != finale:
            return []
        return [move for move in view.legal_moves() if move.kind != "add"]

    return moves


def _from(view: View, move: Move) -> Haul:
    """An offer's haul, or what a share still adds to the open one."""
    offer = view.public.offer
    return hauls(view, [offer.colour if offer else move.colour or ""], move.spots[0])[0]


def _count_from(view: View, move: Move) -> int:
    return _from(view, move).pearls if move.spots else 0


def _tell_from(view: View, move: Move) -> str:
    if not move.spots:
        return "That ends the chain here."
    haul, spot = _from(view, move), move.spots[0]
    words = f"{'From here on,' if view.public.offer else 'Then'} {haul}."
    if haul.chain:
        return words
    why = f"{spot} doesn't like {haul.colour}" if spot in view.known else f"You don't know {spot}"
    return f"{why}. {words}"


def _is_long(view: View, answers: Sequence[Move]) -> bool:
    return len(_from(view, answers[0]).chain) >= SHORTEST_CHAIN


def _is_fork(view: View, answers: Sequence[Move]) -> bool:
    """The critter next door is as rich, but leads to less."""
    assert view.public.offer
    known, colour = view.known, view.public.offer.colour
    ways = [move for move in view.legal_moves() if move.spots and move.spots[0] in known]
    pearls = {m: known[m.spots[0]].pearls for m in ways if known[m.spots[0]].likes(colour)}
    others = [pearls[move] for move in pearls if move not in answers]
    return answers[0] in pearls and any(other >= pearls[answers[0]] for other in others)


def _then_offer(view: View, move: Move) -> Haul:
    """The best haul after this move, with a tentacle that is still unused."""
    colours = [colour for colour in view.public.unused if colour != move.colour]
    return max(hauls(after(view, move), colours), key=lambda haul: haul.pearls)


def _building(
    kind: str, nudge: str, lengths: range, span: tuple[int, int], wanted: int
) -> Theme[View]:
    return Theme(
        f"One {kind}, then an offer this turn. Which {kind} makes you sure of the most pearls?",
        nudge,
        span,
        wanted,
        _of_kind(kind, 2),
        lambda view, move: f"Then {_then_offer(view, move)}.",
        lambda view, answers: len(_then_offer(view, answers[0]).chain) in lengths,
        lambda view, move: _then_offer(view, move).pearls,
        f"The best {kind} makes it {{}}.",
    )


def _threat(view: View, move: Move | None = None) -> Haul:
    """The richest known chain in a colour that the rival still holds."""
    colours = view.public.tentacles[1 - view.public.turn]
    found = hauls(after(view, move) if move else view, colours)
    return max(found, key=lambda haul: haul.in_chain)


def _tell_threat(view: View, move: Move) -> str:
    colour, chain, pearls, *_ = _threat(view, move)
    if not chain:
        return "That leaves them no chain that you know of."
    return f"That leaves them {counted(pearls, 'pearl')}, with {colour} on {listed(chain)}."


def _spoiling(kind: str, nudge: str, span: tuple[int, int], wanted: int) -> Theme[View]:
    def moves(view: View) -> list[Move]:
        found = _of_kind(kind, 1)(view)
        return found if found and len(_threat(view).chain) >= SHORTEST_CHAIN else []

    return Theme(
        f"Your rival moves next. Which {kind} leaves their richest known chain poorest?",
        nudge,
        span,
        wanted,
        moves,
        _tell_threat,
        lambda view, answers: True,
        lambda view, move: -_threat(view, move).in_chain,
        f"The best {kind} leaves {{}}.",
    )


_WAY = "The best way makes it {}."
THEMES: dict[str, Theme[View]] = {
    "fork": Theme(
        "Your offer is open. Which way is sure of the most pearls?",
        "A chain can't branch or turn back. Trace each way to its end before you choose.",
        (0, 45),
        8,
        _ways(finale=False),
        _tell_from,
        _is_fork,
        _count_from,
        _WAY,
    ),
    "start": Theme(
        "You mean to offer now. Which tentacle, and where, is sure of the most pearls?",
        "Take the colours one at a time. Start at the end of a chain, and count your hand too.",
        (0, 55),
        9,
        _of_kind("offer", 2, 3, 4),
        _tell_from,
        _is_long,
        _count_from,
        "The best offer is sure of {}.",
    ),
    "finale": Theme(
        "It is your finale, and your offer is open. Which way gathers the most pearls?",
        "Every critter is face up. Look for the way that leaves the fewest pearls behind.",
        (5, 60),
        5,
        _ways(finale=True),
        _tell_from,
        _is_fork,
        _count_from,
        _WAY,
    ),
    "swap": _building(
        "swap",
        "Find two groups that like one colour, with a gap between. Swap with the other tentacle.",
        range(SHORTEST_CHAIN, LONG_CHAIN),
        (20, 75),
        6,
    ),
    "trade": _building(
        "trade",
        "Your hand scores too. A trade can fill a gap, take a rich critter, or do both.",
        range(SHORTEST_CHAIN, 99),
        (30, 90),
        8,
    ),
    "hide": _spoiling(
        "trade",
        "Take the critter that holds their chain together, and put down one that can't mend it.",
        (35, 85),
        6,
    ),
    "cut": _spoiling(
        "swap",
        "Look at the colours that they still hold. Cut in the middle, and mend no other chain.",
        (55, 98),
        6,
    ),
    "long swap": _building(
        "swap",
        "Trace each colour's chain to both ends. Which one swap lets it go furthest?",
        range(LONG_CHAIN, 99),
        (70, 100),
        4,
    ),
}
