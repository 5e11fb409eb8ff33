"""Compiles the fast engines and computes every page's outputs, before anyone asks for them.

The standalone server does it in the background. `python -m tentacles_nb.app.prepare [DIR]` does it
at once, for a Jupyter server such as Binder's.
"""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from tentacles_nb import games
from tentacles_nb.app import notebooks
from tentacles_nb.app.extension import HOST
from tentacles_nb.app.fingerprint import digest, package_fingerprint
from tentacles_nb.app.pages import Page
from tentacles_nb.app.site import Site
from tentacles_nb.app.visitors import Full, Room

GIVE_WAY = "import psutil\npsutil.Process().nice(getattr(psutil, 'IDLE_PRIORITY_CLASS', 19))"
RETRY_SECONDS = 5


async def prepare(site: Site) -> list[str]:
    """One page at a time, behind all other work. Returns those that failed."""
    failed = []
    for page in _pages(site):
        while not (rendering := site.kept.find(page.version)):
            with suppress(Full):
                rendering = site.kept.get(page, GIVE_WAY)
                assert rendering.maker
                rendering.maker.leave_alone(None)  # A visitor may have its place.
                break
            await asyncio.sleep(RETRY_SECONDS)
        if making := site.kept.making.get(page.version):
            await asyncio.shield(making)
        if rendering.shows("error"):
            failed.append(page.path)
        await asyncio.sleep(0)
    return failed


def _pages(site: Site) -> Iterator[Page]:
    """The hub and the lessons, then the engines, then the pages that may need them."""
    paths = [path.as_posix() for path in notebooks.files(site.root) if path.suffix == ".ipynb"]
    later = []
    for path in sorted(filter(site.serves, paths), key=lambda path: path != notebooks.HUB):
        with suppress(OSError, ValueError):  # Whoever opens it will be told.
            if (page := site.page(path)).version:
                if any("analysis" in cell.source for cell in page.code_cells):
                    later.append(path)
                else:
                    yield page
    for game in [site.host.only] if site.host.only else games.NAMES:
        code = f"from tentacles_nb.analysis.engines import *\nfast_of({game!r}).warm()"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        yield Page(f"the fast engine of {game}", notebook, digest(code, package_fingerprint()))
    for path in later:
        with suppress(OSError, ValueError):
            if (page := site.page(path)).version:
                yield page


async def _main(root: Path) -> None:
    kernels = AsyncMappingKernelManager(root_dir=str(root), kernel_spec_manager=KernelSpecManager())
    site = Site(root, kernels, Room(1, 1), HOST)
    failed = await prepare(site)
    await site.room.empty()
    if failed:
        raise SystemExit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    asyncio.run(_main(Path(sys.argv[1]).resolve() if sys.argv[1:] else notebooks.bundled()))
