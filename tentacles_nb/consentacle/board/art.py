"""Cards and tokens, drawn from the abstract symbols of art.svg."""

from functools import lru_cache

from markupsafe import Markup

from tentacles_nb.consentacle.cards import STEPS, Card, Cards, title
from tentacles_nb.consentacle.rules import STEP_TITLES
from tentacles_nb.core.words import listed
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import icon

SPRITE = "consentacle/board/art.svg"
CSS = "consentacle/board/board.css"
SCRIPT = "consentacle/board/preview.js"
PAINT = dict(zip(STEPS, ("#1d6a62", "#3c52a3", "#7a389c", "#8c520a", "#a52f5c"), strict=True))
TRUST = ("cs-red", "cs-blue")
SATISFACTION = "cs-satisfaction"
TOKENS = (*TRUST, SATISFACTION)
MOST_DRAWN = 16
MOST_PARTNERS = 3

BACK = h("span", icon("cs-back", "cs-glyph"), cls="cs-card back")


def first_step(card: Card) -> str:
    return next(iter(card.effect.steps()), STEPS[0])


def partners(cards: Cards, name: str) -> list[tuple[str, bool]]:
    """The cards with which this one makes a combo, and whether it is an OOPS."""
    return [(c.pair[c.pair[0] == name], c.oops) for c in cards.combos if name in c.pair]


def card(cards: Cards, name: str, combos: bool = True) -> Markup:
    """A card's face, for a page that holds `SPRITE` and `CSS`."""
    return _card(cards.card[name], tuple(partners(cards, name)) if combos else ())


@lru_cache(maxsize=256)
def _card(card: Card, combos: tuple[tuple[str, bool], ...]) -> Markup:
    step, steps = first_step(card), card.effect.steps()
    picture = h(
        "span",
        h("i", STEPS.index(step) + 1) if steps else None,
        icon(f"cs-{step}", "cs-glyph"),
        card.icon and icon(f"cs-{card.icon}"),
        cls="cs-art",
    )
    lines = [h("strong", f"{name.title()} {n}") for name, n in steps.items()]
    links = [
        h("span", h("small", words), " ", _few(names), cls=classes(oops=oops))
        for words, oops in (("Good with", False), ("Poor with", True))
        if (names := [title(other) for other, is_oops in combos if is_oops == oops])
    ]
    footer = h("span", links, cls="cs-combos") if links else None
    return h("span", h("b", title(card.name)), picture, lines, footer, cls=f"cs-card {step}")


def _few(names: list[str]) -> str:
    if len(names) > MOST_PARTNERS:
        return f"{', '.join(names[: MOST_PARTNERS - 1])} and {len(names) - MOST_PARTNERS + 1} more"
    return ", ".join(names)


def describe(cards: Cards, name: str) -> str:
    card = cards.card[name]
    steps = [
        f"step {STEPS.index(s) + 1}, {STEP_TITLES[s]} {n}" for s, n in card.effect.steps().items()
    ]
    combos = [f"{'OOPS' if oops else 'OOOH'} with {title(c)}" for c, oops in partners(cards, name)]
    parts = [title(name), *steps, card.icon and f"{card.icon} icon", combos and listed(combos)]
    return "; ".join(part for part in parts if isinstance(part, str))


@lru_cache(maxsize=1024)
def heap(token: str, count: int, label: str, at: str, change: int = 0) -> Markup:
    """A labelled heap, between which tokens can fly. `change` is what a preview would do to it."""
    tokens = Markup('<svg><use href="#{}"/></svg>').format(token) * min(count, MOST_DRAWN)
    return h(
        "span",
        h("span", tokens, cls="cs-tokens", data_at=at, data_token=token, aria_hidden="true"),
        h("span", h("b", count), " ", h("small", label), h("ins", f"{change:+}" if change else "")),
        cls="cs-heap",
    )
