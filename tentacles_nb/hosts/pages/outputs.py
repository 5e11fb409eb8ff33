"""A cell's outputs, sorted into the kinds that the page template draws."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi

from tentacles_nb.hosts.pages.outline import saved

WIDGET = "application/vnd.jupyter.widget-view+json"
_PLAIN = {"text/html", "image/svg+xml", "text/plain"}


class Output(NamedTuple):
    # A `place` holds a session, or will. A `widget` and `rich` are drawn by Voilà's front end.
    kind: Literal["place", "html", "text", "widget", "rich", "error"]
    content: Any = None  # A scene if there is one yet, HTML, text, or the output itself.


def sorted_outputs(cell: Mapping[str, Any]) -> Iterator[Output]:
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        html = data.get("text/html") or data.get("image/svg+xml")
        if output["output_type"] == "error":
            yield Output("error")
        elif output.get("name") == "stdout":
            yield Output("text", strip_ansi(output["text"]))
        elif WIDGET in data:  # Its still picture is for static viewers.
            yield Output("widget", {**output, "data": {WIDGET: data[WIDGET]}, "metadata": {}})
        elif "html" in saved(output):
            yield Output("html", Markup(saved(output)["html"]))
        elif data.keys() - _PLAIN or "<script" in (html or ""):
            yield Output("rich", output)
        elif html:
            yield Output("html", Markup(html))
        elif data:  # Warnings have none, and nor has a finished progress bar.
            yield Output("text", strip_ansi(data["text/plain"]))
