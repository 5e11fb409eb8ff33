"""The exercise board, the guide and the quiz, clicked in Python."""

import json
import pickle
import re
from xml.etree import ElementTree

import pytest

import tentacles_nb as tn
from support.boards import press, send, shown, tap, targets, words
from support.course import deeds
from tentacles_nb import games
from tentacles_nb.screens.visit import Visit


def earned(surface):
    """The stars that a browser with no progress would save."""
    if "data-deeds" in shown(surface):
        return max([0, *(min(deed.get("stars", 0), deed["most"]) for deed in deeds(surface))])
    return max(map(int, re.findall(r'earned="(\d)"', shown(surface))), default=0)


def marked(board):
    return targets(board, "marked")


def clicked(id, clicks=""):
    board = tn.course.exercise(id)
    for target in clicks.split():
        send(board, click=target)
    return board


CHAIN = "tentacle:blue offer spot:a1 spot:b1 spot:c1 done"


@pytest.mark.parametrize(
    ("before", "stars"),
    [
        ("", 3),
        ("tentacle:red offer spot:a2 done again", 3),
        ("tentacle:red offer spot:a2 done", 2),
        ("hint", 2),
        ("solution again", 1),
        (f"solution again {CHAIN} again", 1),
    ],
)
def test_stars_fall_with_help_and_spare_moves_but_not_with_retries(before, stars):
    assert earned(clicked("reef/grow-a-chain", f"{before} {CHAIN}")) == stars


def test_a_long_look_ahead_is_slow_work_and_a_hopeless_one_is_not_repeated():
    class Counting(Visit):
        jobs = 0

        async def work(self, function, *arguments):
            self.jobs += 1
            return function(*pickle.loads(pickle.dumps(arguments)))

    wide = {"reef": ["2r 3r ? ? ? ?", *["? ? ? ? ? ?"] * 3]}
    own = {"game": "reef", "kind": "move", "title": "Wide", "task": "Do it.", "position": wide}
    own |= {"moves": "offer red a1; share b1; done", "goal": "chain = 2r 3r; offers = 1"}
    with (visit := Counting()).entered():
        board = tn.course.exercise(own)
    for move in ("swap blue a1 f4", "swap green b1 a4"):
        press(board, board.view.check(move))
    assert visit.jobs == 1 and not board.presenter.verdict


def test_an_illegal_click_shows_its_rule_and_the_try_goes_on():
    board = clicked("reef/grow-a-chain", "tentacle:blue offer spot:a1 spot:b2")
    assert "b2 doesn't share an edge with a1" in words(board)
    assert "R9 Share along the chain" in shown(board)
    assert not board.presenter.verdict


def test_a_missed_try_is_explained_and_frozen_until_the_next():
    board = clicked("reef/make-an-offer", "tentacle:red offer spot:a1")
    missed = board.game
    board.click("done")
    assert board.game is missed
    assert "R10 A refusal" in shown(board)
    assert "Try again" in words(board)
    board.click("again")
    assert board.game == board.presenter.exercise.start


def test_hints_come_one_at_a_time_and_the_solution_only_on_request():
    board = clicked("reef/swap")
    for hint in (
        board.presenter.exercise.hint,
        "R7 Swap.",
        "To begin, Inky swaps b1 and c1 with red.",
    ):
        assert hint not in words(board)
        assert not marked(board)
        board.click("hint")
        assert hint in words(board)
    assert marked(board) == ["tentacle:red"]
    assert "offers green" not in words(board)
    board.click("solution")
    assert "Inky offers green to a1" in words(board)
    assert earned(board) == 0


@pytest.mark.parametrize(
    "exercise", [each for each in tn.course.exercises() if not each.choices], ids=lambda e: e.id
)
def test_after_the_solution_the_marks_lead_click_by_click_to_the_goal(exercise):
    board = clicked(exercise.id, "solution again")
    for _ in range(30):
        if lit := marked(board):
            board.click(lit[0])
    assert earned(board) == 1


@pytest.mark.parametrize(
    ("id", "moves"),
    [
        ("consentacle/share-less", "withdraw; play restrain; go share=2"),
        ("consentacle/end-desire", "withdraw; play gaze; go"),
        ("reef/make-an-offer", "offer green b1; done; offer red b1; done"),
    ],
)
def test_a_longer_way_can_be_clicked_to_its_end(id, moves):
    board = clicked(id)
    for move in moves.split("; "):
        press(board, board.view.check(move))
    assert earned(board) == 2


