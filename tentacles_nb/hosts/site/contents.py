"""The notebooks as a site holds them. Cells that can't run there become text and results."""

import json
import re
import sys
from base64 import b64encode
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from markupsafe import escape
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tentacles_nb.core.browser import elsewhere
from tentacles_nb.hosts.site.downloads import run

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
SAVED = (
    "> **Saved results.** From here on, this page needs libraries that don't run in a browser, "
    "so it shows what its code gave when it was last run. Its boards and sliders are pictures. "
    f"{elsewhere('a page that you can run')}"
)
GUESS = "Your guess: "


def for_browser(
    shipped: Mapping[str, bytes], own: Mapping[str, bytes], importable: Collection[str]
) -> dict[str, bytes]:
    """`own` is the package as the site holds it."""
    read = {p: nbformat.reads(d.decode(), 4) for p, d in shipped.items() if p.endswith(".ipynb")}
    code = {p: [c.source for c in n.cells if c.cell_type == "code"] for p, n in read.items()}
    ran = _rehearse(code, own, importable)
    for path, notebook in read.items():
        notebook.metadata.kernelspec = KERNEL
        _freeze(notebook, ran[path])
    return {**shipped, **{path: nbformat.writes(each).encode() for path, each in read.items()}}


def _rehearse(
    code: Mapping[str, list[str]], own: Mapping[str, bytes], importable: Collection[str]
) -> dict[str, int]:
    with TemporaryDirectory() as folder:
        write_all(Path(folder), own)
        file = Path(folder, "rehearsal.json")
        file.write_text(json.dumps({"pages": code, "importable": [*importable]}), encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-m", f"{__package__}.rehearsal", str(file)]
        run("A trial of the notebooks", command, Path(folder))
        return dict(json.loads(file.read_bytes()))


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _freeze(notebook: NotebookNode, ran: int) -> None:
    """Later cells build on the first that can't run, so they go with it."""
    frozen = [n for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"][ran:]
    guesses = [n for n in frozen if GUESS in str(notebook.cells[n].outputs)]
    for n in frozen:
        notebook.cells[n] = _as_text(notebook.cells[n])
    for n in guesses[:1]:  # The last cell is the way to other pages.
        rest = "\n\n".join(cell.source for cell in notebook.cells[n + 1 : -1])
        folded = _folded("<b>Make your guess, and then open the rest.</b>", rest)
        notebook.cells[n + 1 : -1] = [new_markdown_cell(folded, id="after-the-guess")]
    if frozen:
        after_notice = "notice" in notebook.cells[frozen[0]].metadata.get("tags", ())
        notebook.cells.insert(frozen[0] + after_notice, new_markdown_cell(SAVED, id="saved"))
    if not ran:
        notebook.cells = [cell for cell in notebook.cells if "Run All Cells" not in cell.source]


def _as_text(cell: NotebookNode) -> NotebookNode:
    code = f"````python\n{cell.source}\n````"
    parts = [code if "show-code" in cell.metadata.get("tags", ()) else _folded("Code", code)]
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        words = data.get("text/plain", "")
        if kind := next((k for k in ("image/svg+xml", "image/png") if k in data), None):
            picture = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            about = output.metadata.get(kind, {})
            width = f' width="{about["width"]}"' if "width" in about else ""
            alt = _one_line(escape(about.get("alt", words)))
            parts.append(f'<img src="data:{kind};base64,{picture}" alt="{alt}"{width}>')
        elif words.startswith(GUESS):
            parts.append(f"> **{words}**")
        elif "text/html" in data:
            parts.append(f"<div>{_one_line(data['text/html'])}</div>")
        else:
            parts.append(data.get("text/markdown", f"````text\n{words.rstrip()}\n````"))
    text: NotebookNode = new_markdown_cell("\n\n".join(parts), id=cell.id, metadata=cell.metadata)
    return text


def _folded(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def _one_line(html: str) -> str:
    """An empty line would end the HTML, in Markdown."""
    return re.sub(r"\n\s*\n", "\n", html)
