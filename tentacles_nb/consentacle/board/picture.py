"""A Consentacle view as a still picture."""

from markupsafe import Markup

from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.board.clicks import OwnOverlay
from tentacles_nb.consentacle.cards import HAND, STEPS, title
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.rules import MODE_TITLES
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.tuples import without
from tentacles_nb.screens.html import h
from tentacles_nb.screens.svg import document, shortened, text, use

WIDTH, HEIGHT, INK = 460, 440, "#fbf3ea"
PLUM, IVORY, GOLD = "#2e1b3b", "#fdf6e9", "#d9b273"


def hand_of(view: View, player: int) -> tuple[str | None, ...]:
    """A hand as the viewer knows it, with None for each card that they don't."""
    hand: Names | None = view.hands[player]
    if hand is not None:
        return hand
    public, known, size = view.public, view.public.shown[player], HAND
    if public.effects or public.ended_by == "cards":
        known, size = without(known, public.face_up[player] or ""), HAND - 1
    return (*known, *[None] * (size - len(known)))


def on_table(view: View, player: int) -> tuple[bool, str | None]:
    """Whether this player's card is down, and which it is if it is face up."""
    public = view.public
    return public.phase == "play" and player not in public.to_act, public.face_up[player]


def picture(view: View, overlay: OwnOverlay) -> str:
    public, near = view.public, view.player or 0
    heading = f"{MODE_TITLES[public.mode]}, turn {public.turn} of {public.last_turn}"
    if view.outcome:
        heading = f"{sum(view.scores)} Satisfaction together: {view.outcome.total.title}"
    pair = tuple(filter(None, public.face_up))
    combo = view.cards.combo(*pair) if len(pair) == 2 else None
    caption = f"{'OOPS?' if combo.oops else 'OOOH!'} {combo.name}" if combo else "Intimacy Pool"
    heaps = zip(art.TOKENS, view.pool, (146, 266, 206), strict=True)
    return document(
        f"Consentacle: {view.summary()}",
        WIDTH,
        HEIGHT,
        art.SPRITE,
        h("rect", width=WIDTH, height=HEIGHT, rx=14, fill=PLUM),
        h(
            "g",
            text(heading, 16, 24, 14, font_weight=700),
            _side(view, overlay, 1 - near, 36),
            h("rect", x=116, y=180, width=228, height=96, rx=48, fill="#522a57", stroke=GOLD),
            text(shortened(caption, 26), 230, 208, 13, text_anchor="middle"),
            [_count(token, count, x, 226) for token, count, x in heaps],
            [_played(view, player, 16 + 346 * player) for player in (0, 1)],
            _side(view, overlay, near, 296),
            fill=INK,
        ),
    )


def _count(token: str, count: int, x: int, y: int) -> list[Markup]:
    return [use(token, x, y, 22), text(count, x + 26, y + 17, 16, font_weight=700)]


def _side(view: View, overlay: OwnOverlay, player: int, y: int) -> list[object]:
    return [
        text(shortened(overlay.names[player], 16), 16, y + 17, 15, font_weight=700),
        _count(art.TRUST[player], view.trust[player], 190, y),
        _count(art.SATISFACTION, view.scores[player], 260, y),
        text(f"Deck: {view.public.deck_sizes[player]}", 444, y + 17, 13, text_anchor="end"),
        [_card(view, card, 16 + 86 * n, y + 30) for n, card in enumerate(hand_of(view, player))],
    ]


def _played(view: View, player: int, x: int) -> Markup:
    down, card = on_table(view, player)
    if down or card:
        return _card(view, card, x, 178)
    return h("rect", x=x, y=178, width=82, height=100, rx=8, fill="none", stroke="#b7a3cf")


def _card(view: View, name: str | None, x: int, y: int) -> Markup:
    place = f"translate({x} {y})"
    if name is None:
        back = (
            h("rect", width=82, height=100, rx=8, fill="#4a2a63", stroke=GOLD),
            use("cs-back", 11, 20, 60),
        )
        return h("g", back, transform=place)
    card = view.cards.card[name]
    step = art.first_step(card)
    lines = [f"{STEPS.index(s) + 1}. {s.title()} {n}" for s, n in card.effect.steps().items()]
    return h(
        "g",
        h(
            "rect",
            width=82,
            height=100,
            rx=8,
            fill=IVORY,
            stroke=art.PAINT[step],
            stroke_width=2,
        ),
        text(shortened(title(name), 10), 41, 19, 13, font_weight=700),
        use(f"cs-{step}", 23, 26, 36),
        card.icon and use(f"cs-{card.icon}", 62, 27, 16),
        [text(line, 41, 80 + 13 * n, 12) for n, line in enumerate(lines[:2])],
        transform=place,
        color=art.PAINT[step],
        fill=PLUM,
        text_anchor="middle",
    )
