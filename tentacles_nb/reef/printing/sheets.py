"""Cards laid out nine to a sheet, with their backs and cut marks."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.core import fields, protocol
from tentacles_nb.core.checks import true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.options import checked, house_rules
from tentacles_nb.core.words import counted, listed, quoted
from tentacles_nb.files.writing import FilePath, write
from tentacles_nb.reef.board.art import SPRITE
from tentacles_nb.reef.cards import COLOURS, Cards
from tentacles_nb.reef.options import MOST_PLAYERS, PRINTED, Options
from tentacles_nb.reef.printing import faces
from tentacles_nb.reef.printing.faces import HEIGHT, WIDTH, Piece, Tentacle
from tentacles_nb.reef.rules import TITLE
from tentacles_nb.screens.html import asset, h
from tentacles_nb.screens.svg import shortened, text

PAPERS = {"A4": 297, "Letter": 279.4}  # Their heights, in millimetres.
ACROSS = DOWN = 3
MARGIN = 6  # Around the cards, for the cut marks. Letter has room for no more.
_WIDE, _HIGH = ACROSS * WIDTH, DOWN * HEIGHT


@dataclass(frozen=True)
class Printout:
    cards: Cards
    players: int
    paper: str
    backs: bool
    options: Options

    @property
    def sheets(self) -> list[list[Piece]]:
        tentacles = [Tentacle(p, colour) for p in range(self.players) for colour in COLOURS]
        pieces: list[Piece] = [*self.cards.critters, *tentacles]
        return [pieces[n : n + ACROSS * DOWN] for n in range(0, len(pieces), ACROSS * DOWN)]

    def style(self) -> str:
        """The cards lie in the very middle of the paper, so that turning it over moves nothing."""
        top = (PAPERS[self.paper] - _HIGH) / 2 - MARGIN
        return (
            f"@page {{ size: {self.paper} portrait; margin: 0; }} "
            "html, body { margin: 0 !important; padding: 0 !important; } "
            f".rf-sheet {{ display: block; margin: 0 auto; padding-top: {top:.2f}mm; }} "
            ".rf-sheet + .rf-sheet { break-before: page; }"
        )

    def drawings(self) -> Markup:
        """Each side that the pages use, once."""
        sides = {
            faces.name(piece, back): (piece, back)
            for sheet in self.sheets
            for piece in sheet
            for back in (False, True)
        }
        drawn = [h("g", faces.side(*side), id=name) for name, side in sides.items()]
        return h("svg", h("defs", drawn), width=0, height=0, aria_hidden="true")

    def pages(self) -> list[Markup]:
        sheets, sides = self.sheets, (False, True) if self.backs else (False,)
        cards = [
            self._page(sheet, back, f"{'Back of sheet' if back else 'Sheet'} {n} of {len(sheets)}")
            for n, sheet in enumerate(sheets, 1)
            for back in sides
        ]
        return [*cards, self._rules()] if self.rules else cards

    @property
    def rules(self) -> list[str]:
        """What players need to be told, if this isn't the printed game on its usual reef."""
        options, seats = self.options, [f"player {n + 1}" for n in range(self.players)]
        if options._replace(players=PRINTED.players) == PRINTED:
            return []
        reef = (
            f"Lay the reef in {counted(options.cols, 'column')} and {counted(options.rows, 'row')}."
        )
        return [reef, *(f"{rule.words} ({rule.rule})" for rule in house_rules(options, seats))]

    def _rules(self) -> Markup:
        lines = [line for rule in self.rules for line in (*textwrap.wrap(rule, 64), "")]
        heading = text(f"{TITLE}: house rules", 10, 20, 9, font_weight=700)
        words = [text(line, 10, 36 + 7 * row, 5) for row, line in enumerate(lines) if line]
        return _sheet("House rules", heading, words)

    def _page(self, sheet: list[Piece], back: bool, title: str) -> Markup:
        cards = []
        for place, piece in enumerate(sheet):
            row, column = divmod(place, ACROSS)
            x = WIDTH * (ACROSS - 1 - column if back else column)  # It turns on its long edge.
            cards.append(h("use", href=f"#{faces.name(piece, back)}", x=x, y=row * HEIGHT))
        captions = (
            f"{TITLE}: {shortened(self.cards.name, 30)}",
            title,
            f"Print at 100%: a card is {WIDTH} by {HEIGHT} mm.",
        )
        edge = [text(words, HEIGHT * n + 4, -_WIDE - 1.5, 3) for n, words in enumerate(captions)]
        marks = not back and [_cut_marks(), h("g", edge, transform="rotate(90)", fill="#555")]
        return _sheet(title, cards, marks)

    def document(self) -> str:
        """A page that stands alone, to open in a browser and print."""
        style = h("style", Markup(self.style()))
        head = Markup('<meta charset="utf-8">'), h("title", f"{TITLE}: {self.cards.name}"), style
        art = h("div", Markup(asset(SPRITE)), self.drawings(), hidden=True)
        return "<!doctype html>" + str(
            h("html", h("head", head), h("body", art, self.pages()), lang="en")
        )

    def save(self, path: FilePath) -> None:
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise SetupError(
                f"The file's name must end in .html, not {quoted(Path(path).name)}. "
                "For a PDF, open that in a browser and print it to a file."
            )
        write(path, self.document())


def _sheet(title: str, *children: object) -> Markup:
    wide, high = _WIDE + 2 * MARGIN, _HIGH + 2 * MARGIN
    return h(
        "svg",
        children,
        cls="rf-sheet",
        width=f"{wide}mm",
        height=f"{high}mm",
        viewBox=f"{-MARGIN} {-MARGIN} {wide} {high}",
        font_family="system-ui, sans-serif",
        role="img",
        aria_label=title,
    )


def _cut_marks() -> Markup:
    """Ticks in the margin, and crosses that are still there once the margin is cut off."""
    xs, ys = range(0, _WIDE + 1, WIDTH), range(0, _HIGH + 1, HEIGHT)
    tick = MARGIN - 2
    marks = [f"M{x} {y}v{tick}" for x in xs for y in (-MARGIN, _HIGH + 2)]
    marks += [f"M{x} {y}h{tick}" for y in ys for x in (-MARGIN, _WIDE + 2)]
    marks += [f"M{x - 1} {y}h2M{x} {y - 1}v2" for x in xs for y in ys]
    return h("path", d="".join(marks), stroke="#000", stroke_width=0.2, fill="none")


def printout(
    cards: protocol.Cards | None, players: object, paper: object, backs: object, **options: object
) -> Printout:
    deck = games.get("reef").own_cards(cards)
    assert isinstance(deck, Cards)
    size = fields.find(paper, PAPERS)
    if size is None:
        raise SetupError(f"paper must be {listed(PAPERS, 'or')}, not {quoted(paper)}.")
    count = whole_number(players, "The number of players", 1, MOST_PLAYERS)
    rules = checked(Options, {**options, "players": count})
    return Printout(deck, count, size, true_or_false(backs, "backs"), rules)
