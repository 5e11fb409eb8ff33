"""The site's Python: Pyodide, with every package beside it so that no other host is asked."""

import io
import re
import tarfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import markupsafe

import tentacles_nb
from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.site import downloads
from tentacles_nb.hosts.site.rehearsal import STDLIB

FOLDER, LOCK = f"static/pyodide-{downloads.PYODIDE}", "pyodide-lock.json"
LOADER, WASM = ("pyodide.mjs", "pyodide.asm.mjs", LOCK), "pyodide.asm.wasm"
SMALL_WASM = f"{FOLDER}/{WASM}.gzipped"  # Some hosts would unpack a .gz, and others wouldn't.
PACKAGE = Path(tentacles_nb.__file__).parent
SITE_PACKAGES = f"lib/python{downloads.PYTHON}/site-packages"

Files = dict[str, bytes]


def pyodide() -> Files:
    with tarfile.open(downloads.pyodide()) as archive:
        names = (*LOADER, WASM, STDLIB)
        members = {name: archive.extractfile(f"package/{name}") for name in names}
        return {name: member.read() for name, member in members.items() if member}


def own_package(only: str | None) -> Files:
    """A game is its folder, and its name in the list of those that `tentacles_nb` exports."""
    others = notebooks.left_out(only)
    dropped = (*(f"{game}/" for game in others), "notebooks/", "hosts/share/")
    found = {path: data for path, data in under(PACKAGE).items() if "__pycache__" not in path}
    for game in others:
        stub = found["__init__.pyi"].decode()
        found["__init__.pyi"] = re.sub(rf'\s+"?{game}"?,', "", stub).encode()
    return {f"{PACKAGE.name}/{p}": data for p, data in found.items() if not p.startswith(dropped)}


def packages(own: Files) -> dict[str, Files]:
    """The files of each that the pages need, by its name."""
    found = {name_of(w.name): unzip(w.read_bytes()) for w in downloads.wheels("pages")}
    # It has no pure wheel, and works without its compiled part.
    sources = Path(markupsafe.__path__[0]).glob("*.py")
    safe = {f"markupsafe/{file.name}": file.read_bytes() for file in sources}
    for name, files in (("markupsafe", safe), ("tentacles-nb", own)):
        found[name] = files | _metadata(name)
    return found


def _metadata(name: str) -> Files:
    """Its name, version and licence, as installed here."""
    installed = distribution(name)
    folder = f"{name.replace('-', '_')}-{installed.version}.dist-info"
    licences = [f for f in installed.files or () if f.parts[0] == folder and "LICENSE" in f.name]
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n".encode()
    return {f"{folder}/METADATA": about} | {f"{folder}/{f.name}": f.read_binary() for f in licences}


def installed(found: Mapping[str, Files]) -> Files:
    """By their paths in Pyodide's file system."""
    return {f"{SITE_PACKAGES}/{p}": data for files in found.values() for p, data in files.items()}


def under(folder: Path) -> Files:
    """Every file, by its path from there."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def name_of(wheel: str) -> str:
    return wheel.partition("-")[0].lower().replace("_", "-")


def unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if path[-1] != "/"}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)
    return data.getvalue()
