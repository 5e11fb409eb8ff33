"""Cards drawn from the symbols of art.svg. A card is 100 wide and 112 high."""

from functools import lru_cache

from markupsafe import Markup

from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.telling import species
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.svg import icon, text, use

SPRITE = "reef/board/art.svg"
INK = "#2b2a45"
PAINT = {"red": "#d6372f", "green": "#1b8146", "blue": "#2466d8", "yellow": "#f6c10e"}
OCTOPUS_PAINT = ("#a06be0", "#ff8f66", "#27b5ae", "#f07fb8", "#93ad3c", "#8593c9")


def _blank(fill: str, stroke: str, rim: int = 2) -> Markup:
    box = {"x": rim // 2, "y": rim // 2, "width": 100 - rim, "height": 112 - rim}
    return h("rect", **box, rx=12, fill=fill, stroke=stroke, stroke_width=rim)


@lru_cache(maxsize=512)
def card_parts(critter: Critter | None, faint: bool = False) -> Markup:
    """A critter's face, or a card's back. A `faint` one lies face down, but was seen."""
    if critter is None:
        return join(_blank("#167793", "#0f5f78"), use("rf-back", 0, 6, 100))
    size = 30 if len(critter.colours) < 4 else 23
    left = 50 - size * len(critter.colours) / 2
    face = [
        use(f"rf-{species(critter)}", 16, 6, 78, opacity=0.8 if faint else None),
        [use(f"rf-{c}", left + size * n, 108 - size, size) for n, c in enumerate(critter.colours)],
        use("rf-pearl", 2, 2, 33),
        text(critter.pearls, 18.5, 26, 21, text_anchor="middle", font_weight=700, fill=INK),
    ]
    if faint:
        return join(_blank("#c4ebf1", "#167793", 6), face)
    return join(_blank("#fffaf0", "#d9cdb4"), face)


@lru_cache(maxsize=512)
def card(critter: Critter | None, faint: bool = False) -> Markup:
    """A card for a page that holds `SPRITE`."""
    return h(
        "svg", card_parts(critter, faint), viewBox="0 0 100 112", cls="rf-card", aria_hidden="true"
    )


@lru_cache(maxsize=512)
def face(critter: Critter) -> Markup:
    """What stands on a card of the live board, whose styles give it a shape."""
    likes = [use(f"rf-{colour}", n, 0, 1) for n, colour in enumerate(critter.colours)]
    return join(
        icon(f"rf-{species(critter)}", "rf-who"),
        h("b", critter.pearls),
        h("svg", likes, viewBox=f"0 0 {len(likes)} 1", cls="rf-likes", aria_hidden="true"),
    )


@lru_cache
def arm(colour: str, cls: str = "rf-arm") -> Markup:
    return h("svg", h("use", href="#rf-arm"), cls=cls, color=PAINT[colour], aria_hidden="true")


@lru_cache
def tentacle(colour: str) -> Markup:
    parts = use("rf-tentacle", 0, 0, 100, color=PAINT[colour]), use(f"rf-{colour}", 56, 56, 44)
    return h("svg", parts, viewBox="0 0 100 100", aria_hidden="true")


@lru_cache
def octopus(player: int) -> Markup:
    drawing = use("rf-octopus", 0, 0, 100, color=OCTOPUS_PAINT[player])
    return h("svg", drawing, viewBox="0 0 100 100", cls="rf-octopus", aria_hidden="true")
