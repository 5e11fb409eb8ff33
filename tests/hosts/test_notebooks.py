"""What nbval doesn't check about the committed notebooks, and that it checks the rest."""

import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urlsplit

import mistune
import nbformat
import pytest

from support.browser import ROOT, code, markdown, write_notebook
from support.documents import MANUAL, NOTEBOOK_NAMES, NOTEBOOKS

MACHINE_PATH = re.compile(
    rf"{re.escape(str(ROOT))}/|(?<![\w.+/])/(home|root|tmp|Users)/\w[\w.-]*/|site-packages"
)


def faults(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    counts = [cell.execution_count for cell in cells]
    found = {
        "a cell was never run": None in counts,
        "not run once from the top": counts != list(range(1, len(cells) + 1)),
        "an error or a warning": any("ename" in o or o.get("name") == "stderr" for o in outputs),
        "metadata.widgets": "widgets" in notebook.metadata,
        "a path of this machine": MACHINE_PATH.search(path.read_text(encoding="utf-8")),
        "a cell that nbval skips": re.search(
            "nbval.skip", str([(cell.source, cell.metadata) for cell in cells]), re.IGNORECASE
        ),
    }
    return [fault for fault, present in found.items() if present]


def as_html(path):
    """A page, or a notebook's text and outputs."""
    if path.suffix == ".md":
        return mistune.html(path.read_text(encoding="utf-8"))
    pieces = []
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            pieces.append(mistune.html(cell.source))
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            pieces += [data.get("text/html", ""), mistune.html(data.get("text/markdown", ""))]
    return "\n".join(pieces)


def anchors(path):
    html = as_html(path)
    headings = [unescape(re.sub("<.*?>", "", h)) for h in re.findall(r"<h\d>(.*?)</h\d>", html)]
    if path.suffix == ".md":  # GitHub's ids; Jupyter's keep case and punctuation
        headings = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
    return {h.replace(" ", "-") for h in headings} | set(re.findall(r'\bid="(.*?)"', html))


def dead_links(path):
    dead = []
    for link in re.findall(r"""<(?:a|img)\b[^>]*?\b(?:href|src)=["'](.*?)["']""", as_html(path)):
        parts = urlsplit(unescape(link))
        if parts.scheme:
            continue
        target = path.parent / unquote(parts.path) if parts.path else path
        # A notebook's widgets make anchors of their own, which only the browser test can see.
        anchored = parts.fragment and (target.suffix == ".md" or target == path)
        if not target.exists() or (anchored and unquote(parts.fragment) not in anchors(target)):
            dead.append(link)
    return dead


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_a_notebook_is_committed_executed_and_clean(name):
    assert faults(NOTEBOOKS / name) == [], f"run ./dev notebooks notebooks/{name}"


@pytest.mark.parametrize(
    "path",
    [*MANUAL, *(NOTEBOOKS / name for name in NOTEBOOK_NAMES)],
    ids=lambda path: path.relative_to(ROOT).as_posix(),
)
def test_no_link_is_dead(path):
    assert dead_links(path) == []


def test_a_cell_never_run_and_a_dead_link_are_noticed(tmp_path):
    text = markdown("# Top\n[a](x.ipynb#Top) [b](gone.ipynb) [c](#Bottom) ![d](gone.png)")
    path = write_notebook(tmp_path / "x.ipynb", text, "1 + 1")
    assert "a cell was never run" in faults(path)
    assert dead_links(path) == ["gone.ipynb", "#Bottom", "gone.png"]


def test_rerunning_is_repeatable_and_nbval_fails_on_a_wrong_value(tmp_path):
    def run(*arguments):
        return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)

    cells = ("import ipywidgets\nipywidgets.Button()", "print(6 * 7)")
    one, other = (write_notebook(tmp_path / name, *map(code, cells)) for name in "12")
    assert run(ROOT / "tools/run_notebooks.py", one, other).returncode == 0
    assert one.read_bytes() == other.read_bytes()
    assert faults(one) == []

    wrong = tmp_path / "wrong.ipynb"
    wrong.write_text(one.read_text().replace('"42\\n"', '"43\\n"'))
    checked = run("-m", "pytest", "-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", wrong)
    assert checked.returncode == 1
    assert "1 failed, 1 passed" in checked.stdout
