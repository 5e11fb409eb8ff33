"""What the standalone app, JupyterLab and a Jupyter server's configuration share."""

import os
import sys
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_data_path
from traitlets.config import Config

DATA = user_data_path("tentacles-nb", appauthor=False)
MAX_VISITORS = 60
# Holds our page template, and a `python3` kernel that is always the serving interpreter.
JUPYTER_DATA = Path(__file__).resolve().parent / "jupyter"


def configure(config: Config) -> None:
    """Make a Jupyter server show our notebooks as the app. Call it from any of its config files."""
    from jupyter_server.serverapp import ServerApp

    if ServerApp.initialized() and hasattr(ServerApp.instance(), "web_app"):
        from tentacles_nb.app.extension import mount

        mount(ServerApp.instance())  # voila.py is read only once the extensions are loading.
    else:
        config.ServerApp.jpserver_extensions.update({"tentacles_nb.app.extension": True})


def use_own_python(config: Config) -> None:
    """For a server that we start: its `python3` is this interpreter, whatever else is installed."""
    paths = filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep))
    os.environ["JUPYTER_PATH"] = os.pathsep.join([str(JUPYTER_DATA), *paths])
    # From other local users. An older kernel would never answer.
    if [*map(int, version("ipykernel").split(".")[:2])] >= [7, 3]:
        config.MappingKernelManager.transport_encryption = "auto"


def skip_slow_import() -> None:
    """Save seconds at start-up: jsonschema builds this optional IRI parser, which nothing uses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
