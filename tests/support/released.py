"""Runs the cells of released notebooks, briefly, and says what each showed.

To record a release, run this file with that release's Python, in its checkout:
`python PATH/released.py > PATH/../released/notebooks.json`.
"""

import ast
import inspect
import io
import json
import re
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from IPython.core.formatters import DisplayFormatter

import tentacles_nb as tn

# The most of its work that each slow function does, and the cells' own loops made short.
MOST = dict.fromkeys(("simulate", "compare", "sweep", "tournament"), ("games", 12))
MOST["hindsight"] = ("budget", 2000)
SHORTER = {
    "BATCH, STEP = 20": "BATCH, STEP = 2",
    "for n in range(30)]": "for n in range(3)]",
    ".game(n)) for n in range(100)]": ".game(n)) for n in range(3)]",
    "if line.score >= 24]": "]",  # So short a search finds no such line.
}
_WORDED = re.compile(r"^(nav|exercise|reference\.\w+)\(.*\Z", re.M)  # By us, and free to change.
_NUMBER = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*")


def _briefly(function, parameter, most):
    def play(*arguments, **options):
        given = inspect.signature(function).bind(*arguments, **options)
        given.arguments[parameter] = min(given.arguments.get(parameter, most), most)
        return function(*given.args, **given.kwargs)

    return play


def run(sources):
    """For each cell: the forms that its result took, and the figures in its words."""
    names, formatter = {}, DisplayFormatter()
    with ExitStack() as stack:
        for name, limit in MOST.items():
            brief = _briefly(getattr(tn.analysis, name), *limit)
            stack.enter_context(patch.object(tn.analysis, name, brief))
        for source in sources:
            for long, short in SHORTER.items():
                source = source.replace(long, short)
            body = ast.parse(source).body
            last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
            with redirect_stdout(io.StringIO()) as printed:
                # With no asserts, since a cell's own are about its full number of games.
                exec(compile(ast.Module(body, []), "<cell>", "exec", optimize=1), names)
                result = eval(ast.unparse(last), names)
                data = {} if result is None else formatter.format(result)[0]
            words = data.get("text/markdown") or data.get("text/plain", "")
            words = printed.getvalue() + re.sub(r" at 0x\w+", "", words)
            yield {"forms": sorted(data), "figures": " ".join(_NUMBER.findall(words))}


def _record(path):
    cells = json.loads(path.read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    recorded = []
    for source, shown, again in zip(sources, list(run(sources)), list(run(sources)), strict=True):
        # What an agent learns depends on how the machine rounds.
        is_promised = shown == again and not _WORDED.search(source) and path.stem != "train"
        recorded.append({"source": source, **shown, **({} if is_promised else {"figures": None})})
    return recorded


if __name__ == "__main__":
    home = Path("notebooks")
    pages = {p.relative_to(home).as_posix(): _record(p) for p in sorted(home.rglob("*.ipynb"))}
    json.dump(pages, sys.stdout, indent=1)
