"""Puts a site together, and into its folder."""

import json
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from shutil import move
from tempfile import TemporaryDirectory

from tentacles_nb import games
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.jupyter import SHARE
from tentacles_nb.hosts.site import contents, downloads, runtime
from tentacles_nb.hosts.site.front_page import front_page

LIST = ".tentacles-nb-site.json"  # The files that we wrote, and so may replace.
_WITH_JAVASCRIPT = ("anywidget-", "jupyterlab_widgets-", "jupyterlite_pyodide_kernel-")
_OVERRIDES = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
# Jupyter Notebook's page is blank until its scripts have come.
_LOADING = """<style>body:not(:has(#main))::before {
  content: "Opening the notebook…"; position: fixed; inset: 40% 0 auto;
  color: #888; font: 18px sans-serif; text-align: center;
}</style></head>"""


def build(folder: Path, only: str | None = None) -> int:
    """Returns the site's size in bytes. Until it is whole, `folder` is not touched."""
    earlier = _earlier_files(folder)
    if not (find_spec("jupyterlite_core") and find_spec("pip")):
        raise ValueError('this needs the site extra. In a clone: python -m pip install ".[site]"')
    tarball, wheels = downloads.pyodide(), downloads.wheels()
    print("Building the site ...", flush=True)
    own = runtime.own_package(only)
    packages = runtime.packages(wheels, own)
    shipped = notebooks.contents(notebooks.bundled(), only)
    pages = contents.for_browser(shipped, own, runtime.importable(packages))
    title = games.get(only).title if only else "tentacles-nb"
    with TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        contents.write_all(work / "files", pages)
        _run_jupyterlite(work, site, [w for w in wheels if w.name.startswith(_WITH_JAVASCRIPT)])
        kernel = runtime.write(site, tarball, packages)
        _configure(
            site,
            appName=title,
            settingsOverrides=_OVERRIDES,
            litePluginSettings={"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
            **notebooks.extension_settings(pages, in_browser=True),
        )
        front = front_page(title, shipped[notebooks.HUB], only)
        (site / "index.html").write_text(front, encoding="utf-8")
        page = site / "notebooks/index.html"
        page.write_bytes(page.read_bytes().replace(b"</head>", _LOADING.encode(), 1))
        (site / ".nojekyll").touch()  # Or GitHub Pages would drop names that begin with _.
        return _replace(folder, earlier, site)


def _run_jupyterlite(work: Path, site: Path, wheels: list[Path]) -> None:
    settings = {
        "output_dir": str(site),
        "apps": ["notebooks", "tree", "edit", "lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # The page's half of each widget must match the site's Python.
        "federated_extensions": [*map(str, [*wheels, SHARE / "labextensions/tentacles-nb"])],
    }
    config = json.dumps({"LiteBuildConfig": settings})
    (work / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    downloads.run("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], work)


def _configure(site: Path, **settings: object) -> None:
    file = site / "jupyter-lite.json"
    config = json.loads(file.read_bytes())
    config["jupyter-config-data"] |= settings
    file.write_text(json.dumps(config), encoding="utf-8")


def _earlier_files(folder: Path) -> set[Path]:
    """Those of a site that we built there. Any other folder must be new, or look empty."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"the site needs a folder, and {folder} is a file")
    with suppress(FileNotFoundError, ValueError, TypeError):
        listed = {folder / path for path in json.loads((folder / LIST).read_bytes())}
        return {path for path in listed if path.resolve().is_relative_to(folder.resolve())}
    if found := next(folder.glob("[!.]*"), None):
        raise ValueError(
            f"{folder} holds {found.name}, and is not a site that this command made. "
            "Give a new or an empty folder."
        )
    return set()


def _replace(folder: Path, earlier: set[Path], site: Path) -> int:
    """What the user added, such as CNAME or .git, stays."""
    built = {folder / f.relative_to(site): f for f in sorted(site.rglob("*")) if f.is_file()}
    for path in built.keys() - earlier:
        if path.exists() and path.name != ".nojekyll":
            raise ValueError(f"the site needs {path}, which this command didn't write; move it")

    def note(paths: set[Path]) -> None:
        names = sorted(path.relative_to(folder).as_posix() for path in paths)
        (folder / LIST).write_text(json.dumps(names), encoding="utf-8")

    folder.mkdir(parents=True, exist_ok=True)
    note({*earlier, *built})  # So that a run that is cut short can be repeated.
    for path in earlier:
        path.unlink(missing_ok=True)
    for inner in sorted({up for path in earlier for up in path.parents}, reverse=True):
        with suppress(OSError):
            if folder in inner.parents:
                inner.rmdir()  # Only if it is empty.
    for path, file in built.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        move(file, path)
    note({*built})
    return sum(path.stat().st_size for path in built)
