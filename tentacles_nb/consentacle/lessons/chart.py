"""The outcome chart (C20), with which the course ends."""

from collections.abc import Iterable

from markupsafe import Markup

from tentacles_nb.consentacle.outcome import BALANCES, TOTALS, Reading
from tentacles_nb.course.pages import Html
from tentacles_nb.screens.html import h

_CELL = "padding:6px 10px;text-align:left;vertical-align:top;white-space:normal"


def outcome_chart() -> Html:
    tables = [_table("Together", TOTALS), _table("Yours minus theirs", BALANCES)]
    return Html(h("div", tables, style="display:flex;flex-wrap:wrap;gap:0 24px"), "<Outcome chart>")


def _table(heading: str, readings: Iterable[Reading]) -> Markup:
    rows = [
        h(
            "tr",
            h("th", reading.span, scope="row", style=f"{_CELL};white-space:nowrap"),
            h("td", h("b", f"{reading.title}."), f" {reading.text}", style=_CELL),
        )
        for reading in readings
    ]
    caption = h("caption", heading, style="font-weight:700;text-align:left;caption-side:top")
    return h("table", caption, rows, style="flex:1 1 300px;table-layout:auto;font-size:15px")
