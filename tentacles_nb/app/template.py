"""Fills in the page template, and holds the files that it links to."""

import hashlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

import jinja2
from jupyter_server.services.contents.filemanager import FileContentsManager
from markupsafe import Markup
from nbformat import NotebookNode
from voila.exporter import VoilaExporter
from voila.paths import collect_static_paths

from tentacles_nb.app.fingerprint import PACKAGE, Stamp, stamp
from tentacles_nb.app.outputs import Output
from tentacles_nb.app.pages import Page, is_run
from tentacles_nb.app.settings import JUPYTER_DATA

FOLDER = JUPYTER_DATA / "nbconvert/templates/tentacles"
_TAGS = {
    ".css": Markup('<link rel="stylesheet" href="{}">'),
    ".js": Markup('<script src="{}"></script>'),
}
# Art has to be in the document, and outside any part of it that is hidden.
_ART = Markup(
    '<div class="tn-asset" aria-hidden="true">{}</div>'
    "<script>document.body.append(document.currentScript.previousElementSibling)</script>"
)
# By an address that holds a hash of the content. Only what a page has linked to is here.
linked: dict[str, str] = {}


class Template:
    def __init__(self, root: Path, base_url: str) -> None:
        self.base_url = base_url
        files = FileContentsManager(root_dir=str(root))  # For the images in Markdown.
        exporter = VoilaExporter(template_paths=[str(FOLDER)], contents_manager=files)
        self._jinja = exporter.environment

    def link(self, name: str, source: str) -> str:
        return f"{self.base_url}voila/assets/{_address(PurePosixPath(name).name, source)}"

    def static_url(self, name: str) -> str:
        """Of a file of the template, of the package, or of Voilà's own template."""
        file = next(file for folder in _static_folders() if (file := folder / name).is_file())
        return self.link(name, _text(stamp(file)))

    def error(self, status: int) -> str:
        template = jinja2.Template(_text(stamp(FOLDER / "error.html")))
        icon = self.static_url("pearl.svg")
        return str(template.render(status_code=status, base_url=self.base_url, icon=icon))

    def render(
        self,
        page: Page,
        outputs: AsyncIterator[list[Output]],
        ending: Callable[[], Awaitable[Mapping[str, object]]],
    ) -> AsyncIterator[str]:
        """The page, piece by piece. `ending` says, after the last cell, how it comes to life."""
        in_page: set[str] = set()

        def static_url(name: str) -> str:
            in_page.add(address := self.static_url(name))
            return address

        def assets(output: Output) -> Markup:
            """The tags for those that the page still lacks."""
            tags = []
            for name, source in json.loads(output.assets).items():
                if source and (address := self.link(name, source)) not in in_page:
                    in_page.add(address)
                    tag = _TAGS.get(PurePosixPath(name).suffix)
                    tags.append(tag.format(address) if tag else _ART.format(Markup(source)))
            return Markup().join(tags)

        async def cells() -> AsyncIterator[tuple[NotebookNode, list[Output]]]:
            for cell in page.notebook.cells:
                shown = await anext(outputs, None) if is_run(cell) else []
                if shown is None:
                    return
                yield cell, shown

        pieces: AsyncIterator[str] = self._jinja.get_template("index.html.j2").generate_async(
            nb=page.notebook,
            base_url=self.base_url,
            cells=cells(),
            static_url=static_url,
            assets=assets,
            ending=ending,
        )
        return pieces


@cache
def _static_folders() -> list[Path]:
    voila = collect_static_paths(["voila", "nbconvert"], "lab")
    return [FOLDER / "static", PACKAGE, *map(Path, voila)]


@cache
def _address(name: str, source: str) -> str:
    address = f"{hashlib.sha256(source.encode()).hexdigest()[:12]}/{name}"
    linked[address] = source
    return address


@lru_cache(maxsize=64)
def _text(file: Stamp) -> str:
    return Path(file[0]).read_text(encoding="utf-8")
