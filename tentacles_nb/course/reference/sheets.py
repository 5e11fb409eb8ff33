"""The gallery of cards, and the player aid."""

from typing import Any

from tentacles_nb import games
from tentacles_nb.boards.design import design_for
from tentacles_nb.boards.html import asset, h
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.words import quoted
from tentacles_nb.course.pages import Html
from tentacles_nb.course.reference.parts import page


def gallery(game: str, cards: Any = None) -> Html:
    """Every card of a set, which is the house cards unless you give your own."""
    cards, design = _cards(game, cards), design_for(game)
    drawn = games.part(game, "course.reference").gallery(cards)
    label = f"{games.title(game)}: {cards.name}"
    return page(label, drawn, css=design.css, sprite=design.sprite)


def aid(game: str) -> Html:
    """The game on one sheet of A4 or Letter."""
    boxes = games.part(game, "course.reference").aid(_cards(game, None))
    button = h("button", "Print this page", type="button", onclick="print()", cls="tn-ref-print")
    return page(
        f"A player aid for {games.title(game)}",
        h("p", button, cls="no-print"),
        h("div", boxes, cls="tn-ref-aid"),
        css=asset(__package__, "aid.css"),
        sprite=design_for(game).sprite,
    )


def _cards(game: str, cards: Any) -> Any:
    if cards is None:
        return games.part(game, module="cards").house_cards()
    if getattr(cards, "game", None) != game:
        raise SetupError(f"cards must be {games.title(game)} cards, not {quoted(cards)}.")
    return cards
