"""The design report says what the games show."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np
import pytest

import tentacles_nb as tn
from tentacles_nb.analysis import report
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.reports import plans
from tentacles_nb.analysis.reports.pieces import play_piece
from tentacles_nb.analysis.reports.plans import Plan

QUICK = {"games": 120, "levels": ["greedy"]}


@pytest.mark.parametrize("players", [2, 3])
def test_its_figures_are_those_of_the_same_games_on_the_readable_engine(players, monkeypatch):
    monkeypatch.setattr(plans, "PIECE", 7)
    options = {"players": players, "patience": 2}
    plan = Plan("reef", options, levels=["greedy"], games=20)
    found = plan.report({piece: play_piece(piece) for piece in plan.pieces})
    engine, counts = fast_of("reef"), []
    simulator = engine.compiled(["greedy"] * players, options)
    for game in (simulator.game(plan.seed, number) for number in range(20)):
        scores = [[t[f"score_{p}"] for p in range(players)] for t in engine.turns_of(game)]
        leaders = [row.index(max(row)) if row.count(max(row)) == 1 else None for row in scores]
        half_way = leaders[(len(leaders) + 1) // 2 - 1]
        reigns = len(list(groupby(leader for leader in leaders if leader is not None)))
        public = game.view(None).public
        counts.append(
            {
                "Turns": len(scores),
                "Decisions": game.moves_made,
                "First seat": (0 in game.outcome) / len(game.outcome),
                "Draws": len(game.outcome) > 1,
                "A finale": public.finale,
                "Stalled": public.ended_by == "R22",
                "Lead changes": max(reigns - 1, 0),
                "Comebacks": np.nan
                if half_way is None
                else 1 - (half_way in game.outcome) / len(game.outcome),
            }
        )
    for name in counts[0]:
        assert found[name].value == pytest.approx(np.nanmean([each[name] for each in counts])), name
    assert sum(each.value for each in found.sections["How games end"]) == pytest.approx(1)


def test_a_design_beside_itself_has_no_change_and_no_warning_of_tuning():
    renamed = tn.reef.house_cards()._replace(name="Mine")
    found = report("reef", cards=renamed, hand_size=3, beside={}, **QUICK)
    assert all(change == 0 == change.margin for each in found for change in each.changes.values())
    assert found["Turns"].sentence.endswith("Beside the printed game, there is no change.")
    assert not any("tuned" in warning for warning in found.warnings)


def test_a_change_is_measured_on_matching_deals_and_told_in_words():
    found = report("reef", head_start=[30, 0], beside={}, **QUICK)
    pearls, seat = found["Pearls"], found["First seat"]
    assert pearls.changes["greedy"] == pytest.approx(15, abs=0.5)
    assert pearls.changes["greedy"].margin < pearls.value.margin
    assert "points higher." in seat.sentence and seat.value > 0.9
    assert "were tuned" in found.warnings[0] and "Pearls at the start: 30" in repr(found)
    frame = found.to_frame().set_index("measure")
    assert len(frame) == len(found.findings) and frame.change["Pearls"] == pearls.changes["greedy"]
    assert frame.greedy_low["Pearls"] == pearls.value.low
    html = found._repr_mimebundle_()["text/html"]
    assert all(f"<b>{each.name}</b>" in html for each in found) and "▲" in html


def test_a_thing_is_worth_what_is_lost_without_it():
    found = report("reef", hand_size=0, beside={}, games=400, levels=["strong"])
    assert found["Peeking"].value > 0.45
    assert found["Trading"].value.low < 0 < found["Trading"].beside["strong"].low
    assert found["Trading"].changes["strong"].high < 0
    assert found["One colour, 5 pearls"].value > found["Wild, 1 pearl"].value > 0


def test_it_warns_where_the_levels_disagree():
    found = report("reef", games=100, levels=["greedy", "strong"])
    assert "100% for greedy" in found["A finale"].doubt and "“A finale”" in found.warnings[0]
    assert not found["Turns"].doubt


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 6}, {"cols": 11, "rows": 6}])
def test_any_company_and_any_reef_get_whole_sentences(options):
    found = report("reef", games=12, levels=["gentle:2"], beside={"finale": False}, **options)
    assert all(each.sentence.endswith(".") and "{" not in each.sentence for each in found)
    assert "nan" not in repr(found).split()
    assert ("couldn't fill" in found["Wild, 1 pearl"].sentence) == ("cols" in options)


def test_consentacle_has_outcomes_balance_and_talk_in_place_of_wins():
    cards = tn.consentacle.house_cards().changed("release", take=1)
    found = report("consentacle", cards=cards, mode="eyes", beside={}, **QUICK)
    assert repr(found).startswith("Consentacle is a game for adults.") and " win" not in repr(found)
    assert sum(f.value for f in found.sections["The spread of outcomes"][1:]) == pytest.approx(1)
    assert found["Satisfaction"].changes["greedy"].high < 0
    assert found["Take Satisfaction"].value == found["Satisfaction"].value
    assert (
        found["Practice Consent"].beside["greedy"]
        > found["Windows of the Soul"].beside["greedy"]
        > 0
    )
    assert found.labels[1] == "The printed game" and found["Turns"].value == 15


def test_it_fills_in_piece_by_piece_to_the_same_report_anywhere():
    plan, played, waiting = Plan("reef", {"diagonals": True}, {}, ["gentle"], 12), {}, []
    for piece in plan.pieces:
        waiting.append(sum(each.waiting for each in plan.report(played)))
        played[piece] = play_piece(pickle.loads(pickle.dumps(piece)))
    assert waiting == sorted(waiting, reverse=True) and len(set(waiting)) > 10
    with ThreadPoolExecutor(2) as pool:
        whole = report("reef", 12, levels=["gentle"], diagonals=True, beside={}, executor=pool)
    assert repr(pickle.loads(pickle.dumps(plan.report(played)))) == repr(whole)


def test_planning_loads_no_numba():
    program = (
        "import sys; from tentacles_nb.analysis.reports.plans import Plan\n"
        "for game in ('reef', 'consentacle'): Plan(game, {}, {}).report({})\n"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"hand_size": 99}, "hand_size must be"),
        ({"colour": 1}, "has no option"),
        ({"beside": "printed"}, "beside must be a dict"),
        ({"levels": ["search"]}, "too slow"),
        ({"levels": "strong"}, "must be a list"),
        ({"deal": ["1r"] * 40}, "not deal="),
        ({"games": 10**9}, "number of games"),
        ({"cards": tn.consentacle.house_cards()}, "Reef Friends cards"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(tn.SetupError, match=cause):
        report("reef", **arguments)
