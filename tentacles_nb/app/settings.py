"""The Voilà settings shared by the standalone app and the Jupyter server extension."""

import os
import sys
from pathlib import Path
from typing import Any

from traitlets.config import Config

from tentacles_nb import games
from tentacles_nb.app.notebooks import left_out
from tentacles_nb.app.outline import outline

# Holds our page template, and a `python3` kernel that is always the serving interpreter.
JUPYTER_DATA = Path(__file__).resolve().parent / "jupyter"


def configure(config: Config) -> None:
    """Make Voilà serve the notebooks as the app. Call it from any Jupyter config file."""
    paths = [path for path in os.environ.get("JUPYTER_PATH", "").split(os.pathsep) if path]
    if str(JUPYTER_DATA) not in paths:
        os.environ["JUPYTER_PATH"] = os.pathsep.join([str(JUPYTER_DATA), *paths])
    config.MappingKernelManager.transport_encryption = "auto"  # from other local users
    voila = config.VoilaConfiguration
    voila.template = "tentacles"
    voila.allow_template_override = "NO"
    voila.allow_theme_override = "NO"  # the page picks its own, and can follow the system's
    voila.prelaunch_hook = prepare_page
    voila.extension_denylist = ["jupyterlab_pygments"]  # no page colours code


def prepare_page(request: Any, notebook: Any, cwd: str) -> Any:
    """Drop the cells that the app neither runs nor shows."""
    # Reading the token sets its cookie, without which a closing tab can't stop its kernel.
    _ = request.xsrf_token
    dropped = {"lab-only", *left_out(os.environ.get("TENTACLES_ONLY"))}
    notebook.cells = [
        cell for cell in notebook.cells if dropped.isdisjoint(cell.metadata.get("tags", ()))
    ]
    page = Path(request.request.path).stem
    outline(notebook, Path(cwd).name, page, [name for name in games.NAMES if name not in dropped])
    return notebook


def skip_slow_import() -> None:
    """Save seconds at start-up: jsonschema builds this optional IRI parser, which nothing uses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
