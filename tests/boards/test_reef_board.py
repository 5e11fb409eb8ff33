"""What Reef Friends' touches mean, and what its board tells, without a browser."""

import json
import re

import pytest

import tentacles_nb as tn
from support.boards import press, send, shown, tap, targets, words
from support.engine import moves
from support.reef_play import small_reef
from tentacles_nb import reef
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.reef.board.ending import scores_by_turn
from tentacles_nb.studio.playing import Playing


def table(game, **options):
    """The first player's own screen."""
    return Board(Playing(Match(game, held=[0]), **options))


def seen(rows=("3r 2r 5g", "1rb 2b (2y)"), hand="2g 2b 3r", **more):
    return table(reef.position(list(rows), hand=hand, **more))


def made(board):
    return "; ".join(str(move) for _, move in board.game.history)


def labelled(board, ending):
    return re.findall(rf'aria-label="(\w\d): [^"]*{ending}"', board.draw()["frames"][-1][0])


def text(board):
    return " ".join(re.sub(r"<[^>]+>", " ", board.draw()["frames"][-1][0]).split())


def touch(board, gestures):
    """Taps, and drags such as "hand:0>spot:a1"."""
    for gesture in gestures.split():
        scene = board.draw()
        message = {"drag": gesture.split(">")} if ">" in gesture else {"click": gesture}
        board.receive({**message, "stamp": scene["stamp"], "screen": scene["screen"]})
    return board


@pytest.mark.parametrize(
    ("gestures", "expected"),
    [
        ("spot:a1 spot:c2", "peek yellow a1 c2"),
        ("spot:a1 tentacle:blue spot:c2", "peek blue a1 c2"),
        ("spot:a1 spot:a1 spot:b1", ""),
        ("spot:a1 swap spot:c2", "swap yellow a1 c2"),
        ("spot:b1 spot:a1>spot:c2", "swap yellow a1 c2"),
        ("tentacle:green spot:a1>spot:c2", "swap green a1 c2"),
        ("hand:1 spot:c2", "trade yellow 2b c2"),
        ("spot:c2 hand:1", "trade yellow 2b c2"),
        ("hand:1>spot:c2 spot:a1>hand:0", "trade yellow 2b c2; trade blue 2g a1"),
        ("tentacle:red>spot:a1 spot:b1", ""),
        ("tentacle:red>spot:b1 spot:a1 offer:red", "offer red a1"),
        ("tentacle:red>spot:a1 clear spot:a1 spot:b1", "peek yellow a1 b1"),
        ("tentacle:red>spot:a1 spot:a1>spot:b1", "swap yellow a1 b1"),
        ("spot:c1 offer offer:green", "offer green c1"),
        ("tentacle:red offer spot:a1 hand:2>spot:c1", "offer red a1; add 3r"),
        ("tentacle:red offer spot:b1 spot:b1>spot:a1>spot:a2", "offer red b1; share a1; share a2"),
        ("tentacle:red offer spot:b1 spot:c1>spot:c2", "offer red b1; share c1"),
        ("call", ""),
        ("call spot:a1 sure", ""),
        ("call sure", "call"),
    ],
)
def test_what_touches_mean(gestures, expected):
    board = touch(seen(), gestures)
    assert made(board) == expected
    assert not board.presenter.remark


def test_a_refused_drag_names_its_rule_and_leaves_nothing_picked():
    board = touch(seen(face_up="a1"), "hand:0>spot:a1")
    assert (board.presenter.remark.rule, made(board)) == ("R6", "")
    assert made(touch(board, "spot:b1 spot:c1")).startswith("peek")


def test_a_drag_under_an_old_stamp_or_off_the_board_is_dropped():
    board = tn.board(small_reef("3r 2r 5g / 1rb 2b 1w"), ["human", "random"])
    send(board, drag=["spot:a1", "spot:b1"], stamp="old")
    send(board, drag=["spot:a1", "spot:z9"])
    assert not board.game.history


def test_the_chosen_tentacle_does_no_remembering():
    game = reef.position(["5r 5g 5b (2y)"], hand="2y")
    assert made(touch(table(game), "spot:a1>spot:b1")) == "swap yellow a1 b1"
    assert made(touch(table(game, remember=False), "spot:a1>spot:b1")) == "swap blue a1 b1"


def test_a_finales_swap_takes_no_tentacle_and_its_end_is_asked_first_and_logged():
    board = touch(
        seen(["3r 2r 5g"], tentacles=["red green", ""]), "spot:a1 spot:b1 hand:0>spot:a1 pass"
    )
    assert "End the game, with 2 tentacles not offered?" in text(board)
    assert made(touch(board, "clear pass sure")) == "swap a1 b1; trade 2g a1; pass"
    assert "Inky ends the game." in text(board) and "ends their turn" not in text(board)


RIVALS_TURN = "swap red a1 f4; peek green b2 c2; offer blue d1; done; pass"


