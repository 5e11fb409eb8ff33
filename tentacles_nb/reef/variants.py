"""Sets of house rules that work well together. The page "Can the game be improved?" found them."""

from typing import Any

from tentacles_nb.core.options import Variant
from tentacles_nb.reef.options import MOST_PLAYERS

DESCRIBED = {
    "printed": Variant("Printed rules", "The game as it comes.", range(1, MOST_PLAYERS + 1), {}),
    "brisk": Variant(
        "Brisk",
        "For two. An oyster fills with pearls while you wait, and the next offer takes them.",
        range(2, 3),
        {"oyster": 2},
    ),
    "first game": Variant(
        "First game",
        "For a young child. Twelve critters, no hand and no finale: just peek, swap and offer.",
        range(2, 3),
        {"cols": 4, "rows": 3, "hand_size": 0, "finale": False, "patience": 4},
    ),
    "party": Variant(
        "Party",
        "For four to six. Nobody can stall: three rounds with no offer end the game.",
        range(4, MOST_PLAYERS + 1),
        {"patience": 3},
    ),
}
VARIANTS: dict[str, dict[str, Any]] = {
    name: dict(variant.options) for name, variant in DESCRIBED.items()
}
