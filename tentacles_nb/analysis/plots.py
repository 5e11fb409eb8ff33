"""Small plots with error bars. They take the page's ink colour, and fit a phone.

Each describes its own figures in words, for screen readers and for nbval.
"""

import io
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from tentacles_nb.analysis.estimates import Estimate, mean

__all__ = ["Plot", "bars", "histogram", "lines"]

INK = "#1d1b2b"  # It becomes currentColor in the SVG.
# Each stands out at 3:1 from both white and Jupyter's dark, and has its own marker and hatch.
COLOURS = ("#1593ab", "#d9730d", "#a266dd", "#4c9a2a", "#e0508a", "#8a8a8a")
MARKERS, HATCHES = "os^Dvx", ("", "////", "....", "xxx", "||", "--")
WIDTH = 4.4
STYLE: Any = {
    **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor", "grid.color"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    "axes.axisbelow": True,
    "axes.facecolor": "none",
    "font.size": 10.5,
    "grid.alpha": 0.15,
    "svg.fonttype": "none",
    "svg.hashsalt": "tentacles",  # Else its ids differ at every run.
    "text.parse_math": False,
}
_FIGURE = Markup(
    '<figure class="tn-plot"><figcaption>{}</figcaption>'
    '<div role="img" aria-label="{}">{}</div></figure>'
)
Series = Mapping[Any, Estimate]


class Plot:
    """It draws itself as a cell's result. `figure` is matplotlib's."""

    def __init__(self, figure: Figure, title: str, figures: str) -> None:
        self.figure, self.title, self.figures = figure, title, figures
        self.label = f"{title}\n{figures}"

    def html(self) -> Markup:
        svg = self._saved("svg", transparent=True, metadata={"Date": None}).decode()
        svg = svg[svg.index("<svg") :].replace(INK, "currentColor")
        # Its style sheet would apply to the whole page.
        svg = re.sub(r"<(metadata|style).*?</\1>", "", svg, flags=re.DOTALL)
        return _FIGURE.format(self.title, self.figures, Markup(svg))

    def png(self) -> bytes:
        heading = self.figure.suptitle(fill(self.title, 44), fontsize=10.5, weight="bold")
        try:
            return self._saved("png", dpi=130, facecolor="white", metadata={"Software": None})
        finally:
            heading.set_text("")

    def _saved(self, kind: str, **options: Any) -> bytes:
        with matplotlib.rc_context(STYLE), io.BytesIO() as file:
            self.figure.savefig(file, format=kind, **options)
            return file.getvalue()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        """Every viewer of notebooks can show a PNG. The app's pages take the HTML instead."""
        picture = {"image/png": b64encode(self.png()).decode(), "text/plain": self.label}
        about = {"alt": self.label, "width": 500}
        return picture, {"image/png": about, "tentacles": {"html": str(self.html())}}

    def __repr__(self) -> str:
        return self.label


def bars(
    values: Series | Mapping[str, Series],
    title: str,
    unit: str = "",
    *,
    spec: str = ".1f",
    level: float | None = None,
) -> Plot:
    """A bar for each `{label: estimate}`, or groups of them for `{series: {label: estimate}}`.

    `spec` formats the figures (".1%" for rates), and `level` draws a line to compare them with.
    """
    series = _series(values)
    labels = list(dict.fromkeys(label for row in series.values() for label in row))
    names = [fill(str(label), 16) for label in labels]
    rows = max(len(series), 0.62 * max(name.count("\n") + 1 for name in names)) + 0.35
    with _axes(0.85 + 0.25 * rows * len(labels) + 0.3 * (len(series) > 1), series) as axes:
        thickness = 0.78 / len(series)
        for index, (name, row) in enumerate(series.items()):
            offset = (index - (len(series) - 1) / 2) * thickness
            drawn = axes.barh(
                [labels.index(label) + offset for label in row],
                [estimate.value for estimate in row.values()],
                thickness * 0.92,
                xerr=_errors(row),
                label=name,
                color=COLOURS[index % 6],
                hatch=HATCHES[index % 6],
                edgecolor="#ffffff66",
                linewidth=0,
                error_kw={"ecolor": INK, "capsize": 2.5, "linewidth": 1},
            )
            axes.bar_label(drawn, [format(e, spec).split()[0] for e in row.values()], padding=4)
        axes.set_yticks(range(len(labels)), names)
        axes.set_ylim(len(labels) - 0.45, -0.55)
        axes.use_sticky_edges = all(e.value >= 0 for row in series.values() for e in row.values())
        axes.margins(x=0.27)
        axes.set_xlabel(unit)
        _number(axes.xaxis, spec)
        if level is not None:
            axes.axvline(level, color=INK, linestyle=":", linewidth=1, alpha=0.6)
    return Plot(axes.figure, title, _in_words(series, spec))  # type: ignore[arg-type]


