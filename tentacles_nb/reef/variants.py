"""Sets of house rules that work well together. The page "Can the game be improved?" found them."""

from typing import Any

from tentacles_nb.core.options import Variant
from tentacles_nb.reef.options import MOST_PLAYERS

DESCRIBED = {
    "printed": Variant("Printed rules", "The game as it comes.", range(1, MOST_PLAYERS + 1), {}),
    "brisk": Variant(
        "Brisk",
        "For two. Half as long, and the first offer earns a bonus.",
        range(2, 3),
        {"patience": 4, "opening_bonus": 10},
    ),
    "first game": Variant(
        "First game",
        "For a young child. A small reef, and about ten minutes.",
        range(2, 4),
        {"cols": 4, "rows": 3, "patience": 3},
    ),
    "party": Variant(
        "Party",
        "For four to six. Nobody can wait for long.",
        range(4, MOST_PLAYERS + 1),
        {"patience": 2},
    ),
}
VARIANTS: dict[str, dict[str, Any]] = {
    name: dict(variant.options) for name, variant in DESCRIBED.items()
}
