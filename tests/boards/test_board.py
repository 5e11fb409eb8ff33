"""The board widget, without a browser."""

import asyncio
import json
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from ipywidgets.widgets.widget import _instances

import tentacles_nb as tn
from support.boards import press, send, shown, tap, targets, words
from support.consentacle_play import consentacle_games, pair, turns
from support.engine import moves, seeds, wander
from support.reef_play import reef_games, small_reef
from tentacles_nb import consentacle, reef

GRID = "3r 2r 5g / 1rb 2b 1w"
MARKUP = '<img src=x onerror="x()">&'


@settings(max_examples=15)
@given(reef_games() | consentacle_games(), seeds)
def test_every_move_can_be_made_by_clicks(start, seed):
    *_, game = wander(start, seed, most=70)
    board = tn.board(start)
    for player, move in game.history:
        board.presenter.curtain.held = (player,)
        board.presenter.match.update(board.game)
        press(board, move)
    assert board.game == game
    ElementTree.fromstring(board.presenter.picture())


@pytest.mark.parametrize("move", ["go share=1", "go", "withdraw", "stop unnamed"])
def test_answers_that_the_list_of_moves_leaves_out(move):
    board = tn.board(moves(pair("kiss", "gaze"), "0 suggest kiss gaze; play kiss; play gaze"))
    press(board, move)
    assert str(board.game.history[-1][1]) == move


@settings(max_examples=12)
@given(reef_games() | consentacle_games(), seeds)
def test_no_run_of_clicks_breaks_a_board(start, seed):
    board, rng = tn.board(start), random.Random(seed)
    for _ in range(120):
        tap(board, rng.choice([t for t in targets(board) if t not in ("stop", "no", "hint")]))
        if board.game.is_over:
            break
    assert board.view == board.game.view(board.view.player)


def test_legal_targets_are_lit_and_others_name_their_rule():
    board = tn.board(moves(small_reef(GRID), "offer red a1; share b1"), ["human", "greedy"])
    assert targets(board, "lit")[:3] == ["spot:c1", "spot:b2", "hand:0"]
    board.click("spot:a2")
    assert "a2 doesn&#39;t share an edge with b1" in shown(board)
    assert "R9 Share along the chain" in shown(board)


def test_the_curtain_hides_both_players():
    board = tn.board(small_reef(GRID))
    assert (board.view.player, "Pass the device to Inky" in shown(board)) == (None, True)
    press(board, "peek red a1 c1")
    assert "turtle (green, 5" in shown(board)
    press(board, "pass")
    assert "turtle" not in board.scene + board.presenter.picture()
    assert "Pass the device to Coral" in shown(board)
    board.click("pass")
    assert board.game.to_act == (1,)


def test_a_turn_that_ends_in_a_peek_leaves_time_to_look():
    board = tn.board(moves(small_reef(GRID), "swap red a2 b2; swap blue a2 b2; swap green a2 b2"))
    press(board, "peek yellow a1 c1")
    assert (board.view.player, "c1: a turtle" in shown(board)) == (0, True)
    board.click("hand-over")
    assert board.view.player is None


@pytest.mark.parametrize("mode", ["eyes", "practice"])
def test_stop_works_at_once_at_a_shared_screen_and_names_nobody(mode):
    board = tn.board(moves(pair("gaze", "kiss", mode), "0 play gaze"))
    tap(board, "stop")
    assert board.game.outcome
    assert "One of you chooses to stop" in words(board)
    assert "Dup chooses" not in words(board) and "Kit chooses" not in words(board)


def test_stop_names_the_player_whose_side_is_showing():
    board = tn.board(moves(pair("gaze", "kiss", "eyes"), "0 play gaze"))
    tap(board, "hand-over", "stop")
    assert "Dup chooses to stop" in words(board)


def test_real_memory_shows_a_peek_until_it_is_dismissed():
    board = tn.board(small_reef(GRID), ["human", "random"], remember=False)
    press(board, "peek red a1 c1")
    assert "c1: a turtle" in shown(board)
    tap(board, "tentacle:blue", "log")
    assert "c1: a turtle" in shown(board)
    tap(board, "dismiss")
    assert "5 pearls" not in board.scene and "You saw" not in board.scene
    tap(board, "memory")
    assert "c1: a turtle (green, 5 pearls), remembered" in shown(board)


