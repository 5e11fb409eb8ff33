"""One folder of notebooks as the app: its pages, their kept outputs and their visitors."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from jupyter_client.kernelspec import find_kernel_specs
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from platformdirs import user_cache_path

from tentacles_nb.app import notebooks, pages
from tentacles_nb.app.kept import Kept
from tentacles_nb.app.kernels.kernel import Kernel, Listener
from tentacles_nb.app.pages import Page
from tentacles_nb.app.visitors import Room, Visitor
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import FILE_NAME, TableError
from tentacles_nb.tables.store import Store
from tentacles_nb.tables.stored_game import WATCH


class Site:
    def __init__(
        self, root: Path, kernels: MappingKernelManager, room: Room, host: visit.Host
    ) -> None:
        self.root, self.kernels, self.room, self.host = root, kernels, room, host
        self.kept = Kept(user_cache_path("tentacles-nb", appauthor=False) / "pages", self.admit)

    def serves(self, path: str) -> bool:
        """Whether this is a file of the folder, and neither hidden nor of a game left out."""
        parts = path.replace("\\", "/").split("/")
        if not all(part and part[0] != "." and ":" not in part for part in parts):
            return False
        with suppress(OSError, ValueError):
            left_out = [self.root / game for game in notebooks.left_out(self.host.only)]
            # By identity, since some file systems have several spellings for one folder.
            barred = any(f.exists() and f.samefile(self.root / parts[0]) for f in left_out)
            return (self.root / path).is_file() and not barred
        return False

    def page(self, path: str) -> Page:
        return pages.load(self.root, path, self.host.only, (self.host.only, self.host.one_screen))

    def admit(self, page: Page, url: str = "", told: Mapping[str, str] = {}) -> Visitor:
        """Start a kernel for a visit to `url`, or with none for nobody. May raise Full."""
        query = urlsplit(url).query
        env = {**os.environ, **self.host.environment(), **told}
        env |= {"QUERY_STRING": query, "VOILA_REQUEST_URL": url}
        name = page.notebook.metadata.get("kernelspec", {}).get("name")
        if name != "python3" and name not in find_kernel_specs():
            name = "python3"

        def start(listener: Listener) -> Kernel:
            return Kernel(self.kernels, name, page.folder, env, listener)

        return self.room.admit(page, start, self._seat(query))

    @contextmanager
    def store(self) -> Iterator[Store | None]:
        """None until a game has been stored. May raise TableError."""
        if not (self.host.data / FILE_NAME).exists():
            yield None
        else:
            with closing(Store(self.host.data)) as store:
                yield store

    def _seat(self, query: str) -> str:
        """The secret in an address, if it is a player's."""
        for secret in parse_qs(query).get("seat", [])[:1]:
            with suppress(TableError), self.store() as store:
                if store and (table := store.summary(secret)) and table.role != WATCH:
                    return secret
        return ""
