"""A teacher's notebooks, which have none of our tags and may never have been run."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from posixpath import normpath
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from tentacles_nb.course.own_pages import own_page
from tentacles_nb.hosts.jupyter import use_own_python
from tentacles_nb.hosts.notebooks import HUB, left_out, tags
from tentacles_nb.hosts.pages.outline import saved
from tentacles_nb.hosts.pages.outputs import WIDGET
from tentacles_nb.hosts.site.publishing import LIST

LONGEST_CELL = 600  # Seconds.


def copy(source: Path, target: Path, only: str | None) -> None:
    """Their code may write files, so it runs in a copy. That needs no site and no environment."""

    def needless(folder: str, names: list[str]) -> list[str]:
        marks = (LIST, "pyvenv.cfg", "jupyter-lite.json")
        return [n for n in names if n[0] == "." or any(Path(folder, n, m).exists() for m in marks)]

    shutil.copytree(source, target, ignore=needless, ignore_dangling_symlinks=True)
    for file in target.glob("*.ipynb"):  # A Python that lacks their game would list them as ours.
        if file.name != HUB and (page := own_page(file)) and page.games & left_out(only):
            file.unlink()


def run_if_unsaved(root: Path, path: str) -> None:
    """In Jupyter, as its author would, so that the page has outputs to show."""
    notebook = nbformat.read(file := root / path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if all(cell.execution_count for cell in code):
        return
    print(f"Running {path} ...", flush=True)
    use_own_python(config := Config())
    try:
        NotebookClient(
            notebook,
            config=Config(KernelManager=config.MappingKernelManager),
            kernel_name="python3",
            resources={"metadata": {"path": file.parent}},
            timeout=LONGEST_CELL,
            allow_errors=True,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        ).execute()
    except (CellTimeoutError, DeadKernelError):
        cause = f"a cell of {path} stops Python, or runs for over {LONGEST_CELL // 60} minutes"
        raise ValueError(f"{cause}. Run the notebook yourself, and save it.") from None
    for output in (each for cell in code for each in cell.outputs if "traceback" in each):
        output.traceback = [f"{output.ename}: {output.evalue}"]  # The rest has this disk's paths.
    nbformat.write(notebook, file)


def prepare(page: NotebookNode) -> None:
    """Each cell that shows a widget makes a screen, and may need any code above it."""
    for cell in page.cells:
        if cell.cell_type == "code":
            widgets = [saved(each) for each in cell.outputs if WIDGET in each.get("data", ())]
            is_screen = any({"remake", "assets"}.isdisjoint(each) for each in widgets)
            cell.metadata["tags"] = [*tags(cell), "setup", *["screen"] * is_screen]
        for name, forms in cell.get("attachments", {}).items():  # A picture that was pasted in.
            for kind, data in forms.items():
                cell.source = cell.source.replace(
                    f"attachment:{name}", f"data:{kind};base64,{data}"
                )


def links(site: Mapping[str, bytes], page: str) -> Iterator[str]:
    """The paths, from the site's root, that a page's text leads to or shows."""
    for element in BeautifulSoup(site[page], "html.parser").select(".page-text :is([href], [src])"):
        address = urlsplit(str(element.get("href") or element.get("src") or ""))
        if address.path and not (address.scheme or address.netloc):
            yield normpath(PurePosixPath(page).parent / unquote(address.path))
