"""How many pages the operating system lets this server hold open."""

import sys
from contextlib import suppress

from tentacles_nb.hosts.server.room import Room

MOST_KERNELS = 60  # For the notebooks that go to Voilà's own handler.
FILES_A_KERNEL = 24
FILES_BESIDES = 128  # The server's own, and the requests of the moment.
IDLE_A_BROWSER = 6
WINDOWS_SELECT = 512


def room_for(visitors: int) -> Room:
    """As many more places are held back for players, or a quarter of them if files are short."""
    fit = max(2, _open_files(visitors) - FILES_BESIDES)
    return Room(min(visitors, fit * 3 // 4), min(2 * visitors, fit))


def can_keep_connections(visitors: int) -> bool:
    """Whether each browser may hold its idle connections open, too."""
    return _open_files(visitors) >= _comfortable(visitors)


def _comfortable(visitors: int) -> int:
    return FILES_BESIDES + MOST_KERNELS * FILES_A_KERNEL + visitors * (2 + IDLE_A_BROWSER)


def _open_files(visitors: int) -> int:
    """Raise the limit as far as is useful, and return it."""
    wanted = _comfortable(visitors)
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
