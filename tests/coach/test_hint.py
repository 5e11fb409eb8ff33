import asyncio
import threading

import pytest

import tentacles_nb as tn
from support.boards import press, shown, tap
from tentacles_nb import games
from tentacles_nb.analysis.advice import Advice
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.coach import judging
from tentacles_nb.core.protocol import play_all
from tentacles_nb.studio.playing import Playing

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


def test_the_panel_shows_what_the_function_gives_and_says_what_it_assumes():
    game = fork("2b", "2y")
    advice, board = tn.coach.hint(game.view(0)), hinted(game, ["human", "greedy"])
    assert board.presenter.hint.advice == advice[:3]
    assert "play on equally well" in panel(board) and "equally well" in " ".join(
        repr(advice).split()
    )
    assert f"share a1 ({advice.verdict(advice[0])})" in repr(advice) and repr(advice[0]).startswith(
        "<share a1: "
    )


@pytest.mark.parametrize("moves", [["pass"], "pass", tn.reef.new_game().legal_moves(0)[-2]])
def test_your_own_moves_are_valued_too(moves):
    advice = tn.coach.hint(tn.reef.new_game(1, 3, 2, seed=0, finale=False).view(0), moves)
    assert [str(each.move) for each in advice].count("pass") == 1
    assert [each.value for each in advice] == sorted((a.value for a in advice), reverse=True)


@pytest.mark.parametrize(("gap", "error", "level"), [(0.3, 0, True), (2, 1, True), (2, 0.5, False)])
def test_moves_within_the_noise_are_called_level(monkeypatch, gap, error, level):
    game = fork("2b", "2y")
    one, other = game.legal_moves(0)[:2]
    ranked = [Advice(one, gap, 0, "One."), Advice(other, 0, error, "Other.")]
    monkeypatch.setattr(judging, "rank", lambda *_, **__: ranked)
    assert [each.level for each in tn.coach.hint(game.view(0))] == [level, level]
    html = panel(hinted(game, ["human", "greedy"]))
    assert ("too close to call" in html) == level != ("the most" in html)


@pytest.mark.parametrize("name", games.NAMES)
def test_a_hint_that_cannot_be_given_says_why(name):
    game = games.get(name).new_game(seed=0)
    game = game.play(1, "yes") if name == "consentacle" else game
    over = tn.analysis.simulate(name, ["random"] * 2, games=1).game(0)
    for view, cause in [
        (game, "takes a view"),
        (over.view(0), "game is over"),
        (game.view(1), r"Player 1 can't move now.*game.view\(0\)"),
        (game.view(None), "spectator"),
    ]:
        with pytest.raises(tn.SetupError, match=cause):
            tn.coach.hint(view)
    with pytest.raises(tn.IllegalMove):
        tn.coach.hint(game.view(0), ["done" if name == "reef" else "go"])
    with pytest.raises(tn.UnreadableMove):
        tn.coach.hint(game.view(0), ["dance"])


def test_a_hint_for_a_position_owes_nothing_to_how_it_was_dealt():
    one, other = (tn.reef.position(["3r ? ?", "? 2gb ?"], "2g 2b 1w", seed) for seed in (1, 2))
    assert one != other
    assert tn.coach.hint(one.view(0), ["pass"]) == tn.coach.hint(other.view(0), ["pass"])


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
    advice = tn.coach.hint(board.view)
    assert "Yes and no are both good" in advice.note and "less" not in repr(advice)


def test_a_card_that_was_withdrawn_from_is_not_advised_again():
    deal = [["gaze", "release", "lick", "bite", "stroke", *["touch", "envelop", "release"] * 2]] * 2
    game = play_all(tn.consentacle.new_game(deal=deal), AGREED)
    best = judging.rank(game.view(0))[0].move.words[0]
    game = play_all(game, [(0, f"play {best}"), (1, "play gaze"), (1, "withdraw")])
    assert all(advice.move.words[0] != best for advice in hinted(game).presenter.hint.advice)


@pytest.mark.parametrize("meanwhile", ["nothing", "a move", "a failure"])
def test_the_page_goes_on_while_the_coach_thinks(monkeypatch, meanwhile):
    release, real, sent = threading.Event(), judging.rank, []

    def slow(view, seed, effort, include):
        release.wait(60)
        if meanwhile == "a failure":
            raise RuntimeError
        return real(view)

    async def visit():
        board = hinted(fork("2b", "2y"), ["human", "greedy"])
        board.send = lambda message, _: sent.append(message)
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


def test_a_hint_stays_when_the_partner_answers():
    game = play_all(tn.consentacle.new_game("stare", seed=1), AGREED)
    board = Board(Playing(Match(game, held=[0])))
    board.click("hint")
    before = panel(board), board.presenter.overlay.marked, board.presenter.remark
    board.presenter.match.play(1, game.legal_moves(1)[0])
    assert all(before) and board.game.to_act == (0,)
    assert (panel(board), board.presenter.overlay.marked, board.presenter.remark) == before
