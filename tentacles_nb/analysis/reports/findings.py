"""A design report: a finding for each measure."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING, NamedTuple

from tentacles_nb.analysis.estimates import Estimate
from tentacles_nb.core.words import listed, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

# A report has some hundred figures, so at 95% a few would always seem to differ.
CLEAR = 1.5  # Times the interval's reach, which makes three standard errors.
WIDTH = 100


def side_of(estimate: Estimate, neutral: float = 0) -> int:
    """1 if it is clearly above the neutral value, -1 if clearly below, and else 0."""
    gap = estimate - neutral
    reach = estimate - estimate.low if gap > 0 else estimate.high - estimate
    return (1 if gap > 0 else -1) if abs(gap) > CLEAR * reach + 1e-9 else 0


class Finding(NamedTuple):
    section: str
    name: str
    sentence: str  # About the strongest level.
    levels: tuple[str, ...]
    values: Mapping[str, Estimate]  # By level. One at which it never came up has none.
    beside: Mapping[str, Estimate]  # Those of the other design.
    changes: Mapping[str, Estimate]  # This design's less the other's, deal by deal.
    spec: str  # How its figures are formatted.
    fair: float | None
    doubt: str = ""  # How the levels disagree, if they do.
    waiting: bool = False  # Whether some of its games are still to be played.

    @property
    def level(self) -> str:
        """The strongest that has a value."""
        return next(reversed([*self.values]), "")

    @property
    def value(self) -> Estimate | None:
        return self.values.get(self.level)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.sentence}>"


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """It prints, and draws itself in a notebook. `report["Turns"]` is one of its findings."""

    title: str
    designs: tuple[str, ...]  # In words: this design, and any that stands beside it.
    labels: tuple[str, ...]  # What each of them is called.
    games: int  # Behind each figure.
    levels: tuple[str, ...]
    findings: tuple[Finding, ...]
    warnings: tuple[str, ...]
    notice: str

    def __getitem__(self, name: str) -> Finding:
        for finding in self.findings:
            if finding.name == name:
                return finding
        raise KeyError(f"There is no measure {quoted(name)}. Try {listed(f.name for f in self)}.")

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    @property
    def sections(self) -> dict[str, list[Finding]]:
        return {name: list(found) for name, found in groupby(self, lambda each: each.section)}

    @property
    def method(self) -> str:
        deals = ", on matching deals" * (len(self.designs) > 1)
        return f"Each figure is from {self.games:,} games{deals}, with its 95% interval."

    def to_frame(self) -> "DataFrame":
        """A row for each measure. `value` is the strongest level's, and each level has a column."""
        from pandas import DataFrame

        rows = []
        for each in self:
            parts = {"value": each.values, "beside": each.beside, "change": each.changes}
            strongest = each.level or next(reversed([*each.beside]), "")
            row: dict[str, object] = {"section": each.section, "measure": each.name}
            row |= {"level": strongest, "sentence": each.sentence, "doubt": each.doubt}
            for part, estimates in [*parts.items()][: 3 if len(self.designs) > 1 else 1]:
                prefix = "" if part == "value" else f"{part}_"
                for name, level in [(part, strongest), *((prefix + n, n) for n in self.levels)]:
                    figures = estimates.get(level, [float("nan")] * 3)
                    row |= {name + end: figures[n] for n, end in enumerate(("", "_low", "_high"))}
            rows.append(row)
        return DataFrame(rows)

    def __repr__(self) -> str:
        def wrapped(words: str, indent: str = "") -> str:
            return fill(words, WIDTH, initial_indent=indent, subsequent_indent=indent)

        about = [
            f"{label}: {words}" for label, words in zip(self.labels, self.designs, strict=True)
        ]
        top = [self.notice, f"{self.title}: a design report", *about, self.method]
        lines = [wrapped(words) for words in top if words]
        lines += [wrapped(f"! {words}") for words in self.warnings]
        for section, findings in self.sections.items():
            lines += ["", section]
            for each in findings:
                lines.append(wrapped(f"{each.name}. {each.sentence} {each.doubt}".strip(), "  "))
                for label, values in zip(self.labels, (each.values, each.beside), strict=False):
                    figures = ", ".join(f"{n} {value:{each.spec}}" for n, value in values.items())
                    if len(self.labels) > 1 and values:
                        lines.append(f"    {label + ':':18}{figures}")
                    elif len(values) > 1:
                        lines.append(f"    {figures}")
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from tentacles_nb.analysis.reports.drawing import whole

        return {"text/html": str(whole(self)), "text/plain": repr(self)}
