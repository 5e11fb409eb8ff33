"""From a measure's games to its figures, its sentence and the report's warnings."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tentacles_nb.analysis.estimates import Estimate, mean, rate
from tentacles_nb.analysis.reports.designs import Design
from tentacles_nb.analysis.reports.findings import Finding, side_of
from tentacles_nb.analysis.reports.measures import SKILL, Measure, Samples, report_part
from tentacles_nb.core.words import capitalised, listed

FAR_APART = 0.3  # Two levels' rates that differ by this much disagree.
SLIGHT_RATE, SLIGHT_NUMBER = 0.02, 0.25  # An effect no larger is not worth a disagreement.
PRINTED = "The printed game"


def finding(
    measures: Sequence[Measure | None],
    samples: Sequence[Mapping[str, Samples]],
    labels: Sequence[str],
) -> Finding:
    """Each argument has an item for the design, and one more if another stands beside it."""
    present = [measure for measure in measures if measure]
    first = present[0]
    own, other = (*(_estimates(m, s) for m, s in zip(measures, samples, strict=True)), {})[:2]
    change = {
        level: mean(_paired(samples[0][level]) - _paired(samples[1][level]))
        for level in own
        if level in other
    }
    if first.kind == "loss":  # The samples are what is kept.
        change = {level: _less(0, estimate) for level, estimate in change.items()}
    levels = tuple(dict.fromkeys(level for measure in present for level in measure.trials))
    waiting = any(m and len(s) < len(m.trials) for m, s in zip(measures, samples, strict=True))
    spec = ".1f" if first.kind == "number" else ".0%"
    found = Finding(first.section, first.name, "", levels, own, other, change, spec, first.fair)
    if waiting:
        return found._replace(waiting=True)
    if measures[0] is None:
        return found._replace(sentence=f"Only {labels[1].lower()} has this.")
    words = _sentence(first, found, samples[0])
    if found.level in change:
        # The change is of the figure as the sentence gives it.
        told = _less(0, change[found.level]) if _is_reversed(first, found) else change[found.level]
        words += f" {_compared(told, spec, labels[1].lower())}"
    return found._replace(sentence=words, doubt=_disagreement(first, found))


def _estimates(measure: Measure | None, samples: Mapping[str, Samples]) -> dict[str, Estimate]:
    counted = {level: values[~np.isnan(values)] for level, values in samples.items()}
    counted = {level: values for level, values in counted.items() if len(values) > 1}
    if measure is None or measure.kind == "number":
        return {level: mean(values) for level, values in counted.items()}
    rates = {level: rate(values) for level, values in counted.items()}
    if measure.kind == "loss":
        return {level: _less(measure.fair or 0, share) for level, share in rates.items()}
    return rates


def _less(whole: float, part: Estimate) -> Estimate:
    return Estimate(whole - part, whole - part.high, whole - part.low)


def _paired(values: Samples) -> Samples:
    """A number for every game, with the mean and the standard error of the games that count."""
    counts, average = ~np.isnan(values), np.nanmean(values)
    return np.asarray(average + np.nan_to_num(values - average) / counts.mean())


def _is_reversed(measure: Measure, found: Finding) -> bool:
    return bool(measure.reverse and found.value is not None and found.value < 0)


def _sentence(measure: Measure, found: Finding, samples: Mapping[str, Samples]) -> str:
    if (value := found.value) is None:
        return measure.absent
    reverse = _is_reversed(measure, found)
    size = _less(0, value) if reverse else value
    low, median, high = np.nanpercentile(samples[found.level], [10, 50, 90], method="nearest")
    words = (measure.reverse if reverse else measure.sentence).format(
        value=f"{size:{found.spec}}",
        level=found.level,
        low=f"{low:g}",
        median=f"{median:g}",
        high=f"{high:g}",
        kept=f"{_less(measure.fair or 0, value):.0%}",
    )
    neutral = _neutral(measure)
    chance = neutral is not None and value.margin and not side_of(value, neutral)
    return capitalised(words) + " The difference may be chance." * bool(chance)


def _neutral(measure: Measure) -> float | None:
    return 0 if measure.kind == "loss" else measure.fair


def _compared(change: Estimate, spec: str, other: str) -> str:
    if not (side := side_of(change)):
        return f"Beside {other}, there is no {'clear ' * bool(change.margin)}change."
    size = _less(0, change) if side < 0 else change
    amount = f"{size:.1f}"
    if spec.endswith("%"):
        amount = f"{Estimate(100 * size, 100 * size.low, 100 * size.high):.1f} points"
    return f"Beside {other}, the figure is {amount} {'higher' if side > 0 else 'lower'}."


def _disagreement(measure: Measure, found: Finding) -> str:
    def opposed(estimates: Mapping[str, Estimate], neutral: float) -> tuple[str, str] | None:
        slight = SLIGHT_NUMBER if measure.kind == "number" else SLIGHT_RATE
        sides = {side_of(e, neutral): n for n, e in estimates.items() if abs(e - neutral) > slight}
        return (sides[1], sides[-1]) if {1, -1} <= sides.keys() else None

    if pair := opposed(found.changes, 0):
        return "The levels disagree: it goes up for {}, and down for {}.".format(*pair)
    neutral = _neutral(measure)
    pair = None if neutral is None else opposed(found.values, neutral)
    if not pair and measure.kind == "rate" and found.values:
        ranked = sorted(found.values, key=found.values.__getitem__)
        if found.values[ranked[-1]] - found.values[ranked[0]] >= FAR_APART:
            pair = ranked[-1], ranked[0]
    if not pair:
        return ""
    figures = [f"{found.values[level].value:{found.spec}} for {level}" for level in pair]
    return "The levels disagree: it is {}, and {}.".format(*figures)


def warnings(designs: Sequence[Design], findings: Sequence[Finding]) -> Iterator[str]:
    part = report_part(designs[0].game)
    if any(_changes(design, part.tuned_for_any) for design in designs):
        yield (
            "The bots were tuned for two players with the printed rules and the house cards. "
            "They follow these rules, but a better way to play them may change any figure."
        )
    for each in findings:
        if (
            each.section == SKILL
            and each.value is not None
            and side_of(each.value, each.fair or 0) < 0
        ):
            yield f"The ladder is out of order: {each.level} does worse than the bot below it."
    if doubted := [f"“{each.name}”" for each in findings if each.doubt]:
        yield f"The levels of play disagree on {listed(doubted)}."
    yield " ".join(filter(None, ["These are bots' games, and no people were tested.", part.caveat]))


def _changes(design: Design, but: Sequence[str] = ()) -> list[str]:
    """How it differs from the printed game with the house cards, in sentences."""
    spec = design.spec
    rules = {rule.option: rule.words for rule in spec.house_rules(design.start())}
    labels = {name: option.label for name, option in spec.options.items()}
    told = [
        rules.get(name) or f"{labels.get(name, capitalised(name))}: {_value(value)}."
        for name, value in design.options
        if name not in but
    ]
    return told + ["The cards are not the house cards."] * (design.cards != spec.house_cards())


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return "as given"
    return "yes" if value is True else str(value)


def described(design: Design) -> str:
    return " ".join(_changes(design)) or "The printed rules, with the house cards."


def labels(designs: Sequence[Design]) -> tuple[str, ...]:
    company = report_part(designs[0].game).company
    others = ["The other design" if _changes(each, company) else PRINTED for each in designs[1:]]
    return ("This design", *others)
