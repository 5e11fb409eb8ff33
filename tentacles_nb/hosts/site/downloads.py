"""What a site is built from, fetched once by npm and pip as the user has them set up."""

import base64
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from platformdirs import user_cache_path

PYODIDE, PYTHON = "314.0.8", "3.14"
TARBALL = f"pyodide-{PYODIDE}.tgz"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="


def pyodide() -> Path:
    """npm's tarball of the runtime."""
    return _cached(f"pyodide-{PYODIDE}", _fetch_pyodide) / TARBALL


def wheels(use: Literal["pages", "notebooks"]) -> list[Path]:
    requirements = Path(__file__).with_name(f"for-{use}.txt")
    name = f"wheels-{digest(requirements.read_text(encoding='utf-8'))}"
    return sorted(_cached(name, partial(_fetch_wheels, requirements)).glob("*.whl"))


def _cached(name: str, fetch: Callable[[Path], None]) -> Path:
    """A folder is there whole or not at all."""
    folder = user_cache_path("tentacles-nb", appauthor=False) / "site" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (fetched := Path(scratch, name)).mkdir()
            fetch(fetched)
            if not folder.exists():  # Another build may have been quicker.
                fetched.rename(folder)
    return folder


def _fetch_wheels(requirements: Path, folder: Path) -> None:
    print("Fetching the browser's Python packages with pip ...", flush=True)
    pure = ("--no-deps", "--only-binary=:all:", "--platform=any", f"--python-version={PYTHON}")
    pip = (sys.executable, "-m", "pip", "download", "--quiet", *pure)
    run("pip", [*pip, "--dest", str(folder), "--requirement", str(requirements)])


def _fetch_pyodide(folder: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise OSError("this needs npm, to fetch Python for the browser. It comes with Node.js.")
    print(f"Fetching Pyodide {PYODIDE} with npm ...", flush=True)
    run("npm", [npm, "pack", f"pyodide@{PYODIDE}", "--pack-destination", str(folder)])
    found = hashlib.sha512((folder / TARBALL).read_bytes()).digest()
    if base64.b64encode(found).decode() != SHA512:
        raise OSError(f"what npm fetched is not Pyodide {PYODIDE}: its checksum differs")


def node(tool: str, *arguments: Path) -> None:
    if not (program := shutil.which("node")):
        raise OSError("this needs Node.js, to try the pages in the browser's Python.")
    run(tool, [program, *map(str, arguments)])


def run(tool: str, command: list[str], cwd: Path | None = None) -> None:
    """A tool's words are shown only if it fails."""
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        said = done.stdout.decode(errors="replace").strip().splitlines()[-15:]
        raise OSError("\n".join([f"{tool} failed. It said:", *said]))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
