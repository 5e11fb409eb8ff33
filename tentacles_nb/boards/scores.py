"""The score turn by turn, as a small chart for the end screen."""

from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb.screens.html import h

DASHES = ("", "7 4", "2 4", "10 3 2 3", "4 4", "1 6")  # So that colour isn't all that tells.


def score_chart(
    turns: Sequence[Sequence[int]], names: Sequence[str], paints: Sequence[str]
) -> Markup:
    """`turns` has everyone's score at the start, and then after each turn."""
    last, top = max(len(turns) - 1, 1), max(1, *map(max, turns))
    lines, told = [], []
    for player, scores in enumerate(zip(*turns, strict=True)):
        changes = [turn for turn in range(1, len(scores)) if scores[turn] != scores[turn - 1]]
        corners = sorted({0, len(scores) - 1, *changes, *(turn - 1 for turn in changes)})
        points = " ".join(f"{turn},{top - scores[turn]}" for turn in corners)
        lines.append(
            h("polyline", points=points, stroke=paints[player], stroke_dasharray=DASHES[player])
        )
        gains = ", ".join(f"{scores[turn]} after turn {turn}" for turn in changes)
        told.append(f"{names[player]}: {gains or f'{scores[0]} throughout'}.")
    return h(
        "div",
        h("span", top),
        h("svg", lines, viewBox=f"0 0 {last} {top}", preserveAspectRatio="none"),
        h("span", 0),
        h("div", h("span", "The score, turn by turn"), h("span", f"Turn {len(turns) - 1}")),
        cls="tn-chart",
        role="img",
        aria_label=f"The score, turn by turn. {' '.join(told)}",
    )


def line_sample(player: int, paint: str) -> Markup:
    """For the chart's key."""
    line = h("path", d="M2 3h22", stroke=paint, stroke_dasharray=DASHES[player])
    return h("svg", line, viewBox="0 0 26 6", cls="tn-line-sample", aria_hidden="true")
