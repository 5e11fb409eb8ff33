"""A Reef Friends view as a still picture."""

from markupsafe import Markup

from tentacles_nb.core.words import counted
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.clicks import OwnOverlay
from tentacles_nb.reef.cards import Critter
from tentacles_nb.reef.view import View
from tentacles_nb.screens.html import h
from tentacles_nb.screens.svg import document, shortened, text, use

CELL_WIDTH, CELL_HEIGHT, ROW, MARGIN = 68, 75, 28, 12


def showing(view: View, overlay: OwnOverlay) -> dict[str, tuple[Critter | None, str]]:
    """For each spot, the critter to draw and how: face up, peeked, remembered, face down, empty."""
    public, known = view.public, view.known
    peeked = _peeked(overlay) & known.keys()
    shown: dict[str, tuple[Critter | None, str]] = {}
    for spot, face in zip(public.grid.spots, public.faces, strict=True):
        if face:
            shown[spot] = face, "face up"
        elif spot in peeked:
            shown[spot] = known[spot], "peeked"
        elif overlay.remember and spot in known:
            shown[spot] = known[spot], "remembered"
        else:
            shown[spot] = None, "empty" if spot in public.empty else "face down"
    return shown


def _peeked(overlay: OwnOverlay) -> set[str]:
    """Where the critters of the latest peek are, after any swaps that rivals have made since."""
    spots, at = set[str](), 0
    for event in (*overlay.looking, *overlay.since) if overlay.looking else overlay.fresh:
        if event.kind == "peek" and any(event.critters):
            spots, at = set(event.spots), event.at
        elif event.kind == "swap" and len(spots & {*event.spots}) == 1 and event.at > at:
            spots ^= {*event.spots}
    return spots


def picture(view: View, overlay: OwnOverlay) -> str:
    options = view.public.options
    top = MARGIN + ROW * view.players + 4
    bottom = top + CELL_HEIGHT * options.rows
    width = max(CELL_WIDTH * options.cols + 2 * MARGIN, 340, CELL_WIDTH * (len(view.hand) + 2))
    height = bottom + (CELL_HEIGHT + 6 if view.hand else 22) + MARGIN
    left = (width - CELL_WIDTH * options.cols) // 2 + 4
    corners = {
        spot: (left + CELL_WIDTH * (n % options.cols), top + CELL_HEIGHT * (n // options.cols))
        for n, spot in enumerate(view.public.grid.spots)
    }
    hand = [
        _at(MARGIN + 52 + CELL_WIDTH * n, bottom + 8, art.card_parts(c))
        for n, c in enumerate(view.hand)
    ]
    drifters = counted(view.public.drifters, "drifter")
    return document(
        f"Reef Friends: {view.summary()}",
        width,
        height,
        art.SPRITE,
        h("rect", width=width, height=height, rx=14, fill="#d5eef3"),
        [_player(view, overlay, player) for player in range(view.players)],
        _chain(view, corners),
        [
            _at(*corners[s], _spot(s, *shown, overlay))
            for s, shown in showing(view, overlay).items()
        ],
        hand and [text("Hand", MARGIN + 4, bottom + 46, 14, fill=art.INK), hand],
        text(drifters, width - MARGIN, height - MARGIN - 2, 12, text_anchor="end", fill=art.INK),
    )


def _at(x: int, y: int, parts: object) -> Markup:
    return h("g", parts, transform=f"translate({x} {y}) scale(.6)")


def _player(view: View, overlay: OwnOverlay, player: int) -> Markup:
    y, held = MARGIN + ROW * player, view.public.tentacles[player]
    weight = 700 if player in (view.to_act or view.outcome or ()) else None
    return h(
        "g",
        use("rf-octopus", MARGIN, y, 24, color=art.OCTOPUS_PAINT[player]),
        text(shortened(overlay.names[player], 12), MARGIN + 30, y + 17, 14, font_weight=weight),
        [use(f"rf-{colour}", 160 + 20 * n, y + 3, 18) for n, colour in enumerate(held)],
        text(counted(view.scores[player], "pearl"), 252, y + 17, 14),
        fill=art.INK,
    )


def _spot(spot: str, critter: Critter | None, how: str, overlay: OwnOverlay) -> list[object]:
    parts: list[object] = []
    if how != "empty":
        parts.append(art.card_parts(critter, how == "remembered"))
    if not critter:
        parts.append(text(spot, 10, 24, 20, fill=art.INK if how == "empty" else "#fff"))
    else:
        parts.append(text(spot, 93, 19, 17, text_anchor="end", fill=art.INK))
    if spot in overlay.labels:
        shade = f"{0.65 * overlay.heat.get(spot, 0):.2f}"
        parts.append(h("rect", width=100, height=112, rx=12, fill="#ffc828", opacity=shade))
        parts.append(h("rect", x=15, y=42, width=70, height=34, rx=10, fill="#fff"))
        parts.append(text(overlay.labels[spot], 50, 68, 25, text_anchor="middle", fill=art.INK))
    return parts


def _chain(view: View, corners: dict[str, tuple[int, int]]) -> Markup | None:
    offer = view.public.offer
    if not offer or not offer.chain:
        return None
    places = [corners[spot] for spot in offer.chain]
    paint = art.PAINT[offer.colour]
    line = " ".join(f"{x + 30},{y + 34}" for x, y in places)
    return h(
        "g",
        h("polyline", points=line, fill="none", stroke=paint, stroke_width=22),
        [h("rect", x=x - 3, y=y - 3, width=66, height=73, rx=10, fill=paint) for x, y in places],
    )
