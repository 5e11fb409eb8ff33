import pickle
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from tentacles_nb.analysis import Estimate, mean, rate


def test_intervals_match_the_tables():
    assert tuple(mean([1, 2, 3, 4, 5])) == pytest.approx((3, 1.037, 4.963), abs=0.01)
    assert tuple(rate([1] * 10)) == pytest.approx((1, 0.7225, 1), abs=1e-4)
    assert tuple(rate([1] * 8 + [0] * 2)) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("estimate", "spec", "words"),
    [
        (Estimate(2, 1.7, 2.2), "+.1f", "+2.0 ± 0.3"),
        (Estimate(2, 1.99, 2.01), ".1f", "2.0 ± 0.1"),
        (Estimate(0.5, 0.499, 0.501), ".0%", "50% ± 1%"),
        (Estimate(-0.01, -0.31, 0.29), "+.1f", "+0.0 ± 0.3"),
        (Estimate(2, 2, 2), ".1f", "2.0 ± 0.0"),
        (rate([1, 1]), ".0%", "100% (34% to 100%)"),
        (rate([1, 1]), "", "1.00 (0.34 to 1.00)"),
        (rate([0] * 10_000), ".0%", "0% (0% to 1%)"),
        (mean([3]), ".1f", "3.0 ± inf"),
    ],
)
def test_it_prints_its_interval_and_never_rounds_that_to_nothing(estimate, spec, words):
    assert format(estimate, spec) == words


@pytest.mark.parametrize("spec", [".0%", ".1%", ">7.1%"])
def test_no_rate_is_said_to_reach_past_all_or_nothing(spec):
    for games in (*range(1, 30), 100, 1000):
        for wins in np.arange(0, games + 0.1, 0.5):
            words = format(rate([wins / games] * games), spec)
            value, *rest = map(float, re.findall(r"[\d.]+", words))
            low, high = rest if "to" in words else (value - rest[0], value + rest[0])
            assert -1e-9 < low < high < 100 + 1e-9, words


def test_it_is_a_number_that_keeps_its_interval():
    estimate = pickle.loads(pickle.dumps(Estimate(2, 1.5, 2.5)))
    value, low, high = estimate
    assert (value, low, high, estimate.margin) == (2, 1.5, 2.5, 0.5)
    assert (float(estimate), 100 * estimate, estimate > 1, str(estimate)) == (
        2,
        200,
        True,
        "2.00 ± 0.50",
    )


def test_a_frame_of_them_sorts_plots_and_prints():
    frame = pd.DataFrame({"wins": {"b": rate([1, 1, 0]), "a": rate([0, 1]), "c": rate([1])}})
    frame["even"] = frame.loc["c", "wins"] = rate([0, 0, 0, 1])
    assert list(frame.dtypes) == [float, float]
    assert list(frame.sort_values("wins").index) == ["c", "a", "b"]
    assert str(frame).splitlines()[-1].split() == ["c", "0.250000", "0.25"]
    bars = frame.wins.plot.bar(ax=Figure().add_subplot()).patches
    assert [bar.get_height() for bar in bars] == pytest.approx([2 / 3, 0.5, 0.25])
