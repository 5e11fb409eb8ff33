"""Cards and tokens, drawn from the abstract symbols of art.svg."""

from functools import lru_cache

from markupsafe import Markup

from tentacles_nb.consentacle.cards import STEPS, Card, Cards, title
from tentacles_nb.consentacle.rules import STEP_TITLES
from tentacles_nb.core.words import listed
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.screens.svg import icon

SPRITE = "consentacle/board/art.svg"
CSS = "consentacle/board/board.css"
PAINT = dict(zip(STEPS, ("#1c6f6b", "#3b56b0", "#8136a8", "#93560a", "#ad2f60"), strict=True))
TRUST = ("cs-red", "cs-blue")
SATISFACTION = "cs-satisfaction"
TOKENS = (*TRUST, SATISFACTION)
MOST_DRAWN = 7

BACK = h("span", icon("cs-back", "cs-glyph"), cls="cs-card back")


def first_step(card: Card) -> str:
    return next(iter(card.effect.steps()), STEPS[0])


def partners(cards: Cards, name: str) -> list[tuple[str, bool]]:
    """The cards with which this one makes a combo, and whether it is an OOPS."""
    return [(c.pair[c.pair[0] == name], c.oops) for c in cards.combos if name in c.pair]


def card(cards: Cards, name: str) -> Markup:
    """A card's face, for a page that holds `SPRITE` and `CSS`."""
    return _card(cards.card[name], tuple(partners(cards, name)))


@lru_cache(maxsize=256)
def _card(card: Card, combos: tuple[tuple[str, bool], ...]) -> Markup:
    step = first_step(card)
    steps = card.effect.steps()
    numbers = h("span", [h("i", STEPS.index(name) + 1) for name in steps], cls="cs-steps")
    lines = [h("span", f"{name.title()} {n}", cls="cs-line") for name, n in steps.items()]
    links = [
        h("span", f"{'?' if oops else '+'} {title(other)}", cls=classes(oops=oops))
        for other, oops in combos[:3]
    ]
    return h(
        "span",
        h("b", title(card.name)),
        h(
            "span",
            numbers,
            icon(f"cs-{step}", "cs-glyph"),
            card.icon and icon(f"cs-{card.icon}"),
            cls="cs-art",
        ),
        lines,
        h("span", links, len(combos) > 3 and h("span", "and more"), cls="cs-combos"),
        cls="cs-card",
        style=f"--step:{PAINT[step]}",
    )


def describe(cards: Cards, name: str) -> str:
    card = cards.card[name]
    steps = [
        f"step {STEPS.index(s) + 1}, {STEP_TITLES[s]} {n}" for s, n in card.effect.steps().items()
    ]
    combos = [f"{'OOPS' if oops else 'OOOH'} with {title(c)}" for c, oops in partners(cards, name)]
    parts = [title(name), *steps, card.icon and f"{card.icon} icon", combos and listed(combos)]
    return "; ".join(part for part in parts if isinstance(part, str))


@lru_cache(maxsize=256)
def heap(token: str, count: int, label: str, at: str) -> Markup:
    """A labelled heap of tokens, between which others can fly."""
    tokens = [icon(token, "cs-token") for _ in range(min(count, MOST_DRAWN))]
    drawn = h("span", tokens or icon(token, "cs-token none"), cls="cs-tokens", data_at=at)
    return h("span", drawn, h("span", join(h("b", count), " ", label)), cls="cs-heap")