def test_a_rivals_spots_stay_marked_until_you_move():
    board = table(moves(reef.new_game(seed=1), f"pass; {RIVALS_TURN}"))
    touch(board, "spot:e3")
    marks = [labelled(board, f"Coral {did} here") for did in ("swapped", "peeked", "offered")]
    assert marks == [["a1", "f4"], ["b2", "c2"], ["d1"]]
    assert labelled(touch(board, "spot:e4"), " here") == []


def test_the_recap_shows_each_of_a_rivals_moves_as_you_saw_it():
    game = moves(reef.new_game(seed=1), f"peek red e1 e2; pass; {RIVALS_TURN}; peek red a3 a4")
    board = tn.board(game, ["human", "random"], remember=False)
    tap(board, "dismiss", "recap")
    scene = json.loads(board.scene)
    told = [re.search(r'tn-remark">([^<]*)', html)[1] for html, *_ in scene["frames"]]
    verbs = [line.split()[1] for line in told[1:-1]]
    assert (scene["stepped"], verbs) == (True, ["swaps", "peeks", "offers", "gains", "ends"])
    assert "Coral peeks at b2 and c2 with green. Coral offers" in scene["announce"]
    assert set(re.findall(r"(\w\d): an? \w+ \(", board.scene)) <= {"d1"}
    assert board.game == game


def test_a_peek_outlasts_a_rivals_turn_and_a_reload_and_follows_a_swap():
    turn = "swap red e1 e2; swap green e1 e2; swap blue e1 e2; peek yellow a1 b1"
    game = moves(reef.new_game(seed=1), f"{turn}; swap red a1 c3; pass")
    board = table(game, remember=False)
    assert labelled(board, ', peeked[^"]*') == ["b1", "c3"]
    assert labelled(touch(board, "dismiss"), 'pearls?\\)[^"]*') == []


def test_the_clock_shows_once_half_of_it_has_run_and_its_last_turn_is_asked_first():
    game = reef.new_game(seed=1, patience=2)
    assert "Ends in" not in text(table(moves(game, "pass")))
    assert "Ends in 2 turns with no offer" in text(table(moves(game, "pass; pass")))
    board = tn.board(moves(game, "pass; pass; pass"))
    tap(board, "hand-over", "pass")
    assert "sure" in targets(board) and not board.game.is_over


def test_the_end_says_who_won_why_and_how_the_pearls_came():
    start = reef.new_game(2, 2, 2, deal=["2r"] * 12, head_start=(0, 5), opening_bonus=3)
    board = tn.board(moves(start, "pass; pass; offer red a1; share b1; done; call"))
    press(board, "call")
    assert scores_by_turn(board.view) == [[0, 5], [0, 5], [0, 5], [7, 5], [7, 5]]
    assert "Inky wins with 7 pearls! Everyone agrees" in words(board)
    assert "Coral 5 to start 5" in words(board)
    assert "Inky: 7 after turn 3. Coral: 5 throughout." in shown(board)
    assert {"again", "review"} <= set(targets(board))


@pytest.mark.parametrize(
    ("id", "taught"),
    [
        ("make-an-offer", ""),
        ("peek-then-offer", "peek"),
        ("two-offers", "peek pass"),
        ("swap", "peek pass swap"),
        ("trade", "peek pass swap trade hand"),
        ("call", "peek pass swap trade hand call"),
    ],
)
def test_a_lesson_has_only_the_controls_that_have_been_taught(id, taught):
    kinds = {target.partition(":")[0] for target in targets(tn.course.exercise(f"reef/{id}"))}
    assert kinds & {"peek", "pass", "swap", "trade", "hand", "call"} == set(taught.split())


def test_the_first_lesson_demonstrates_its_drag_and_two_taps_are_no_peek_there():
    board = tn.course.exercise("reef/make-an-offer")
    assert 'data-demo="tentacle:red spot:b1"' in shown(board)
    tap(board, "spot:a1", "spot:b1")
    assert not board.game.history and "data-demo" not in shown(board)


@pytest.mark.parametrize(
    ("hinted", "expected"), [("swap red a1 c2", "swap red"), ("offer yellow c2", "swap blue")]
)
def test_a_drag_spends_the_tentacle_that_a_hint_names_and_saves_one_to_offer(hinted, expected):
    board = seen()
    board.mark([hinted])
    assert made(touch(board, "spot:a1>spot:c2")) == f"{expected} a1 c2"


def test_a_first_peek_in_the_lesson_keeps_red_and_is_told_of_no_other_drag():
    board = tn.course.exercise("reef/peek-then-offer")
    assert "Tap two cards to peek. Drag a tentacle to offer it." in words(board)
    tap(board, "spot:a1", "spot:b1", "tentacle:red", "offer", "spot:c1", "done")
    assert "saved red for the offer" in words(board)
