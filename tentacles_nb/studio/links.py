"""A table's links, each with a QR code."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup

from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio.tables import HOST, WATCH, Link, TableVisit

LOCAL_ONLY = (
    "These links work on this computer alone, in another window. To play from phones on the same "
    "network, stop the app and start it with "
)


def invitations(visit: TableVisit, link: Link) -> Markup:
    """What the host of a shared game sees in place of a board."""
    secrets, roles = link.secrets(), [*map(str, link.table.match.people), WATCH]
    return join(
        h("h2", "Take your seats"),
        h(
            "p",
            "Each player scans their own code, or opens their own link. A link shows that "
            "player's hand, so give it to nobody else. This page's address brings you back here.",
        ),
        notices(link),
        _cards(visit, link, {role: secrets[role] for role in roles}),
    )


def own_links(visit: TableVisit, link: Link) -> Markup:
    return _cards(visit, link, dict(sorted(link.secrets().items())))


def notices(link: Link) -> Markup:
    told = link.table.notices()
    return h("p", " ".join(told), role="status", cls="tn-file-notices") if told else Markup()


def is_local(url: str) -> bool:
    """Whether only this machine can open an address."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _cards(visit: TableVisit, link: Link, secrets: dict[str, str]) -> Markup:
    cards = [_card(link, role, visit.url(link, secret)) for role, secret in secrets.items()]
    local = is_local(visit.url(link, link.secret))
    return join(
        h("ul", cards, cls="tn-cards"),
        local and h("p", LOCAL_ONLY, h("code", "tentacles-nb --host"), ". The game is kept."),
    )


def _card(link: Link, role: str, url: str) -> Markup:
    people = link.table.match.names
    names = {WATCH: "Spectators", HOST: " and ".join(people[p] for p in link.held)}
    name = (names[role] if role in names else people[int(role)]) or "This screen"
    action, here = "Watch" if role == WATCH else "Sit here", url.rpartition("/")[2]
    sit = h("a", action, href=here, aria_label=f"{action}: {name}", cls="tn-button primary lit")
    return h(
        "li",
        h("h3", name),
        h("div", qr_code(url), role="img", aria_label=f"QR code of the link for {name}"),
        h("input", value=url, readonly=True, aria_label=f"Link for {name}"),
        row(role != link.role and sit, button("Copy link", None, data_copy=True)),
    )


@lru_cache(maxsize=64)  # One takes longer to make than a whole board.
def qr_code(url: str) -> Markup:
    import segno  # Only a server has it.

    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
