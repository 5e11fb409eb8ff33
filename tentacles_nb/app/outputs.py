"""What a cell shows, sorted into what the page can draw by itself and what takes Voilà."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi

WIDGET = "application/vnd.jupyter.widget-view+json"
_PLAIN = {"text/html", "image/svg+xml", "text/plain"}


class Output(NamedTuple):
    kind: Literal["surface", "html", "text", "rich", "error"]
    content: str  # A scene, HTML, text, the output's own JSON, or a traceback.
    assets: str = "{}"  # A surface's.
    id: str = ""  # A surface's, in the kernel that made it.

    @property
    def needs_kernel(self) -> bool:
        return self.kind == "rich" or (self.kind == "surface" and self.scene["needs_python"])

    @property
    def scene(self) -> Any:
        return json.loads(self.content)


def sort(outputs: Sequence[Any], surfaces: Mapping[str, Mapping[str, str]]) -> Iterator[Output]:
    for output in outputs:
        data = output.get("data", {})
        if output.output_type == "error":
            yield Output("error", strip_ansi("\n".join(output.traceback)))
        elif output.get("name") == "stdout":
            yield Output("text", strip_ansi(output.text))
        elif (id := data.get(WIDGET, {}).get("model_id")) in surfaces:
            yield Output("surface", surfaces[id]["scene"], surfaces[id]["assets"], id)
        elif html := output.get("metadata", {}).get("tentacles", {}).get("html"):
            yield Output("html", Markup(html))
        elif data.keys() - _PLAIN or _is_more_than_markup(data.get("text/html", "")):
            data = (
                {WIDGET: data[WIDGET]} if id else data
            )  # Its still picture is for static viewers.
            yield Output("rich", json.dumps({**output, "data": data, "trusted": True}))
        elif html := data.get("text/html") or data.get("image/svg+xml"):
            yield Output("html", Markup(html))
        elif data:  # Warnings have none, and nor has a finished progress bar.
            yield Output("text", strip_ansi(data["text/plain"]))


def _is_more_than_markup(html: str) -> bool:
    return "<script" in html