def lines(
    values: Series | Mapping[str, Series],
    title: str,
    along: str,
    unit: str = "",
    *,
    spec: str = ".1f",
    level: float | None = None,
) -> Plot:
    """A line through `{x: estimate}`, or one for each of `{series: {x: estimate}}`."""
    series = _series(values)
    with _axes(2.9 + 0.3 * (len(series) > 1), series) as axes:
        for index, (name, row) in enumerate(series.items()):
            axes.errorbar(
                list(row),
                [estimate.value for estimate in row.values()],
                _errors(row),
                label=name,
                color=COLOURS[index % 6],
                marker=MARKERS[index % 6],
                markersize=4,
                capsize=3,
            )
        if all(isinstance(x, int) for row in series.values() for x in row):
            axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.set(xlabel=along, ylabel=unit)
        _number(axes.yaxis, spec)
        if level is not None:
            axes.axhline(level, color=INK, linestyle=":", linewidth=1, alpha=0.6)
    return Plot(axes.figure, title, f"By {along}:\n{_in_words(series, spec)}")  # type: ignore[arg-type]


def histogram(samples: ArrayLike | Mapping[str, ArrayLike], title: str, unit: str = "") -> Plot:
    """How often each whole number comes up, in one array or in `{series: array}`."""
    named = samples if isinstance(samples, Mapping) else {"": samples}
    series = {name: np.asarray(values).reshape(-1) for name, values in named.items()}
    low = min(int(values.min()) for values in series.values())
    high = max(int(values.max()) for values in series.values())
    width = (high - low) // 60 + 1
    edges = np.arange(low, high + width + 1, width) - 0.5
    with _axes(2.7 + 0.3 * (len(series) > 1), series) as axes:
        for index, (name, values) in enumerate(series.items()):
            shares, colour = np.histogram(values, edges)[0] / len(values), COLOURS[index % 6]
            axes.stairs(shares, edges, fill=True, color=colour, alpha=0.3)
            dashes = ("-", "--", ":", "-.")[index % 4]
            axes.stairs(shares, edges, color=colour, linewidth=1.6, linestyle=dashes, label=name)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.set(xlabel=unit, ylabel="how often")
        _number(axes.yaxis, "%")
    words = [
        f"{name or unit}: mean {mean(values):.1f}, from {values.min()} to {values.max()}"
        for name, values in series.items()
    ]
    return Plot(axes.figure, title, "\n".join(words))  # type: ignore[arg-type]


@contextmanager
def _axes(height: float, series: Mapping[str, Any]) -> Iterator[Axes]:
    with matplotlib.rc_context(STYLE):
        figure = Figure((WIDTH, height), layout="constrained")
        yield figure.add_subplot()
        if len(series) > 1:
            columns = max(1, 44 // (max(len(str(name)) for name in series) + 6))
            figure.legend(loc="outside lower center", ncols=columns, columnspacing=1)


def _series(values: Mapping[Any, Any]) -> Mapping[str, Series]:
    return values if isinstance(next(iter(values.values())), Mapping) else {"": values}


def _errors(row: Series) -> Any:
    return np.array([(e.value - e.low, e.high - e.value) for e in row.values()]).T


def _number(axis: Any, spec: str) -> None:
    axis.grid(True)
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if spec.endswith("%"):
        axis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * x:g}%" * bool(x <= 1.001)))


def _in_words(series: Mapping[str, Series], spec: str) -> str:
    return "\n".join(
        f"{name}{', ' * bool(name)}{label}: {estimate:{spec}}"
        for name, row in series.items()
        for label, estimate in row.items()
    )
