from random import Random

import numpy as np
import pytest

from support.consentacle_play import odd_options, play_out, started, wander
from tentacles_nb import consentacle, course
from tentacles_nb.consentacle.fast.advice import rank_moves
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import play_all

OPENING = ["gaze", "touch", "release", "bite", "lick"]


@pytest.mark.parametrize("seed", range(16))
def test_advice_is_legal_sorted_explained_and_blind_to_the_unseen(seed):
    games = list(wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed))
    for game in [*games[:4], *Random(seed).sample(games[:-1], 10)]:
        view = game.view(game.to_act[-1])
        advice = rank_moves(view, budget=200)
        assert [each.value for each in advice] == sorted((a.value for a in advice), reverse=True)
        assert advice[0].error == 0
        for each in advice:
            view.check(each.move)
            assert each.move.kind not in ("withdraw", "stop")
            assert each.reason[0].isalnum() and each.reason.endswith(".")
    assert rank_moves(redeal(view, Random(1)).view(view.player), budget=200) == advice
    everything = rank_moves(view, budget=50, include=view.legal_moves(), only=True)
    assert {each.move for each in everything} == set(view.legal_moves())


@pytest.mark.parametrize("mode", ["practice", "eyes"])
def test_a_value_is_the_mean_of_redealt_games_on_the_readable_engine(mode):
    deck = ["touch", "lick", "release", "kiss", "gaze", "stroke", "release", "wink"]
    view = started(mode, deal=(deck, deck[::-1])).view(0)
    rng = Random(0)
    games = [play_out(redeal(view, rng).play(0, "play kiss"), ["planner"] * 2) for _ in range(150)]
    totals = np.array([sum(game.scores) for game in games])
    [advice] = rank_moves(view, include=["play kiss"], only=True)
    assert advice.value == pytest.approx(totals.mean(), abs=3 * totals.std() / 150**0.5 + 0.01)


def test_the_error_is_the_spread_between_seeds():
    view = started("stare", seed=3).view(0)
    moves, gaps, errors = view.legal_moves()[:2], [], []
    for seed in range(40):
        advice = rank_moves(view, seed=seed, budget=400, include=moves, only=True)
        values = {each.move: each.value for each in advice}
        gaps.append(values[moves[0]] - values[moves[1]])
        errors.append(advice[1].error)
    assert np.mean(errors) == pytest.approx(np.std(gaps), rel=0.3)


def test_reasons_come_from_the_position():
    game = play_all(started(first=(OPENING, OPENING)), [(1, "suggest gaze gaze")])
    advice = {str(each.move): each for each in rank_moves(game.view(0))}
    assert advice["play gaze"].reason == (
        "If your partner plays Gaze, as suggested, it makes Meaningful Stare, "
        "and together you build 10 Trust."
    )
    assert "the pool has too little Satisfaction" in advice["play release"].reason
    assert advice["play gaze"].value > advice["play release"].value + 1


def test_withdrawing_lowering_and_stopping_are_never_argued_against():
    game = play_all(started(first=(OPENING, OPENING)), [(0, "play touch"), (1, "play touch")])
    advice = rank_moves(game.view(0), budget=100, include=["withdraw", "go share=0", "stop"])
    assert {str(each.move) for each in advice} == {"go", "withdraw", "go share=0", "stop"}
    assert all("yours to choose" in each.reason for each in advice if str(each.move) != "go")
    asked = rank_moves(consentacle.new_game().view(0), budget=100)
    assert len({each.reason for each in asked}) == 1


@pytest.mark.parametrize("name", ["two-early", "four-early", "read-a-gesture"])
def test_the_lesson_on_playing_better_teaches_what_the_coach_advises(name):
    """The lesson's other tasks say what the partner will play, and the engine judges them."""
    [exercise] = [each for each in course.exercises("consentacle") if each.name == name]
    best = rank_moves(exercise.start.view(0), include=[exercise.solution[0][1]])
    assert best[0].value - next(a.value for a in best if a.move == exercise.solution[0][1]) < 0.1


def test_there_is_no_advice_without_a_move_to_make():
    game = started(seed=0)
    assert rank_moves(game.view(None)) == rank_moves(game.play(0, "stop").view(1)) == []
    with pytest.raises(IllegalMove):
        rank_moves(game.view(0), include=["go"])
