"""The graph of a game, as plain SVG that stretches to any width."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil, floor

from markupsafe import Markup

from tentacles_nb.screens.html import h

MOST_TICKS = 5
MARK_GAP = 0.11  # Of the width. A phone needs that much between two numbers.


def _parted(marks: Sequence[int], last: int) -> list[float]:
    """Where to draw these, as near to their moves as they can be without touching."""
    gap = MARK_GAP * last
    pushed = accumulate(map(float, marks), lambda before, at: max(at, before + gap))
    return [min(at, last - gap * (len(marks) - n)) for n, at in enumerate(pushed, 1)]


def graph(
    standings: Sequence[int], forecasts: Mapping[int, float], marks: Sequence[int], measure: str
) -> Markup:
    """`standings` and `forecasts` are by moves made. `marks` are the moves to number."""
    values = [0, 1, *standings, *forecasts.values()]
    steps = (unit * 10**power for power in range(9) for unit in (1, 2, 5))
    step = next(step for step in steps if (max(values) - min(values)) / step <= MOST_TICKS)
    low, high = step * floor(min(values) / step), step * ceil(max(values) / step)
    last = max(1, len(standings) - 1)

    def x(moves: float) -> str:
        return f"{100 * moves / last:.2f}"

    def y(value: float) -> str:
        return f"{100 * (high - value) / (high - low):.2f}"

    def line(points: Iterable[tuple[int, float]], cls: str) -> Markup:
        return h("polyline", points=" ".join(f"{x(m)},{y(v)}" for m, v in points), cls=cls)

    changes = [m for m in range(1, len(standings)) if standings[m] != standings[m - 1]]
    stairs = [(m, standings[m + side]) for m in changes for side in (-1, 0)]
    grid = range(low, high + 1, step)
    lines = h(
        "svg",
        [line([(0, value), (last, value)], "grid" if value else "zero") for value in grid],
        line([(0, 0), *stairs, (last, standings[-1])], "standing"),
        line(forecasts.items(), "forecast"),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    ticks = [h("text", v, x=-14, y=f"{y(v)}%", dy=4, text_anchor="end") for v in grid]
    ticks += [
        h("text", "start", y="100%", dy="1.7em"),
        h("text", f"move {len(standings) - 1}", x="100%", y="100%", dy="1.7em", text_anchor="end"),
    ]
    dots = [
        h(
            "g",
            h("line", x1=f"{x(at)}%", x2=across, y1=down, y2=down),
            h("circle", cx=across, cy=down, r="0.85em"),
            h("text", n, x=across, y=down, dy="0.35em", text_anchor="middle"),
            cls="mark",
        )
        for n, (at, moved) in enumerate(zip(marks, _parted(marks, last), strict=True), 1)
        for across, down in [(f"{x(moved)}%", f"{y(forecasts[at])}%")]
    ]
    summary = f"Your {measure}, move by move. It ends at {standings[-1]}."
    if forecasts:
        least, most = min(forecasts.values()), max(forecasts.values())
        summary += f" The coach's forecast ran between {least:.0f} and {most:.0f}."
    return h(
        "figure",
        h("svg", lines, ticks, dots, role="img", aria_label=summary),
        h(
            "figcaption",
            h("span", f"Your {measure} so far", cls="standing"),
            h("span", "The coach's forecast for the end", cls="forecast"),
        ),
        cls="tn-coach-graph",
    )
