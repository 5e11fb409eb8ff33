"""A report as HTML. Without its style sheet, which some viewers drop, it is still plain tables."""

from collections.abc import Iterable
from importlib.resources import files

from markupsafe import Markup

from tentacles_nb.analysis.estimates import Estimate
from tentacles_nb.analysis.reports.findings import Finding, Report, side_of

STYLE = "analysis/reports/report.css"
_join = Markup().join


def whole(report: Report) -> Markup:
    style = files("tentacles_nb").joinpath(STYLE).read_text(encoding="utf-8")
    about = [f"{a}: {b}" for a, b in zip(report.labels, report.designs, strict=True)]
    return Markup('<div class="tn-report"><style>{}</style>{}<h3>{}</h3>{}{}{}</div>').format(
        Markup(style),
        _paragraphs([report.notice]),
        f"{report.title}: a design report",
        _paragraphs([*about, report.method]),
        warnings(report),
        sections(report),
    )


def sections(report: Report) -> Markup:
    return _join(
        Markup("<details open><summary>{}</summary>{}</details>").format(
            name, _cards(report, found)
        )
        for name, found in report.sections.items()
    )


def arrow(side: int) -> Markup:
    """Which way a figure has clearly changed, if it has."""
    words, sign = ("higher", "▲") if side > 0 else ("lower", "▼")
    return Markup(' <span role="img" aria-label="{}">{}</span>' * abs(side)).format(words, sign)


def warnings(report: Report) -> Markup:
    return Markup('<div class="tn-warnings">{}</div>').format(_paragraphs(report.warnings))


def _unbroken(sentence: str) -> str:
    return sentence.replace(" ± ", "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}")


def _paragraphs(texts: Iterable[str]) -> Markup:
    return _join(Markup("<p>{}</p>").format(words) for words in texts if words)


def _cards(report: Report, findings: Iterable[Finding]) -> Markup:
    return Markup('<div class="tn-findings">{}</div>').format(
        _join(_card(report, finding) for finding in findings)
    )


def _card(report: Report, finding: Finding) -> Markup:
    sides = (finding.values, finding.beside)[: len(report.labels)]
    ends = [end for side in sides for each in side.values() for end in (each.low, each.high)]
    scale = min([0, *ends]), max([1 if finding.spec.endswith("%") else 1e-9, *ends])
    rows = [
        Markup('<tr><th scope="row">{}</th>{}</tr>').format(
            level,
            _join(
                _cell(finding, side.get(level), scale, level * (not n))
                for n, side in enumerate(sides)
            ),
        )
        for level in reversed(finding.levels)
    ]
    if len(sides) > 1:
        labels = [name.removeprefix("The ").capitalize() for name in report.labels]
        heads = _join(Markup('<th scope="col">{}</th>').format(name) for name in labels)
        rows.insert(0, Markup("<tr><td></td>{}</tr>").format(heads))
    doubt = finding.doubt and Markup('<p class="tn-doubt">{}</p>').format(finding.doubt)
    table = Markup("<table>{}</table>").format(_join(rows)) if finding.levels else ""
    return Markup('<div class="tn-finding"><b>{}</b><p>{}</p>{}{}</div>').format(
        finding.name,
        "Playing the games…" if finding.waiting else _unbroken(finding.sentence),
        table,
        doubt,
    )


def _cell(
    finding: Finding, value: Estimate | None, scale: tuple[float, float], level: str
) -> Markup:
    """With a `level`, it shows which way that level has changed."""
    if value is None:
        return Markup("<td>{}</td>").format("…" if finding.waiting else "none")

    def span(low: float, high: float) -> str:
        reach = scale[1] - scale[0]
        return f"left:{(low - scale[0]) / reach:.1%};width:{(high - low) / reach:.1%}"

    figure, _, interval = f"{value:{finding.spec}}".partition(" ")
    side = side_of(finding.changes[level]) if level in finding.changes else 0
    gauge = Markup('<div class="tn-gauge"><b style="{}"></b><i style="{}"></i></div>').format(
        span(min(0, value), max(0, value)), span(value.low, value.high)
    )
    return Markup("<td>{}{} <small>{}</small>{}</td>").format(
        figure, arrow(side), interval.strip("()"), gauge
    )
