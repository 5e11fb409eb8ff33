"""`tentacles-nb lab`: the notebooks in JupyterLab, as the user's own copy."""

from pathlib import Path

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from tentacles_nb.app import notebooks
from tentacles_nb.app.settings import configure, use_own_python


def open_lab(folder: Path, arguments: list[str]) -> None:
    """Run JupyterLab on the hub in `folder`, until it is stopped."""
    config = Config()
    configure(config)
    use_own_python(config)
    config.ServerApp.root_dir = str(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{notebooks.HUB}", *arguments]
    LabApp.initialize_server(arguments, config=config).start()
