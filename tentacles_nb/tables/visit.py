"""What the server tells a page's kernel about the visit, through its environment."""

import ipaddress
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from tentacles_nb.tables.store import Store


class Host(NamedTuple):
    """What is the same for all of a server's visits."""

    data: Path
    only: str | None = None
    origin: str = ""  # Its address on the network.
    one_screen: bool = False  # Its visitors can run code, and so could read another's secrets.

    def environment(self) -> dict[str, str]:
        return {
            "TENTACLES_DATA": str(self.data),
            "TENTACLES_ONLY": self.only or "",
            "TENTACLES_ORIGIN": self.origin,
            "TENTACLES_ONE_SCREEN": "1" * self.one_screen,
        }


def data_folder() -> Path | None:
    """Set for the app's pages, and not for a notebook in JupyterLab."""
    folder = os.environ.get("TENTACLES_DATA")
    return Path(folder) if folder else None


def store() -> Store | None:
    """The server's games, if it keeps any. May raise TableError."""
    folder = data_folder()
    return _connect(folder) if folder else None


_connect = cache(Store)


def allows_separate_screens() -> bool:
    return data_folder() is not None and not os.environ.get("TENTACLES_ONE_SCREEN")


def is_on_binder() -> bool:
    """There the data folder is thrown away when the session ends."""
    return "BINDER_LAUNCH_HOST" in os.environ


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
