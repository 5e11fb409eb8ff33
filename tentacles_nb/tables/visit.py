"""What the server tells a page's kernel about the visit, through its environment."""

import ipaddress
import os
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tentacles_nb.tables.store import Store


def data_folder() -> Path | None:
    """Set by `tentacles-nb` alone. Elsewhere visitors can run code, and so read any secret."""
    folder = os.environ.get("TENTACLES_DATA")
    return Path(folder) if folder else None


def store() -> Store | None:
    """The server's games, if it keeps any. May raise TableError."""
    folder = data_folder()
    return _connect(folder) if folder else None


_connect = cache(Store)


def allows_separate_screens() -> bool:
    return data_folder() is not None


def is_served(game: str) -> bool:
    return os.environ.get("TENTACLES_ONLY", "") in ("", game)


def secret() -> str | None:
    """The secret in the page's address."""
    query = parse_qs(os.environ.get("QUERY_STRING", ""), keep_blank_values=True)
    return query["seat"][0] if "seat" in query else None


def link(secret: str) -> str:
    """This page's address with that secret, in the form that another device can open."""
    page = urlsplit(os.environ.get("VOILA_REQUEST_URL", ""))
    origin = f"{page.scheme}://{page.netloc}"
    if is_local(origin):
        origin = os.environ.get("TENTACLES_ORIGIN") or origin
    return f"{origin}{page.path}?seat={secret}"


def is_local(url: str) -> bool:
    """Whether only this machine can open an address."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
