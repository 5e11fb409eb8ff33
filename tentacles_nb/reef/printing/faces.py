"""The two sides of each printed card, in millimetres.

A colour is also a shape, a letter and a word, so a grey print plays as well. Nothing is drawn
within `BORDER` of an edge, which forgives a printer's drift and a crooked cut.
"""

from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.core.words import listed
from tentacles_nb.reef.board.art import INK, OCTOPUS_PAINT, PAINT
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.rules import PLAYER_NAMES
from tentacles_nb.reef.telling import species
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.svg import text, use

WIDTH, HEIGHT, BORDER = 63, 88, 3.5
_MIDDLE = WIDTH / 2


class Tentacle(NamedTuple):
    player: int
    colour: str


Piece = Critter | Tentacle


def name(piece: Piece, back: bool) -> str:
    """Sides that look alike have one name."""
    if isinstance(piece, Critter):
        return "rf-print-back" if back else f"rf-print-{piece}"
    return f"rf-print-{piece.colour}-{piece.player}{'-used' * back}"


def side(piece: Piece, back: bool) -> Markup:
    if isinstance(piece, Tentacle):
        return _tentacle(piece, back)
    return _back() if back else _critter(piece)


def _frame(fill: str, stroke: str, width: float) -> Markup:
    size = {"width": WIDTH - 2 * BORDER, "height": HEIGHT - 2 * BORDER}
    return h("rect", x=BORDER, y=BORDER, rx=3, fill=fill, stroke=stroke, stroke_width=width, **size)


def _words(words: object, y: float, size: int, x: float = _MIDDLE, bold: bool = False) -> Markup:
    return text(
        words, x, y, size, text_anchor="middle", font_weight=700 if bold else None, fill=INK
    )


def _critter(critter: Critter) -> Markup:
    size = min(15, 50 / len(critter.colours))
    left = _MIDDLE - size * len(critter.colours) / 2
    likes = "wild: likes every colour" if critter.wild else f"likes {listed(critter.colours)}"
    return join(
        _frame("#fff", "#9c937f", 0.4),
        use(f"rf-{species(critter)}", 15.5, 12, 41),
        use("rf-pearl", 5, 5, 16),
        _words(critter.pearls, 16.3, 9 if critter.pearls < 10 else 8, x=13, bold=True),
        # Again in the corner, for a fanned hand.
        [use(f"rf-{c}", 5.5, 22.5 + 7 * n, 6.5) for n, c in enumerate(critter.colours)],
        _words(species(critter).title(), 59.5, 5, bold=True),
        [
            use(f"rf-{c}", left + size * n, 69.5 - size / 2, size)
            for n, c in enumerate(critter.colours)
        ],
        _words(likes, 81.5, 3),
    )


def _back() -> Markup:
    """The same either way up, so that no card can be told by how it lies."""
    shell = use("rf-back", 9.5, 9, 44)
    turned = h("g", shell, transform=f"rotate(180 {_MIDDLE} {HEIGHT / 2})")
    return join(_frame("#1d7c97", "none", 0), shell, turned)


def _tentacle(tentacle: Tentacle, used: bool) -> Markup:
    player, colour = tentacle
    return join(
        _frame("#fff", "#9c937f" if used else PAINT[colour], 0.4 if used else 1.4),
        use("rf-octopus", 6, 6, 12, color=OCTOPUS_PAINT[player]),
        text(PLAYER_NAMES[player], 19.5, 13.7, 5, font_weight=700, fill=INK),
        use("rf-tentacle", 10, 21, 44, color=PAINT[colour], opacity=0.25 if used else None),
        use(f"rf-{colour}", 35, 45, 20),
        _words("Has acted" if used else f"{colour.title()} tentacle", 74.5, 5, bold=True),
        _words(
            "Turn it back when your turn ends." if used else "Peek, trade, swap or offer.", 80.5, 3
        ),
    )
