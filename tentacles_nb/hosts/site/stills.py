"""What a site shows of outputs that would need more than its Python: pictures, and plain HTML."""

from base64 import b64encode
from collections.abc import Iterator

from markupsafe import Markup
from nbformat import NotebookNode, from_dict

from tentacles_nb.core.browser import elsewhere
from tentacles_nb.hosts.pages.outline import saved
from tentacles_nb.hosts.pages.outputs import WIDGET, sorted_outputs
from tentacles_nb.hosts.pages.render import markdown
from tentacles_nb.screens.html import h

_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
PICTURE = f"This is a picture, since a browser can't run it. {elsewhere('the real thing')}"
CONTROLS = (
    "These controls don't move here, and the result is for the settings shown: working out "
    f"another needs libraries that a browser lacks. {elsewhere('that')}"
)


def has_widget(cell: NotebookNode) -> bool:
    return any(WIDGET in output.get("data", ()) for output in cell.get("outputs", ()))


def shown_still(cell: NotebookNode, is_live: bool) -> NotebookNode:
    """A copy with nothing in it for Voilà's front end to draw."""
    if cell.cell_type != "code":
        return cell
    has_editor = is_live and any(saved(each).get("task") == "function" for each in cell.outputs)
    metadata = {**cell.metadata, "listing": ""} if has_editor else cell.metadata
    return NotebookNode(cell, metadata=metadata, outputs=[*_outputs(cell, is_live)])


def _outputs(cell: NotebookNode, is_live: bool) -> Iterator[NotebookNode]:
    for output in cell.outputs:
        kinds = [each.kind for each in sorted_outputs({"outputs": [output]})]
        if "error" in kinds:
            yield _as_output(h("p", f"{output.ename}: {output.evalue}", cls="page-error"))
        elif "rich" in kinds:
            yield _as_output(_plainest(output))
        elif WIDGET in output.get("data", ()) and not is_live:
            yield _as_output(_picture(output))
        else:
            yield output


def _picture(output: NotebookNode) -> Markup:
    if controls := saved(output).get("html"):
        parts = h("figcaption", CONTROLS), h("fieldset", Markup(controls), disabled=True)
        return h("figure", parts, cls="page-picture tn-surface", data_open=True)
    return h("figure", h("figcaption", PICTURE), _plainest(output), cls="page-picture")


def _plainest(output: NotebookNode) -> Markup:
    data = output.data
    words = data.get("text/plain", "")
    if kind := next((kind for kind in _IMAGES if kind in data), None):
        picture = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
        return h("img", src=f"data:{kind};base64,{picture}", alt=words)
    if "text/html" in data and "<script" not in data["text/html"]:
        return Markup(data["text/html"])
    if text := data.get("text/markdown") or data.get("text/latex"):
        return h("div", Markup(markdown(text)), cls="page-text")
    return h("pre", words, cls="page-print")


def _as_output(html: Markup) -> NotebookNode:
    output = {"output_type": "display_data", "metadata": {"tentacles": {"html": str(html)}}}
    made: NotebookNode = from_dict(output)
    return made
