"""JupyterLite, for "Open as a notebook".

It stands at the site's root, since a browser stores edited notebooks under that address.
"""

import hashlib
import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.jupyter import SHARE
from tentacles_nb.hosts.site import downloads, runtime
from tentacles_nb.hosts.site.runtime import Files
from tentacles_nb.screens.html import asset

# JupyterLite's pages look for settings in the site's first page, and fail without this.
SETTINGS = b'<script id="jupyter-config-data" type="application/json">{}</script>'
_WITH_JAVASCRIPT = ("anywidget-", "jupyterlab_widgets-", "jupyterlite_pyodide_kernel-")
_KERNELS_OWN = ("piplite-", "ipykernel-", "pyodide_kernel-")
# JavaScript for the page, and jedi's notes on libraries that a site lacks: 5,000 files to unpack.
_UNUSED = re.compile(r"\.data/|^jedi/third_party/(typeshed/stubs|django-stubs)/")
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_OVERRIDES = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
# Jupyter Notebook's page is blank until its scripts have come.
_LOADING = """<style>body:not(:has(#main))::before {
  content: "Opening the notebook…"; position: fixed; inset: 40% 0 auto;
  color: #888; font: 18px sans-serif; text-align: center;
}</style>"""


def jupyterlite(
    work: Path, title: str, contents: Files, pyodide: Files, packages: Mapping[str, Files]
) -> Files:
    """Its files, and Pyodide's. `contents` are the notebooks, with the files beside them."""
    contents = {p: _for_pyodide(d) if p.endswith(".ipynb") else d for p, d in contents.items()}
    runtime.write_all(work / "files", contents)
    wheels = downloads.wheels("notebooks")
    site = _build(work, [wheel for wheel in wheels if wheel.name.startswith(_WITH_JAVASCRIPT)])
    packages = {**packages, **_unpacked(wheels)}
    python = pyodide | _with_lock(pyodide[runtime.LOCK], packages)
    site |= {f"{runtime.FOLDER}/{name}": data for name, data in python.items()}

    kernel = {
        "pyodideUrl": f"./{runtime.FOLDER}/pyodide.mjs",
        "loadPyodideOptions": {"packages": [*packages]},
    }
    config = json.loads(site["jupyter-lite.json"])
    config["jupyter-config-data"] |= {
        "appName": title,
        "settingsOverrides": _OVERRIDES,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        **notebooks.extension_settings(contents, in_browser=True),
    }
    site["jupyter-lite.json"] = json.dumps(config).encode()

    pages = json.dumps([path for path in contents if path.endswith(".ipynb")]).replace("<", r"\x3c")
    bookmarks = f"<script>({asset('hosts/site/static/bookmarks.js')})({pages})</script>"
    added = f"{_LOADING}{bookmarks}</head>".encode()
    site["notebooks/index.html"] = site["notebooks/index.html"].replace(b"</head>", added, 1)
    # A site can have only one service worker, so ours loads JupyterLite's.
    site["jupyterlite-service-worker.js"] = site["service-worker.js"]
    site["service-worker.js"] = asset("hosts/site/static/service-worker.js").encode()
    return site


def _for_pyodide(data: bytes) -> bytes:
    notebook = json.loads(data)
    notebook["metadata"]["kernelspec"] = _KERNEL
    return json.dumps(notebook, indent=1).encode()


def _build(work: Path, extensions: list[Path]) -> Files:
    settings = {
        "output_dir": str(work / "site"),
        "apps": ["notebooks", "tree", "edit", "lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # The page's half of each widget must match the site's Python.
        "federated_extensions": [*map(str, [*extensions, SHARE / "labextensions/tentacles-nb"])],
    }
    config = json.dumps({"LiteBuildConfig": settings})
    (work / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    downloads.run("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], work)
    return runtime.under(work / "site")


def _unpacked(wheels: list[Path]) -> dict[str, Files]:
    found: dict[str, Files] = {}
    for wheel in wheels:
        files = runtime.unzip(wheel.read_bytes())
        if wheel.name.startswith("jupyterlite_pyodide_kernel-"):
            inner = {Path(path).name: data for path, data in files.items()}
            own = (name for name in inner if name.startswith(_KERNELS_OWN))
            found |= {runtime.name_of(name): runtime.unzip(inner[name]) for name in own}
        elif not wheel.name.startswith("jupyterlab_widgets-"):
            used = {path: data for path, data in files.items() if not _UNUSED.search(path)}
            found[runtime.name_of(wheel.name)] = used
    return found


def _with_lock(original: bytes, packages: Mapping[str, Files]) -> Files:
    """A wheel of each package, and the list of them that Pyodide reads."""
    lock, wheels = json.loads(original) | {"packages": {}}, {}
    for name, files in packages.items():
        data = runtime.zipped(files)
        sha256 = hashlib.sha256(data).hexdigest()
        info = next(path for path in files if path.endswith(".dist-info/METADATA"))
        stem = info.removesuffix(".dist-info/METADATA")
        # The wheel's build tag, so that no browser uses one that it cached from an earlier site.
        wheels[file := f"{stem}-0{sha256[:8]}-py3-none-any.whl"] = data
        lock["packages"][name] = {
            **{"name": name, "version": stem.rpartition("-")[2], "file_name": file},
            **{"sha256": sha256, "install_dir": "site", "package_type": "package"},
            **{"imports": [], "depends": []},
        }
    return wheels | {runtime.LOCK: json.dumps(lock).encode()}
