"""How many pages the operating system lets this server hold open."""

import sys
from contextlib import suppress

from tentacles_nb.app.visitors import Room

FILES_A_PAGE = 8 if sys.platform == "linux" else 11
FILES_BESIDES = 96  # The server's own, and the requests of the moment.
WINDOWS_SELECT = 512


def room_for(visitors: int) -> Room:
    """As many more places are held back for players, or a quarter of them if files are short."""
    wanted = FILES_BESIDES + 4 * visitors * FILES_A_PAGE
    fit = max(2, (_open_files(max(wanted, 4096)) - FILES_BESIDES) // FILES_A_PAGE)
    return Room(min(visitors, fit * 3 // 4), min(2 * visitors + 2, fit))


def _open_files(wanted: int) -> int:
    """Raise the limit toward `wanted`, and return it."""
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
