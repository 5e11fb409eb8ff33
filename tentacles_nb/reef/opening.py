"""How a game begins: what everyone can see of it, and where each critter of its deal lies."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.public import grid


class Opening(NamedTuple):
    """Player 0 is to move. The deal is the hands, the reef, the drifters and those that left."""

    tentacles: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    drifters: int
    used: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    face_up: tuple[str, ...] = ()
    peeked: tuple[str, ...] = ()  # The face-down spots that player 0 knows.
    followed: tuple[int, ...] = ()  # How many of each hand, from its front, player 0 knows.
    gone: int = 0  # How many, at the end of the deal, everyone saw leave.

    def hands(self) -> list[range]:
        """Each hand's places in the deal."""
        ends = accumulate(self.hand_sizes)
        return [range(end - size, end) for size, end in zip(self.hand_sizes, ends, strict=True)]

    def reef(self, options: Options) -> dict[str, int]:
        """Each filled spot's place in the deal."""
        filled = [spot for spot in grid(options.cols, options.rows).spots if spot not in self.empty]
        return {spot: place for place, spot in enumerate(filled, sum(self.hand_sizes))}

    def pile(self, options: Options) -> range:
        """The drifters' places in the deal."""
        first = sum(self.hand_sizes) + options.cols * options.rows - len(self.empty)
        return range(first, first + self.drifters)

    def known_to(self, player: int | None, options: Options, size: int) -> set[int]:
        """The places that this player knows, in a deal of this size."""
        reef, hands = self.reef(options), self.hands()
        known = {*range(size - self.gone, size), *(reef[spot] for spot in self.face_up)}
        if player == 0:
            known.update(reef[spot] for spot in self.peeked)
            known.update(p for hand, n in zip(hands, self.followed, strict=False) for p in hand[:n])
        return known.union(() if player is None else hands[player])


def usual_opening(options: Options, deck: Sequence[object]) -> Opening:
    """R2."""
    players, hand = options.players, options.hand_size
    drifters = len(deck) - hand * players - options.cols * options.rows
    return Opening((COLOURS,) * players, options.first_pearls, (hand,) * players, drifters)
