"""What the site has besides its pages: Python's modules, the assets, and what works offline."""

import gzip
import json
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import quote

from markupsafe import Markup

from tentacles_nb import games
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.site import downloads, runtime
from tentacles_nb.hosts.site.pages import MANIFEST, Layout, Page
from tentacles_nb.hosts.site.rehearsal import STDLIB
from tentacles_nb.hosts.site.runtime import Files

_ASSETS = (".css", ".js", ".png", ".svg")
_TO_HUB = Markup("""<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="data:,"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="0; url={hub}"></head><a href="{hub}">{title}</a>""")


def title_of(game: str | None) -> str:
    return games.get(game).title if game else "tentacles-nb"


def shared(
    package: Files, pyodide: Files, installed: Files, compiled: Files, pages: Sequence[Page]
) -> tuple[Files, Layout]:
    """What every page loads. The standard library's sources make way for their compiled forms."""
    stdlib, installed = runtime.unzip(pyodide[STDLIB]), dict(installed)
    for path, data in compiled.items():
        if (name := path.removeprefix(f"{STDLIB}/")) == path:
            installed[path] = data
        else:
            stdlib[name] = data
            del stdlib[name.removesuffix("c")]
    where = f"{runtime.FOLDER}/stdlib-{downloads.digest(sorted(stdlib))}.zip"
    layout = Layout(downloads.digest(installed, pages)[:12], where)
    assets = {
        f"{layout.assets}/{path.partition('/')[2]}": data
        for path, data in package.items()
        if PurePosixPath(path).suffix in _ASSETS
    }
    python = {
        runtime.SMALL_WASM: gzip.compress(pyodide[runtime.WASM], 6, mtime=0),
        layout.stdlib: runtime.zipped(stdlib),
        layout.packages: runtime.zipped(installed),
    }
    return assets | python, layout


def finished(site: Files, layout: Layout, pages: Sequence[Page], only: str | None) -> Files:
    """With each game's manifest and its list of files to store, which name no other game."""
    there, site = {page.game for page in pages}, dict(site)
    if only:
        site["index.html"] = _TO_HUB.format(title=title_of(only), hub=f"{only}/index.html").encode()
    for game in there:
        site[str(PurePosixPath(game, MANIFEST))] = _manifest(game, title_of(game or only), layout)
    everything = [*site, *(f"{runtime.FOLDER}/{name}" for name in runtime.LOADER)]
    for game in there:
        others = notebooks.left_out(game)
        own = [quote(path) for path in everything if others.isdisjoint(path.split("/"))]
        site[layout.offline(game)] = json.dumps(own).encode()
    return site | {".nojekyll": b""}  # Or GitHub Pages would drop names that begin with _.


def _manifest(game: str, title: str, layout: Layout) -> bytes:
    """For a home screen. A game's own opens at its own hub."""
    root = "../" if game else "./"
    icon = {"src": f"{root}{layout.assets}/hosts/site/static/icon.png", "type": "image/png"}
    about = {
        "name": title,
        "start_url": "index.html",
        "scope": root,
        "display": "standalone",
        "theme_color": "#0b6e7f",
        "background_color": "#0b6e7f",
        "icons": [{**icon, "sizes": "512x512", "purpose": "any maskable"}],
    }
    return json.dumps(about).encode()
