"""What the Jupyter servers that we start have in common."""

import os
from importlib.metadata import version
from pathlib import Path

from traitlets.config import Config

# As the wheel installs it under share/jupyter: the Voilà template and the JupyterLab extension.
# It also has a `python3` kernel that is always the serving interpreter.
SHARE = Path(__file__).resolve().parent / "share"


def use_own_python(config: Config) -> None:
    """Make `python3` this interpreter, whatever else is installed."""
    paths = filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep))
    os.environ["JUPYTER_PATH"] = os.pathsep.join([str(SHARE), *paths])
    # From other local users. An older kernel would never answer.
    if [*map(int, version("ipykernel").split(".")[:2])] >= [7, 3]:
        config.MappingKernelManager.transport_encryption = "auto"