def test_a_prediction_is_played_out_only_once_it_is_right():
    board = clicked("reef/a-refusal", "tentacle:blue offer spot:a1 answer:3 answer:9 answer:x")
    assert "its pearls don't count" in words(board)
    assert (board.game, earned(board)) == (board.presenter.exercise.start, 0)
    board.click("answer:1")
    assert (board.game.scores[0], earned(board)) == (5, 2)
    assert len(json.loads(board.scene)["frames"]) > len(board.presenter.exercise.solution)


def test_a_board_gives_no_unseen_critter_away():
    assert "crab" not in shown(clicked("reef/peek-then-offer")).split("rf-table")[1]


def test_a_static_viewer_gets_a_picture_with_the_task():
    board = clicked("reef/a-refusal")
    data, _ = board._repr_mimebundle_()
    text = " ".join(ElementTree.fromstring(data["image/svg+xml"]).itertext())
    assert board.presenter.exercise.task in text
    assert data["text/plain"] == "<Exercise reef/a-refusal: A refusal>"


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("reef", "R3 R5 R8 R9 R10 R11 R13 R15"),
        ("consentacle", "C1 C4 C5 C7 C8 C9 C10 C11 C12 C13 C14 C16 C18 C19 C20"),
    ],
)
def test_the_guide_says_one_thing_at_a_time_as_it_comes_up(game, expected):
    board, learner = tn.course.guided_game(game), tn.bots.make(game, "greedy", seed=0)
    tips = []
    while not board.game.is_over:
        now = re.findall(r'data-tip="([^"]+)"', shown(board))
        assert len(now) <= 1 and earned(board) == 0
        tips += [board.presenter.tip] * len(now)
        press(board, learner.choose(board.view))
    once = [tip.id for tip in tips if not tip.stays]
    assert len(once) == len(set(once))
    assert {tip.rule for tip in tips} >= set(expected.split())
    assert earned(board) > 0
    tap(board, "again", f"rule:{tips[0].rule}")
    assert games.get(game).rules[tips[0].rule].text in words(board)


@pytest.mark.parametrize("moves", ["", "keep", "keep; play; withdraw", "keep; play; go"])
def test_consentacles_guided_game_gives_the_same_stars_however_it_goes(moves):
    board = tn.course.guided_game("consentacle")
    for kind in ["yes", *filter(None, moves.split("; "))]:
        press(board, next(move for move in board.view.legal_moves() if move.kind == kind))
    assert earned(board) == 0
    press(board, board.view.check("stop"))
    assert earned(board) == 3


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("misses", [(), (0, 6)])
def test_the_quiz_sends_you_back_to_what_you_missed(game, misses):
    quiz = tn.course.quiz(game, seed=1)
    quiz.click("start")
    for number, question in enumerate(quiz.presenter.questions):
        rights = [choice.right for choice in question.choices]
        send(quiz, click="next")  # A question can't be skipped,
        quiz.click(f"answer:{rights.index(number not in misses)}")
        quiz.click(f"answer:{rights.index(True)}")  # or answered twice.
        assert ("Not quite" in words(quiz)) == (number in misses)
        kept = tap(quiz, "next")[0][0]["store"]
    assert f"You got {8 - len(misses)} of 8 right" in words(quiz)
    assert earned(quiz) == 3 - len(misses)
    again = tn.course.quiz(game)
    send(again, open=True, stored=kept)
    assert words(again) == words(quiz) and not earned(again)  # Or it would undo a reset.
    links = {each.link: each for each in tn.course.exercises(game)}
    offered = [links[href] for href in re.findall(r'<a href="([^"#][^"]*)"', shown(quiz))]
    for exercise, number in zip(offered, misses, strict=True):
        assert quiz.presenter.questions[number].rules[0] in exercise.rules


def test_a_step_shows_only_what_it_needs():
    first, question = clicked("reef/make-an-offer"), clicked("reef/a-refusal")
    assert "Coral" not in words(first)
    assert not [target for target in targets(first) if target.startswith(("hand", "call"))]
    assert {target.partition(":")[0] for target in targets(question)} == {
        "answer",
        "hint",
        "solution",
    }


@pytest.mark.parametrize("game", games.NAMES)
def test_nothing_that_a_solution_needs_is_hidden(game):
    for exercise in tn.course.exercises(game):
        board = clicked(exercise.id)
        for player, move in () if exercise.choices else exercise.solution:
            if player == exercise.player:
                press(board, move)
        assert earned(board) == 3 * (not exercise.choices), exercise.id
