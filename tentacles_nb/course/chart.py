"""A bar chart in plain HTML, for pages that load no plotting library."""

from collections.abc import Mapping

from tentacles_nb.course.pages import Html
from tentacles_nb.screens.html import h

_CELL = "padding:2px 8px;text-align:left;background:none;border:0"
_BAR = "display:inline-block;height:0.9em;margin-right:6px;border-radius:3px;background:#2b8ca8"


def bars(title: str, values: Mapping[object, float], spec: str = ".2f") -> Html:
    """A bar for each value, none of which is below 0."""
    most = max(values.values(), default=0) or 1
    rows = [
        h(
            "tr",
            h("th", str(label), scope="row", style=f"{_CELL};font-weight:400;white-space:nowrap"),
            h(
                "td",
                h("span", style=f"{_BAR};width:{70 * max(value, 0) / most:.1f}%"),
                format(value, spec),
                style=f"{_CELL};width:100%",
            ),
            style="background:none",
        )
        for label, value in values.items()
    ]
    caption = h("caption", title, style=f"{_CELL};caption-side:top;font-weight:600;color:inherit")
    style = "display:table;width:100%;max-width:34rem;margin:0;table-layout:auto;font-size:14px"
    lines = [f"{label}: {value:{spec}}" for label, value in values.items()]
    return Html(h("table", caption, rows, style=style), "\n".join([title, *lines]))
