"""A table's links, each with a QR code."""

from markupsafe import Markup

from tentacles_nb.boards.html import h, join
from tentacles_nb.tables import visit
from tentacles_nb.tables.table import HOST, WATCH, Table

LOCAL_ONLY = (
    "These links work on this computer alone, in another window. To play from phones on the same "
    "network, stop the app and start it with "
)


def invitations(table: Table) -> Markup:
    """What the host of a shared table sees in place of a board."""
    links = table.links()
    roles = [*map(str, table.people), WATCH]
    return join(
        h("h2", "Take your seats"),
        h(
            "p",
            "Each player scans their own code, or opens their own link. A link shows that "
            "player's hand, so give it to nobody else. This page's address brings you back here.",
        ),
        _cards(table, {role: links[role] for role in roles}),
    )


def own_links(table: Table) -> Markup:
    """Folded away under a board."""
    links = dict(sorted(table.links().items()))
    label = "Links: carry on from another device" + (", or let people watch" * (len(links) > 1))
    return h("details", h("summary", label), _cards(table, links))


def _cards(table: Table, links: dict[str, str]) -> Markup:
    local = visit.is_local(visit.link(table.secret))
    return join(
        h("ul", [_card(table, role, secret) for role, secret in links.items()], cls="tn-cards"),
        local and h("p", LOCAL_ONLY, h("code", "tentacles-nb --host"), ". The game is kept."),
    )


def _card(table: Table, role: str, secret: str) -> Markup:
    names = {WATCH: "Spectators", HOST: " and ".join(table.seats[p].name for p in table.held)}
    name = (names[role] if role in names else table.seats[int(role)].name) or "This screen"
    url = visit.link(secret)
    action = "Watch" if role == WATCH else "Sit here"
    return h(
        "li",
        h("h3", name),
        h("div", qr_code(url), role="img", aria_label=f"QR code of the link for {name}"),
        h("input", value=url, readonly=True, aria_label=f"Link for {name}"),
        h(
            "div",
            role != table.role
            and h("a", action, href=f"?seat={secret}", aria_label=f"{action}: {name}"),
            h("button", "Copy link", data_copy=True),
            cls="tn-actions",
        ),
    )


def qr_code(url: str) -> Markup:
    import segno  # only once a game has started

    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
