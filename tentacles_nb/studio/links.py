"""A table's links, each with a QR code."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup

from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import classes, h, join
from tentacles_nb.studio.tables import HOST, WATCH, Link, TableVisit

STYLES = "studio/links.css"
LOCAL_ONLY = (
    "These links work on this computer alone, in another window. To play from phones on the same "
    "network, stop the app and start it with "
)


def invitations(visit: TableVisit, link: Link) -> Markup:
    """What the host of a shared game sees in place of a board."""
    secrets, roles = link.secrets(), [*map(str, link.table.match.people), WATCH]
    return join(
        h("h2", "Take your seats"),
        h("p", "Each player scans their own code, or opens their own link."),
        notices(link),
        _cards(visit, link, {role: secrets[role] for role in roles}),
        h(
            "p",
            "A player's link shows their hand, so give it to nobody else. This page's address "
            "brings you back here.",
        ),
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
    cards = [_card(visit, link, role, secret) for role, secret in secrets.items()]
    local = is_local(visit.url(link, link.secret))
    words = LOCAL_ONLY, h("code", "tentacles-nb --host"), ". The game is kept."
    return join(local and h("p", words, cls="tn-file-notices"), h("ul", cards, cls="tn-cards"))


def _card(visit: TableVisit, link: Link, role: str, secret: str) -> Markup:
    people, url = link.table.match.names, visit.url(link, secret)
    names = {WATCH: "Spectators", HOST: " and ".join(people[p] for p in link.held)}
    name = (names[role] if role in names else people[int(role)]) or "This screen"
    action, here = "Watch" if role == WATCH else "Sit here", url.rpartition("/")[2]
    seated = link.table.settings.devices.get(role, ())
    # No slip of the finger may show the hand of someone who sits at another device.
    is_open = role != link.role and (not seated or visit.device in seated)
    cls = classes("tn-button lit", primary=role.isdigit() and not seated)
    sit = h("a", action, href=here, aria_label=f"{action}: {name}", cls=cls)
    state = "Seated" if seated else "Not here yet" if role.isdigit() else ""
    state = "They see no hidden card" if role == WATCH else state
    return h(
        "li",
        h("h3", name),
        h("div", qr_code(url), role="img", aria_label=f"QR code of the link for {name}"),
        h("span", state, cls=classes(seated=seated), role="status"),
        row(is_open and sit, button("Copy link", None, data_copy=True)),
        h("input", value=url, readonly=True, aria_label=f"Link for {name}"),
    )


@lru_cache(maxsize=64)  # One takes longer to make than a whole board.
def qr_code(url: str) -> Markup:
    import segno  # Only a server has it.

    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
