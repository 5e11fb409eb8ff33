"""What each variant promises. benchmarks/reef_variants.py tunes the waiters, and plays more."""

from itertools import pairwise

import numpy as np
import pytest

import tentacles_nb as tn
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.reef import VARIANTS
from tentacles_nb.reef.bots import Style, Tactics
from tentacles_nb.reef.variants import DESCRIBED

NEVER_OPENS = Tactics(draws=True)
WAITERS = {
    "plain": NEVER_OPENS,
    "hasty": NEVER_OPENS._replace(per_tentacle=5, choosy=11, hides=132, ripens=9, pries=15),
    "patient": NEVER_OPENS._replace(per_tentacle=6, hides=92, builds=0, spoils=0, ripens=69),
    "spoiler": Style(keeps=4, spoils=True),
}


def median_turns(run):
    return run.turns().groupby("game").size().median()


def wins(bot, rival, games, variant):
    pair = {"bot": bot, "rival": rival}
    return tournament("reef", pair, games, seed=7, **VARIANTS[variant]).result("bot")


@pytest.mark.parametrize("name", VARIANTS)
def test_each_fits_a_phone_at_every_table_that_it_is_for(name):
    for players in DESCRIBED[name].players:
        assert tn.reef.new_game(players=players, **VARIANTS[name]).options.cols <= 7
    assert (VARIANTS[name] == {}) == (name == "printed")


def test_brisk_is_short_and_fair_between_strong_bots():
    run = simulate("reef", ["strong"] * 2, 2000, 7, **VARIANTS["brisk"])
    assert median_turns(run) <= 30
    assert run.win_rate(0).low > 0.45 and run.win_rate(0).high < 0.55


@pytest.mark.parametrize("waiter", WAITERS)
def test_waiting_does_not_pay_in_brisk(waiter):
    assert wins("strong", WAITERS[waiter], 500, "brisk").low >= 0.48


def test_a_first_game_takes_a_forgetful_pair_under_a_hundred_moves():
    run = simulate("reef", [Style(enough=6, memory=4)] * 2, 300, 7, **VARIANTS["first game"])
    assert np.quantile(run.moves, 0.9) < 100
    assert not {"trade", "add"} & {move.kind for _, move in run.game(0).history}


@pytest.mark.parametrize("players", DESCRIBED["party"].players)
@pytest.mark.parametrize(("bot", "most"), [("strong", 75), (Tactics(choosy=100), 100)])
def test_a_party_is_short_even_for_patient_bots(bot, most, players):
    assert median_turns(simulate("reef", [bot] * players, 100, 7, **VARIANTS["party"])) < most


def test_the_ladder_keeps_its_order_in_brisk_and_flattens_in_a_first_game():
    rungs = list(pairwise(tn.bots.ladder("reef")[:-1]))
    assert all(wins(upper, lower, 200, "brisk").low > 0.5 for lower, upper in rungs)
    assert all(0.4 < wins(upper, lower, 400, "first game") < 0.6 for lower, upper in rungs[1:])


@pytest.mark.parametrize(("variant", "games"), [("brisk", 4), ("first game", 6)])
def test_search_beats_strong(variant, games):
    assert wins("search", "strong", games, variant) > 0.5
