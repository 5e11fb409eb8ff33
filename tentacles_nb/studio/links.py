"""A stored game's address and links, each with a QR code."""

from markupsafe import Markup

from tentacles_nb.core import browser
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import h, join
from tentacles_nb.tables import visit
from tentacles_nb.tables.stored_game import HOST, WATCH, StoredGame

LOCAL_ONLY = (
    "These links work on this computer alone, in another window. To play from phones on the same "
    "network, stop the app and start it with "
)
ON_BINDER = (
    "Binder keeps your game through a reload, but forgets it when the session ends, after about "
    "ten idle minutes. To keep it for longer, download it."
)
IN_THIS_BROWSER = (
    "This browser keeps the latest game of the Play page and the guided game. "
    + browser.elsewhere("hints, reviews and the strongest bot")
)


def address(stored: StoredGame | None) -> Markup:
    """Puts the game into the page's address and the browser's list. None clears the address."""
    return (
        h("tn-address", seat=stored.secret if stored else "") if visit.data_folder() else Markup()
    )


def lifetime() -> Markup | None:
    if browser.IN_BROWSER:
        return h("p", IN_THIS_BROWSER, cls="tn-muted")
    return h("p", ON_BINDER) if visit.is_on_binder() else None


def invitations(stored: StoredGame) -> Markup:
    """What the host of a shared game sees in place of a board."""
    links = stored.links()
    roles = [*map(str, stored.people), WATCH]
    return join(
        h("h2", "Take your seats"),
        h(
            "p",
            "Each player scans their own code, or opens their own link. A link shows that "
            "player's hand, so give it to nobody else. This page's address brings you back here.",
        ),
        _cards(stored, {role: links[role] for role in roles}),
    )


def own_links(stored: StoredGame) -> Markup:
    return _cards(stored, dict(sorted(stored.links().items())))


def _cards(stored: StoredGame, links: dict[str, str]) -> Markup:
    local = visit.is_local(visit.link(stored.secret))
    return join(
        h("ul", [_card(stored, role, secret) for role, secret in links.items()], cls="tn-cards"),
        local and h("p", LOCAL_ONLY, h("code", "tentacles-nb --host"), ". The game is kept."),
    )


def _card(stored: StoredGame, role: str, secret: str) -> Markup:
    names = {WATCH: "Spectators", HOST: " and ".join(stored.seats[p].name for p in stored.held)}
    name = (names[role] if role in names else stored.seats[int(role)].name) or "This screen"
    url = visit.link(secret)
    action = "Watch" if role == WATCH else "Sit here"
    return h(
        "li",
        h("h3", name),
        h("div", qr_code(url), role="img", aria_label=f"QR code of the link for {name}"),
        h("input", value=url, readonly=True, aria_label=f"Link for {name}"),
        row(
            role != stored.role
            and h(
                "a",
                action,
                href=f"?seat={secret}",
                aria_label=f"{action}: {name}",
                cls="tn-button primary lit",
            ),
            button("Copy link", None, data_copy=True),
        ),
    )


def qr_code(url: str) -> Markup:
    import segno  # only once a game has started

    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
