"""Fills in the page template for a host that runs pages itself, with no Voilà and no kernel."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import PurePosixPath

import jinja2
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from tentacles_nb.core.errors import SetupError
from tentacles_nb.course.prose import mathml
from tentacles_nb.hosts.jupyter import SHARE
from tentacles_nb.hosts.notebooks import tags
from tentacles_nb.hosts.pages.outline import saved
from tentacles_nb.hosts.pages.outputs import Output, sorted_outputs
from tentacles_nb.hosts.pages.runner import Cell
from tentacles_nb.screens.html import asset, h
from tentacles_nb.screens.session import Message

Address = Callable[[str], str]  # Of a file of the package.


def cells_of(page: NotebookNode) -> list[Cell]:
    """An outlined notebook, as the page runner takes it."""
    return [
        Cell(
            cell.source if cell.cell_type == "code" else "",
            tags(cell),
            {k: v for output in cell.get("outputs", ()) for k, v in saved(output).items()},
        )
        for cell in page.cells
    ]


def render(
    page: NotebookNode,
    scenes: Mapping[int, Message | None],
    address: Address,
    host: Mapping[str, object],
    template: str = "runner.html.j2",
    **more: object,
) -> str:
    """`host` tells the page's `script` how to bring it to life, and `body` its attributes.

    `scenes` has each place's first scene. One that has None is drawn once it is shown.
    """
    linked: list[str] = []

    def include(path: str) -> Markup:
        if path in linked:
            return Markup()
        linked.append(path)
        if (suffix := PurePosixPath(path).suffix) == ".svg":  # Art has to be in the document.
            return h("div", Markup(asset(path)), cls="tn-asset", aria_hidden="true", data_art=True)
        if suffix == ".css":
            return h("link", rel="stylesheet", href=address(path))
        return h("script", src=address(path))

    def outputs(cell: NotebookNode, place: int) -> Iterator[Output]:
        yield from (output for output in sorted_outputs(cell) if output.kind != "widget")
        if place in scenes:
            yield Output("place", scenes[place])

    app = {"include": include, "outputs": outputs, "icon": address("hosts/pages/static/pearl.svg")}
    fill = _jinja().get_template(template).render
    return fill(nb=page, app=app, address=address, host=host, linked=linked, **more)


def error_page(status: int, icon: str, home: str) -> str:
    return _jinja().get_template("trouble.html.j2").render(status=status, icon=icon, home=home)


class _WithMathML(IPythonRenderer):
    """These hosts have no MathJax, and a browser draws MathML by itself."""

    def inline_math(self, body: str, display: bool = False) -> str:
        try:
            return str(mathml(body, display))
        except SetupError:
            return str(h("code", body))

    def block_math(self, body: str) -> str:
        return self.inline_math(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


@lru_cache(maxsize=4096)
def markdown(source: str) -> str:
    return MarkdownWithMath(renderer=_WithMathML(escape=False)).render(source)


@cache
def _jinja() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(SHARE / "voila/templates/tentacles")
    environment = jinja2.Environment(loader=loader, auto_reload=False)
    environment.filters["markdown2html"] = markdown
    environment.filters["strip_files_prefix"] = str
    return environment
