"""Run notebooks again and save them, so that the same results give the same file."""

import hashlib
import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from tentacles_nb.hosts.jupyter import use_own_python
from tentacles_nb.hosts.notebooks import bundled, files

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    "voila": {"template": "tentacles"},
}


def tidy(notebook):
    """Take out what differs between runs or machines."""
    notebook.metadata.pop("widgets", None)  # with it, static viewers hide a board's picture
    notebook.metadata.update(nbformat.from_dict(METADATA))
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    ids = set()
    for cell in notebook.cells:
        digests = (hashlib.sha256(f"{n}{cell.source}".encode()) for n in itertools.count())
        cell["id"] = next(id_ for digest in digests if (id_ := digest.hexdigest()[:8]) not in ids)
        ids.add(cell.id)
        for noise in ("execution", "collapsed", "scrolled"):
            cell.metadata.pop(noise, None)
        if "outputs" in cell:  # a progress bar leaves an empty output, on a slow machine only
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
        for number, output in enumerate(cell.get("outputs", ())):
            if WIDGET in output.get("data", ()):
                output.data[WIDGET]["model_id"] = f"{cell.id}{number:024}"


def run(path):
    """Return what went wrong, or None. A notebook that fails is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        config=Config(KernelManager={"transport_encryption": "auto"}),
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        client.execute()
    except CellExecutionError as error:
        return str(error)
    tidy(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return None


def main(arguments):
    paths = []
    for given in map(Path, arguments or [bundled()]):
        if not given.exists():
            sys.exit(f"There is no {given}")
        inside = [given / name for name in files(given) if name.suffix == ".ipynb"]
        paths += inside if given.is_dir() else [given]
    use_own_python(Config())
    failed = False
    with ProcessPoolExecutor(2) as pool:
        for path, problem in zip(paths, pool.map(run, paths), strict=True):
            print(f"FAILED {path}\n{problem}" if problem else f"ran {path}", flush=True)
            failed |= bool(problem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