def test_undo_goes_back_past_the_bots_and_marks_the_game():
    start = reef.new_game(seed=2)
    board = tn.board(start, ["human", "greedy"])
    press(board, "pass")
    assert board.game.moves_made > 1
    tap(board, "undo")
    assert (board.game, board.presenter.match.assisted) == (start, True)
    assert "Assisted game" in shown(board)
    assert "undo" not in targets(tn.board(start))


def test_play_again_keeps_the_options_and_shuffles():
    start = consentacle.new_game("eyes", seed=1, extensions=(["eyes"], []), desires=True)
    board = tn.board(start, ["human", "greedy"])
    press(board, "no")
    assert "Not this time" in shown(board)
    tap(board, "again")
    setup = board.game.setup
    assert (setup.mode, setup.extensions, all(setup.desires)) == ("eyes", ((), ()), True)
    assert setup.decks != start.setup.decks


def test_a_bot_waits_for_the_persons_card_and_follows_their_suggestion():
    board = tn.board(pair("gaze kiss", "gaze kiss"), ["human", "greedy"])
    press(board, "suggest kiss kiss")
    assert board.game.to_act == (0, 1)
    press(board, "play kiss")
    assert board.view.public.face_up == ("kiss", "kiss")


def test_tokens_travel_step_by_step():
    board = tn.board(moves(pair("wink", "gaze"), "play wink; play gaze; 1 go"))
    press(board, "go")
    build, share, last = json.loads(board.scene)["frames"]
    assert ("Step 1." in build[0], "Step 2." in share[0], "Turn 2" in last[0]) == (True,) * 3
    assert ["trust 0", "pool 0", "cs-red", 2] in share[1]


def test_bots_are_paced_in_a_running_loop():
    async def watch():
        board = tn.board(reef.new_game(seed=1), ["greedy", "greedy"], pace=0.001)
        send(board, open=True)
        at_once = board.game.moves_made
        await board.presenter.match.pacer._task
        return at_once, board.game.is_over

    assert asyncio.run(watch()) == (0, True)


def test_a_click_under_an_old_stamp_is_dropped():
    board = tn.board(small_reef(GRID), ["human", "random"])
    stamp = json.loads(board.scene)["stamp"]
    for _ in range(2):
        send(board, click="pass", stamp=stamp)
    assert [player for player, _ in board.game.history].count(0) == 1


def test_names_stay_text():
    for game in (small_reef(GRID), turns(pair("", ""), "wink wink")):
        board = tn.board(game, names=[MARKUP, "\x00"])
        assert ("<img" in shown(board), "&lt;img" in shown(board)) == (False, True)
        ElementTree.fromstring(board.presenter.picture())


@pytest.mark.parametrize(
    ("seats", "cause"),
    [(["human"], "has 2 players"), (["human", "clever"], "no bot called"), ([1, 2], "choose")],
)
def test_bad_seats_name_the_cause(seats, cause):
    with pytest.raises(tn.SetupError, match=cause):
        tn.board(reef.new_game(), seats)


class Caller:
    def choose(self, view):
        return "call"


@pytest.mark.parametrize("bot", [lambda view, rng: rng.choice(["call"]), Caller, Caller()])
def test_any_bot_that_can_be_simulated_can_take_a_seat(bot):
    board = tn.board(small_reef(GRID), ["human", bot])
    press(board, "call")
    assert board.game.is_over


def test_a_click_on_a_control_that_is_not_shown_is_dropped():
    board = tn.board(small_reef(GRID))
    for target in ("replay", "again", "review", "back"):
        send(board, click=target)
    assert board.screens == [board.presenter] and board.game == small_reef(GRID)


def test_no_two_players_share_a_name():
    board = tn.board(reef.new_game(4), names=["Coral", "", "coral", "Coral 2"])
    assert board.presenter.match.names == ("Coral", "Coral 2", "coral 3", "Coral 2 2")


def test_a_closed_board_leaves_no_widget_alive():
    before = set(_instances)
    board = tn.board(reef.new_game(1))
    tap(board, "pass", "sure", "replay", "back", "again")
    assert len(set(_instances) - before) == 2
    board.close()
    assert set(_instances) == before


def test_the_replay_is_closed_before_a_move_can_be_undone():
    board = tn.board(reef.new_game(1))
    tap(board, "pass", "sure", "replay")
    assert "undo" not in targets(board)
    tap(board, "back", "undo")
    assert "drifters" in words(board) and "next drifters" not in words(board)
