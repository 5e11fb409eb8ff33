"""`tentacles-nb lab`: the notebooks in JupyterLab, as the user's own copy."""

from pathlib import Path

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from tentacles_nb.app import notebooks
from tentacles_nb.app.settings import configure


def open_lab(folder: Path, arguments: list[str]) -> None:
    """Copy the notebooks that `folder` lacks, then run JupyterLab there until it is stopped."""
    kept = notebooks.copy(notebooks.bundled(), folder)
    print(f"The notebooks are in {folder}.", flush=True)
    if kept:
        names = ", ".join(path.as_posix() for path in kept)
        print(f"Kept your own version of {names}. Delete one to get a fresh copy.", flush=True)
    config = Config()
    configure(config)
    config.ServerApp.root_dir = str(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{notebooks.HUB}", *arguments]
    LabApp.initialize_server(arguments, config=config).start()
