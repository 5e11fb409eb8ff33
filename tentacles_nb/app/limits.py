"""How many pages the operating system lets this server hold open."""

import sys
from contextlib import suppress

from tentacles_nb.app.visitors import Room

FILES_A_PAGE = 8 if sys.platform == "linux" else 11
FILES_BESIDES = 96  # The server's own, and the requests of the moment.
IDLE_A_BROWSER = 6
WINDOWS_SELECT = 512


def room_for(visitors: int) -> Room:
    """As many more places are held back for players, or a quarter of them if files are short."""
    fit = max(2, (open_files(visitors) - FILES_BESIDES) // FILES_A_PAGE)
    return Room(min(visitors, fit * 3 // 4), min(2 * visitors + 2, fit))


def can_keep_connections(visitors: int) -> bool:
    """Whether each browser may hold its idle connections open, too."""
    return open_files(visitors) >= _comfortable(visitors)


def _comfortable(visitors: int) -> int:
    return FILES_BESIDES + 2 * visitors * (FILES_A_PAGE + IDLE_A_BROWSER)


def open_files(visitors: int) -> int:
    """Raise the limit as far as is useful, and return it."""
    wanted = max(4096, _comfortable(visitors))
    if sys.platform == "win32":
        return WINDOWS_SELECT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    with suppress(OSError, ValueError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
