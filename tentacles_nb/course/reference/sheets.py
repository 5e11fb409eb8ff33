"""The gallery of cards, and the player aid."""

from tentacles_nb import games
from tentacles_nb.boards.controls import button
from tentacles_nb.boards.html import h
from tentacles_nb.core.protocol import Cards
from tentacles_nb.course.pages import Html
from tentacles_nb.course.reference.parts import page


def gallery(game: str, cards: Cards | None = None) -> Html:
    """Every card of a set, which is the house cards unless you give your own."""
    spec = games.get(game)
    cards = spec.own_cards(cards)
    drawn = spec.lessons.reference.gallery(cards)
    return page(f"{spec.title}: {cards.name}", drawn, css=spec.board.css, sprite=spec.board.sprite)


def aid(game: str) -> Html:
    """The game on one sheet of A4 or Letter."""
    spec = games.get(game)
    return page(
        f"A player aid for {spec.title}",
        h("p", button("Print this page", None, "tn-ref-print", onclick="print()"), cls="no-print"),
        h("div", spec.lessons.reference.aid(spec.house_cards()), cls="tn-ref-aid"),
        css="course/reference/aid.css",
        sprite=spec.board.sprite,
    )
