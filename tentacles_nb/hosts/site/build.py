"""Puts a site together."""

import json
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat

from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.pages.folder import Folder
from tentacles_nb.hosts.site import app, downloads, lite, own_pages, rehearsal, runtime
from tentacles_nb.hosts.site.pages import Page
from tentacles_nb.hosts.site.publishing import earlier_site, publish
from tentacles_nb.hosts.site.rehearsal import Trial
from tentacles_nb.hosts.site.runtime import Files


class Built(NamedTuple):
    size: int  # In bytes.
    own: list[str]  # The files of a teacher's folder that anyone can now read.
    notes: list[str]  # What a browser can't run, and links that lead nowhere.


def build(target: Path, only: str | None = None, mine: Path | None = None) -> Built:
    """`mine` is a teacher's folder. Until the site is whole, `target` is not touched."""
    earlier_site(target)
    if not (find_spec("jupyterlite_core") and find_spec("pip")):
        raise ValueError('this needs the site extra. In a clone: python -m pip install ".[site]"')
    if mine and not mine.is_dir():
        raise ValueError(f"there is no folder {mine}")
    source = Folder(mine or notebooks.bundled(), only)
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        own_pages.copy(source.root, work / "course", only)
        folder = Folder(work / "course", only, writes_code=True)
        pages = _pages(folder)
        pyodide, package = runtime.pyodide(), runtime.own_package(only)
        packages = runtime.packages(package)
        print("Building the site ...", flush=True)
        trials, compiled = _rehearse(work, pages, pyodide, runtime.installed(packages))

        written = [page for page in pages if page.is_written and not page.is_hub]
        read = _own_files(source, (path for p in written for path in trials[p.path]["opened"]))
        installed = runtime.installed(packages) | {f"course/{p}": data for p, data in read.items()}
        site, layout = app.shared(package, pyodide, installed, compiled, pages)
        site |= {page.address: page.html(trials[page.path], layout).encode() for page in pages}
        links = {to: p for p in pages if p.is_written for to in own_pages.links(site, p.address)}
        linked = _own_files(source, links.keys() - site.keys())
        site = app.finished(linked | site, layout, pages, only)

        contents = folder.contents() | read | linked
        title = app.title_of(only)
        site = lite.jupyterlite(work / "lite", title, contents, pyodide, packages) | site
    site["index.html"] = site["index.html"].replace(b"</head>", lite.SETTINGS + b"</head>", 1)
    publish(target, site)
    own = {p.path for p in pages if p.is_written}
    own |= {path for path in contents if not (notebooks.bundled() / path).exists()}
    astray = [
        f"{p.path} links to {to}, which isn't there." for to, p in links.items() if to not in site
    ]
    notes = [*_cannot_run(pages, trials), *astray]
    return Built(sum(map(len, site.values())), sorted(filter(source.serves, own)), notes)


def _pages(folder: Folder) -> list[Page]:
    if troubles := folder.troubles():
        raise ValueError("\n".join(troubles))
    for path in folder.paths():  # Only its outputs tell what a notebook is.
        if not folder.shipped(path):
            own_pages.run_if_unsaved(folder.root, path)
    pages = []
    for path in folder.paths():
        if shipped := folder.shipped(path):
            notebook = shipped.notebook
        else:
            notebook = folder.outlined(nbformat.read(folder.root / path, 4), path)
            own_pages.prepare(notebook)
        pages.append(Page(path, notebook, folder.setting(path).game, is_written=not shipped))
    return pages


def _own_files(source: Folder, paths: Iterable[str]) -> Files:
    """As they were before any code ran. A notebook is published as a page, or not at all."""
    found = (path for path in paths if source.serves(path) and not path.endswith(".ipynb"))
    return {path: (source.root / path).read_bytes() for path in found}


def _rehearse(
    work: Path, pages: list[Page], pyodide: Files, installed: Files
) -> tuple[dict[str, Trial], Files]:
    """Each page's trial, and the modules that it left compiled."""
    # Ours go first, so that no time limit on a teacher's cell counts our imports.
    ordered = sorted(pages, key=lambda page: page.is_written)
    cells = json.dumps([(p.path, p.cells(), not p.is_written) for p in ordered]).encode()
    given = {rehearsal.PAGES: cells, "packages.zip": runtime.zipped(installed)}
    runtime.write_all(shared := work / "rehearsal", given | pyodide)
    script = Path(rehearsal.__file__).with_suffix(".mjs")
    downloads.node("A trial of the pages", script, shared, work / "course")
    trials = json.loads((shared / rehearsal.TRIALS).read_bytes())
    return trials, runtime.under(shared / rehearsal.COMPILED)


def _cannot_run(pages: list[Page], trials: Mapping[str, Trial]) -> Iterator[str]:
    if ours := [p.path for p in pages if not p.is_written and p.has_pictures(trials[p.path])]:
        why = "need numba or numpy, which a browser lacks, and are shown as pictures"
        yield f"Some sliders and boards of these pages {why}: {', '.join(ours)}."
    for page in pages:
        if page.is_written and (failures := trials[page.path]["failures"]):
            number, why = failures[0]
            line = page.notebook.cells[number].source.strip().partition("\n")[0]
            cell = f"the cell that begins “{line}” {why}"
            yield f"{page.path} can't all run in a browser: {cell}. It shows saved results there."
