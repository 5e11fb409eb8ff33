"""The gallery of cards, and the player aid."""

from tentacles_nb import games
from tentacles_nb.boards.design import design_of
from tentacles_nb.core.protocol import Cards
from tentacles_nb.course.pages import Html
from tentacles_nb.course.reference.parts import box, house_rules_in_force, page
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import h


def gallery(game: str, cards: Cards | None = None) -> Html:
    """Every card of a set, which is the house cards unless you give your own."""
    spec = games.get(game)
    cards = spec.own_cards(cards)
    drawn = syllabus_of(spec.name).reference.gallery(cards)
    return page(
        f"{spec.title}: {cards.name}",
        drawn,
        css=design_of(spec.name).css,
        sprite=design_of(spec.name).sprite,
    )


def aid(game: str, **options: object) -> Html:
    """The game on one sheet of A4 or Letter, under any house rules among `new_game`'s options."""
    spec = games.get(game)
    start = spec.new_game(**options)
    house = house_rules_in_force(spec, start)
    boxes = [
        house and box("House rules", h("div", house, cls="tn-ref-columns"), wide=True),
        syllabus_of(spec.name).reference.aid(spec.house_cards(), start.options),
    ]
    return page(
        f"A player aid for {spec.title}",
        h("p", button("Print this page", None, "tn-ref-print", onclick="print()"), cls="no-print"),
        h("div", boxes, cls="tn-ref-aid"),
        css="course/reference/aid.css",
        sprite=design_of(spec.name).sprite,
    )
