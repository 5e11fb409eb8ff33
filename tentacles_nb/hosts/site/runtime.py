"""The site's Python: Pyodide, with every package beside it so that no other host is asked."""

import hashlib
import io
import json
import re
import tarfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import markupsafe

from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.server.server import PACKAGE

FOLDER = "static/pyodide"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
_KERNELS_OWN = ("piplite-", "ipykernel-", "pyodide_kernel-")
# JavaScript for the page, and jedi's notes on libraries that a site lacks: 5,000 files to unpack.
_UNUSED = re.compile(r"\.data/|^jedi/third_party/(typeshed/stubs|django-stubs)/")

Files = dict[str, bytes]


def own_package(only: str | None) -> Files:
    """A game that is left out keeps its engine, which the package imports, but has no pages."""
    others, found = notebooks.left_out(only), {}
    for path in PACKAGE.rglob("*"):
        parts = path.relative_to(PACKAGE).parts
        if not path.is_file() or parts[0] == "notebooks" or "__pycache__" in parts:
            continue
        is_dropped = parts[0] in others and "lessons" in parts and path.suffix == ".toml"
        found["/".join([PACKAGE.name, *parts])] = b"" if is_dropped else path.read_bytes()
    return found


def packages(downloaded: list[Path], own: Files) -> dict[str, Files]:
    """Each package's files, by its name."""
    found: dict[str, Files] = {}
    for wheel in downloaded:
        files = _unzip(wheel.read_bytes())
        if wheel.name.startswith("jupyterlite_pyodide_kernel-"):
            inner = {Path(path).name: data for path, data in files.items()}
            found |= {_name(n): _unzip(d) for n, d in inner.items() if n.startswith(_KERNELS_OWN)}
        elif not wheel.name.startswith("jupyterlab_widgets-"):
            found[_name(wheel.name)] = {p: d for p, d in files.items() if not _UNUSED.search(p)}
    # It has no pure wheel, and works without its compiled part.
    sources = Path(markupsafe.__path__[0]).glob("*.py")
    safe = {f"markupsafe/{file.name}": file.read_bytes() for file in sources}
    for name, files in (("markupsafe", safe), ("tentacles-nb", own)):
        found[name] = files | _metadata(name)
    return found


def _metadata(name: str) -> Files:
    """As installed here, with its licence."""
    installed = distribution(name)
    folder = f"{name.replace('-', '_')}-{installed.version}.dist-info"
    wanted = [f for f in installed.files or () if f.name.startswith(("METADATA", "LICENSE"))]
    return {f"{folder}/{f.name}": f.read_binary() for f in wanted if ".dist-info" in f.parts[0]}


def importable(found: Mapping[str, Files]) -> set[str]:
    return {path.split("/")[0].removesuffix(".py") for files in found.values() for path in files}


def write(site: Path, tarball: Path, found: Mapping[str, Files]) -> dict[str, object]:
    """Returns the kernel's settings."""
    (folder := site / FOLDER).mkdir(parents=True)
    with tarfile.open(tarball) as archive:
        for name in (*_PYODIDE_FILES, _LOCK):
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())
    lock = json.loads((folder / _LOCK).read_bytes()) | {"packages": {}}
    for name, files in found.items():
        data = _zip(files)
        sha256 = hashlib.sha256(data).hexdigest()
        info = next(path for path in files if path.endswith(".dist-info/METADATA"))
        stem = info.removesuffix(".dist-info/METADATA")
        # The wheel's build tag, so that no browser uses one that it cached from an earlier site.
        file = f"{stem}-0{sha256[:8]}-py3-none-any.whl"
        (folder / file).write_bytes(data)
        lock["packages"][name] = {
            **{"name": name, "version": stem.rpartition("-")[2], "file_name": file},
            **{"sha256": sha256, "install_dir": "site", "package_type": "package"},
            **{"imports": [], "depends": []},
        }
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return {"pyodideUrl": f"./{FOLDER}/pyodide.mjs", "loadPyodideOptions": {"packages": [*found]}}


def _name(wheel: str) -> str:
    return wheel.partition("-")[0].lower().replace("_", "-")


def _unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if path[-1] != "/"}


def _zip(files: Files) -> bytes:
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)
    return data.getvalue()
