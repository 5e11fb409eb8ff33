"""Python in a browser, as on a JupyterLite site: what it lacks, and what to say about that."""

import sys
from importlib.abc import MetaPathFinder

from tentacles_nb.core.errors import SetupError

IN_BROWSER = sys.platform == "emscripten"
# The libraries of ours that a site leaves out, by the names that import them.
_LACKING = (
    *("numba", "numpy", "matplotlib", "pandas", "python_calamine", "pettingzoo", "pyspiel"),
    *("cloudpickle", "distributed", "filelock", "loky", "platformdirs", "psutil"),
)


def elsewhere(what: str) -> str:
    return f"For {what}, install tentacles-nb on a computer and run “tentacles-nb lab”."


class NotInBrowser(SetupError, ModuleNotFoundError):
    """A board or a cell shows it as it does any bad input, without this package's traceback."""


class Explainer(MetaPathFinder):
    """The last finder to be asked for a module."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in _LACKING:
            raise NotInBrowser(f"This needs {name}, which this site lacks. {elsewhere('that')}")


if IN_BROWSER:
    sys.meta_path.append(Explainer())
