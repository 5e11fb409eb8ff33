"""Runs each page's code with only the site's packages, to find where it needs more.

It is a process of its own: `python -m tentacles_nb.hosts.site.rehearsal FILE`. The file holds what
can be imported and each page's cells. It is replaced by how many cells of each page ran.
"""

import json
import sys
from importlib.abc import MetaPathFinder
from pathlib import Path

import anywidget  # noqa: F401  # Now, since here it needs more than it does in a browser.
from IPython.core.interactiveshell import InteractiveShell

from tentacles_nb.core import browser


class OnlyThese(MetaPathFinder):
    def __init__(self, importable: list[str]) -> None:
        self.importable = {*importable, *sys.stdlib_module_names}

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        # The standard library's list leaves out a few private modules, such as _sysconfigdata.
        if name.partition(".")[0] not in self.importable and not name.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def main(file: Path) -> None:
    given = json.loads(file.read_bytes())
    shell = InteractiveShell.instance(ipython_dir=str(file.parent))
    browser.IN_BROWSER = True
    sys.meta_path.insert(0, OnlyThese(given["importable"]))
    ran = {}
    for path, cells in given["pages"].items():
        shell.reset(new_session=False)
        ran[path] = len(cells)
        for number, source in enumerate(cells):
            result = shell.run_cell(source)
            error = result.error_before_exec or result.error_in_exec
            if isinstance(error, ImportError):
                ran[path] = number
                break
            if error:
                sys.exit(f"code cell {number + 1} of {path} fails: {error!r}")
    file.write_text(json.dumps(ran), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
