"""Notation, errors, seeds and imports."""

import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import tentacles_nb as tn
from support.engine import moves
from tentacles_nb import consentacle, games, reef
from tentacles_nb.consentacle.moves import read_move as read_consentacle
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.moves import read_move as read_reef


@pytest.mark.parametrize(
    ("read", "typed", "written"),
    [
        (read_reef, "  PEEK  Red A2\tb1 ", "peek red b1 a2"),
        (read_reef, "swap a10 a9", "swap a9 a10"),
        (read_reef, "trade blue 1BG c3", "trade blue 1gb c3"),
        (read_consentacle, "Use EYES kiss gaze gaze", "use eyes gaze gaze kiss"),
        (read_consentacle, "go take = 0 SHARE=1", "go share=1 take=0"),
        (read_consentacle, "suggest wink gaze", "suggest wink gaze"),
    ],
)
def test_reading_is_lenient_and_writing_is_not(read, typed, written):
    assert str(read(typed)) == written


@pytest.mark.parametrize(
    ("engine", "move", "cause"),
    [
        (reef, "", "starts with peek"),
        (reef, "peek purple a1 b1", "'purple' is not"),
        (reef, "offer a1", "offer red a1"),
        (reef, Move("offer"), "offer red a1"),
        (reef, None, "not a move"),
        (consentacle, "split a b", "two whole numbers"),
        (consentacle, "signal wave", "the signals are"),
        (consentacle, "go share=1 share=2", "twice"),
        (consentacle, Move("pass"), "not a move of this game"),
    ],
)
def test_unreadable_moves_name_the_cause(engine, move, cause):
    with pytest.raises(tn.UnreadableMove, match=cause):
        engine.new_game().play(0, move)


@pytest.mark.parametrize(
    ("engine", "options", "cause"),
    [
        (reef, {"players": "2"}, "players must be a whole number"),
        (reef, {"seed": 1.5}, "seed"),
        (reef, {"patience": 0}, "patience"),
        (reef, {"finale": "no"}, "finale must be True or False"),
        (reef, {"deal": ["3x"]}, "'3x' is not a critter"),
        (reef, {"cards": "deck.toml"}, "load_cards"),
        (consentacle, {"mode": "duel"}, "'duel' is not a mode"),
        (consentacle, {"deal": (["gaze"], ["gaze"])}, "a hand needs 5"),
        (consentacle, {"deal": (["hug"] * 5,) * 2}, "'hug' is not a card"),
        (consentacle, {"extensions": ["eyes", "maw"]}, "must be a list"),
        (consentacle, {"extensions": (["eyes", "eyes"], [])}, "twice"),
        (consentacle, {"desires": ("balance", None)}, "human's desires"),
    ],
)
def test_impossible_set_ups_name_the_cause(engine, options, cause):
    with pytest.raises(tn.SetupError, match=cause):
        engine.new_game(**options)


@pytest.mark.parametrize("player", [-1, 2, True, "0"])
def test_there_is_no_such_player(player):
    for game in (reef.new_game(), consentacle.new_game()):
        with pytest.raises(tn.SetupError, match="from 0 to 1"):
            game.view(player)


def test_a_seed_gives_the_same_deal_for_good():
    assert " ".join(map(str, reef.new_game(seed=7).setup.deal[:8])) == "2ry 2by 3g 3b 2y 3y 2g 1gb"
    setup = consentacle.new_game(seed=7, desires=True).setup
    assert (
        " ".join(setup.decks[1][:4] + setup.redraws[0][:2] + setup.desires)
        == "release release restrain wink envelop gaze held first-contact"
    )
    assert reef.new_game() != reef.new_game()


def test_a_long_game_can_be_pickled_and_compared():
    game = moves(reef.new_game(patience=None), "pass;" * 20_000)
    assert pickle.loads(pickle.dumps(game)) == game


def test_an_illegal_move_survives_pickling():
    assert pickle.loads(pickle.dumps(tn.IllegalMove("R5", "No."))).rule == "R5"


def test_every_rule_has_words():
    assert list(games.get("reef").rules) == [f"R{n}" for n in range(1, 24)]
    assert list(games.get("consentacle").rules) == [f"C{n}" for n in range(1, 25)]


@pytest.mark.parametrize("engine", [reef, consentacle])
def test_games_and_views_draw_themselves(engine):
    game = engine.new_game(seed=1)
    assert game._repr_svg_() == game.view(None)._repr_svg_()
    drawing = ElementTree.fromstring(game.view(0)._repr_svg_())
    defined = {f"#{element.get('id')}" for element in drawing.iter()}
    assert {element.get("href") for element in drawing.iter()} - {None} <= defined


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("tn.reef.new_game()._repr_svg_", "ipywidgets numpy numba"),
        ("tn.reef.new_game()._repr_svg_()", "numba matplotlib"),
        (
            "tn.board(tn.reef.new_game(), ['greedy', 'random']).presenter.opened()",
            "numba matplotlib",
        ),
        (
            "tn.board(tn.consentacle.new_game(), ['greedy', 'random']).presenter.opened()",
            "numba matplotlib",
        ),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, unwanted):
    script = f"import sys, tentacles_nb as tn; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not set(unwanted.split()) & set(loaded)
