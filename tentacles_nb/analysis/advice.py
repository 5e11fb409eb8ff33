"""What each game's `advice.rank_moves` returns."""

from typing import Any, NamedTuple


class Advice(NamedTuple):
    move: Any
    value: float  # What the player can expect after it, in the game's `advice.UNIT`.
    error: float  # The standard error of its difference from the best move.
    reason: str
