import asyncio
import threading

import pytest

import tentacles_nb as tn
from support.boards import press, shown, tap
from tentacles_nb.coach import judging
from tentacles_nb.core.protocol import play_all

HANDS = ["2g"] * 6
AGREED = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")]


def fork(*hidden):
    """Red is offered at b1. One way lie 1 pearl and an unseen critter, the other way 5."""
    game = tn.reef.new_game(cols=4, rows=1, deal=[*HANDS, "5r", "2r", "1r", *hidden])
    moves = ["peek green a1 b1", "peek blue b1 c1", "offer red b1"]
    return play_all(game, [(0, move) for move in moves])


def hinted(game, seats=None):
    board = tn.board(game, seats)
    tap(board, "hint")
    return board


def panel(board):
    return board.presenter.hint.draw()


def test_a_hint_gives_moves_values_and_reasons_and_lights_the_best():
    board = hinted(fork("2b", "2y"), ["human", "greedy"])
    html = panel(board)
    assert html.index("Share the tentacle with a1") < html.index("Share the tentacle with c1")
    assert "a1 likes red" in html and " less" in html
    assert board.presenter.overlay.marked == {"spot:a1"} and board.presenter.match.assisted
    listed = [str(advice.move) for advice in board.presenter.hint.advice]
    tap(board, f"hint:{listed.index('share c1')}")
    assert board.presenter.overlay.marked == {"spot:c1"}
    press(board, "share a1")
    assert panel(board) == "" and not board.presenter.overlay.marked


def test_a_hint_is_the_same_whatever_is_hidden():
    one, other = (hinted(fork(*rest), ["human", "greedy"]) for rest in (["9r", "2y"], ["2y", "9r"]))
    assert panel(one) == panel(other) and shown(one) == shown(other)


def test_the_heat_map_is_drawn_for_each_unused_colour():
    game = tn.reef.new_game(cols=2, rows=1, deal=[*HANDS, "5r", "2rb"])
    board = hinted(game.play(0, "peek green a1 b1"), ["human", "greedy"])
    assert "hint:green" not in panel(board)
    for colour, labels in (("red", ["7.0", "7.0"]), ("blue", ["0.0", "2.0"])):
        tap(board, f"hint:{colour}")
        assert list(board.presenter.overlay.labels.values()) == labels


def test_no_hint_from_behind_the_curtain_and_none_left_for_the_next_person():
    board = hinted(play_all(tn.consentacle.new_game("stare", seed=1), AGREED))
    assert not panel(board) and "when it is your move" in shown(board)
    board.click("hand-over")
    tap(board, "hint")
    assert "Play " in panel(board)
    press(board, board.view.legal_moves()[0])
    assert panel(board) == ""


def test_the_coach_has_no_opinion_on_whether_to_play():
    board = hinted(tn.consentacle.new_game(seed=1))
    assert "Only you can say" in shown(board) and not panel(board)


def test_a_card_that_was_withdrawn_from_is_not_advised_again():
    deal = [["gaze", "release", "lick", "bite", "stroke", *["touch", "envelop", "release"] * 2]] * 2
    game = play_all(tn.consentacle.new_game(deal=deal), AGREED)
    best = judging.rank(game.view(0))[0].move.words[0]
    game = play_all(game, [(0, f"play {best}"), (1, "play gaze"), (1, "withdraw")])
    assert all(advice.move.words[0] != best for advice in hinted(game).presenter.hint.advice)


@pytest.mark.parametrize("meanwhile", ["nothing", "a move", "a failure"])
def test_the_page_goes_on_while_the_coach_thinks(monkeypatch, meanwhile):
    release, real, sent = threading.Event(), judging.rank, []

    def slow(view):
        release.wait(60)
        if meanwhile == "a failure":
            raise RuntimeError
        return real(view)

    async def visit():
        board = hinted(fork("2b", "2y"), ["human", "greedy"])
        board.send = sent.append
        await asyncio.sleep(0)
        assert "waking up" in shown(board) and "<progress" in panel(board)
        if meanwhile == "a move":
            press(board, "share c1")
        release.set()
        while board.presenter.hint.thinking:
            await asyncio.sleep(0.01)
        return board

    monkeypatch.setattr(judging, "rank", slow)
    monkeypatch.setattr(judging, "_awake", set())
    board = asyncio.run(visit())
    assert bool(panel(board)) == (meanwhile == "nothing")
    assert any("trouble" in reply for reply in sent) == (meanwhile == "a failure")
