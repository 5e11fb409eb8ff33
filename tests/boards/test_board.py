"""The board widget, without a browser."""

import asyncio
import json
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import tentacles_nb as tn
from support.boards import press, shown
from support.engine import any_games, moves, pair, seeds, small_reef, turns, wander
from tentacles_nb import consentacle, reef
from tentacles_nb.boards.form import SetupForm

GRID = "3r 2r 5g / 1rb 2b 1w"
MARKUP = '<img src=x onerror="x()">&'


def tool(board, label):
    return next(w for w in board.children[1].children if w.description == label)


@settings(max_examples=15)
@given(any_games, seeds)
def test_every_move_can_be_made_by_clicks(start, seed):
    *_, game = wander(start, seed, most=70)
    board = tn.board(start)
    for player, move in game.history:
        board.match.held = (player,)
        board.match.update(board.game)
        press(board, move)
    assert board.game == game
    ElementTree.fromstring(board.picture())


@pytest.mark.parametrize("move", ["go share=1", "go", "withdraw", "stop"])
def test_answers_that_the_list_of_moves_leaves_out(move):
    board = tn.board(moves(pair("kiss", "gaze"), "0 suggest kiss gaze; play kiss; play gaze"))
    press(board, move)
    assert str(board.game.history[-1][1]) == move


@settings(max_examples=12)
@given(any_games, seeds)
def test_no_run_of_clicks_breaks_a_board(start, seed):
    board, rng = tn.board(start), random.Random(seed)
    for _ in range(120):
        targets = [part.split('"')[0] for part in shown(board).split('data-click="')[1:]]
        board.click(rng.choice([t for t in targets if t not in ("stop", "no")]))
    assert board.view == board.game.view(board.view.player)


def test_legal_targets_are_lit_and_others_name_their_rule():
    board = tn.board(moves(small_reef(GRID), "offer red a1; share b1"), ["human", "greedy"])
    lit = [p.split('"')[0] for p in shown(board).split(' lit" data-click="')[1:]]
    assert lit == ["spot:c1", "spot:b2", "hand:0", "done"]
    board.click("spot:a2")
    assert "a2 doesn&#39;t share an edge with b1" in shown(board)
    assert "R9 Share along the chain" in shown(board)


def test_the_curtain_hides_both_players():
    board = tn.board(small_reef(GRID))
    assert (board.view.player, "Pass the device to Inky" in shown(board)) == (None, True)
    press(board, "peek red a1 c1")
    assert "turtle (green, 5" in shown(board)
    press(board, "pass")
    assert "turtle" not in board.surface.scene + board.picture()
    assert "Pass the device to Coral" in shown(board)
    board.click("pass")
    assert board.game.to_act == (1,)


def test_a_turn_that_ends_in_a_peek_leaves_time_to_look():
    board = tn.board(moves(small_reef(GRID), "swap red a2 b2; swap blue a2 b2; swap green a2 b2"))
    press(board, "peek yellow a1 c1")
    assert (board.view.player, "c1: a turtle" in shown(board)) == (0, True)
    board.click("hand-over")
    assert board.view.player is None


def test_stop_works_from_behind_the_curtain():
    board = tn.board(pair("gaze", "kiss", "eyes"))
    assert "Gaze" not in shown(board)
    board.click("stop")
    assert board.game.is_over


def test_real_memory_shows_a_peek_once():
    board = tn.board(small_reef(GRID), ["human", "random"], remember=False)
    press(board, "peek red a1 c1")
    assert "c1: a turtle" in shown(board)
    board.click("tentacle:blue")
    board.click("log")
    assert "5 pearls" not in board.surface.scene
    tool(board, "Remember for me").value = True
    assert "c1: a turtle (green, 5 pearls), remembered" in shown(board)


def test_undo_goes_back_past_the_bots_and_marks_the_game():
    start = reef.new_game(seed=2)
    board = tn.board(start, ["human", "greedy"])
    press(board, "pass")
    assert board.game.moves_made > 1
    tool(board, "Undo").click()
    assert (board.game, board.match.assisted) == (start, True)
    assert "Assisted game" in shown(board)
    assert "Undo" not in [widget.description for widget in tn.board(start).children[1].children]


def test_play_again_keeps_the_options_and_shuffles():
    start = consentacle.new_game("eyes", seed=1, extensions=(["eyes"], []), desires=True)
    board = tn.board(start, ["human", "greedy"])
    press(board, "no")
    assert "Not this time" in shown(board)
    tool(board, "Play again").click()
    setup = board.game.setup
    assert (setup.mode, setup.extensions, all(setup.desires)) == ("eyes", (("eyes",), ()), True)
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
    build, share, last = json.loads(board.surface.scene)["frames"]
    assert ("Step 1." in build[0], "Step 2." in share[0], "Turn 2" in last[0]) == (True,) * 3
    assert ["trust 0", "pool 0", "cs-red", 2] in share[1]


def test_bots_are_paced_in_a_running_loop():
    async def watch():
        board = tn.board(reef.new_game(seed=1), ["greedy", "greedy"], pace=0.001)
        board.wake()
        at_once = board.game.moves_made
        await board._pacer._task
        return at_once, board.game.is_over

    assert asyncio.run(watch()) == (0, True)


def test_a_click_under_an_old_stamp_is_dropped():
    board = tn.board(small_reef(GRID), ["human", "random"])
    message = {"click": "pass", "stamp": json.loads(board.surface.scene)["stamp"]}
    for _ in range(2):
        board.surface._receive(None, message, [])
    assert [player for player, _ in board.game.history].count(0) == 1


def test_names_stay_text():
    for game in (small_reef(GRID), turns(pair("", ""), "wink wink")):
        board = tn.board(game, names=[MARKUP, "\x00"])
        assert ("<img" in shown(board), "&lt;img" in shown(board)) == (False, True)
        ElementTree.fromstring(board.picture())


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


def test_the_form_starts_a_game_or_says_why_not():
    started = []
    form = SetupForm("reef", lambda *choices: started.append(choices))
    form.fields.players.value, form.fields.cols.value = 3, 26
    form.start()
    assert (started, "can&#39;t fill this reef" in form._footer.scene) == ([], True)
    form._click("more")
    form.fields.cols.value, form._seed.value, form.fields.switches["finale"].value = 5, " 7", False
    form.start()
    game = reef.new_game(3, 5, 4, seed=7, finale=False)
    assert started == [(game, ["human", "greedy", "greedy"], ["Inky", "Coral", "Bubbles"])]
