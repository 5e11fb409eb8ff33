import json
import re
import subprocess
import sys
from collections import Counter
from itertools import groupby

import pytest

from support.boards import press, send, shown, words
from tentacles_nb import coach, games
from tentacles_nb.coach import mining
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.coach.puzzles import puzzles


def themes(name):
    return adviser_of(name).themes


def opened_at(name, theme):
    board = coach.puzzle_panel(name)
    board.click(f"puzzle:{[puzzle.theme for puzzle in puzzles(name)].index(theme)}")
    return board, board.presenter.puzzle


both_games = pytest.mark.parametrize("name", games.NAMES)


@both_games
def test_there_are_fifty_with_every_theme_and_no_long_run_of_one(name):
    found = Counter(puzzle.theme for puzzle in puzzles(name))
    assert found == {title: theme.wanted for title, theme in themes(name).items()}
    assert len({puzzle.id for puzzle in puzzles(name)}) == found.total() >= 50
    assert max(len([*run]) for _, run in groupby(p.theme for p in puzzles(name))) <= 3
    assert puzzles(name)[0].kind.span[0] == 0 and puzzles(name)[-1].kind.span[1] == 100


@pytest.mark.parametrize(
    ("name", "theme"), [(name, theme) for name in games.NAMES for theme in themes(name)]
)
def test_an_answer_is_still_the_best(name, theme):
    """If the cards or the bots have changed, run `python -m tentacles_nb.coach`."""
    puzzle = next(puzzle for puzzle in puzzles(name) if puzzle.theme == theme)
    view = puzzle.position().view(puzzle.player)
    moves, count = puzzle.kind.moves(view), puzzle.kind.tally
    if count:
        most = max(count(view, move) for move in moves)
        assert [str(move) for move in moves if count(view, move) == most] == puzzle.answers
    else:
        asked = [each for each in coach.hint(view, moves, seed=99) if each.move in moves]
        assert [str(asked[0].move)] == puzzle.answers
        assert asked[0].value == pytest.approx(puzzle.values[puzzle.answers[0]], abs=0.4)


@both_games
def test_every_puzzle_is_solved_on_its_board_by_its_answers_alone(name):
    board = coach.puzzle_panel(name)
    for puzzle in puzzles(name):
        assert "marked" not in shown(board)
        wrong = next(m for m in puzzle.kind.moves(board.view) if str(m) not in puzzle.answers)
        press(board, wrong)
        assert "Try again" in shown(board) and not board.presenter.solved
        press(board, puzzle.answers[-1])
        assert "Yes!" in shown(board) and board.presenter.solved
        board.click("next")


def test_the_right_pair_with_the_wrong_tentacle_is_told_so():
    board, puzzle = opened_at("reef", "swap")
    answer = board.view.check(puzzle.answers[0])
    (other,) = set(board.view.public.unused) - {answer.colour}
    press(board, answer._replace(colour=other))
    assert f"The right pair, but the wrong tentacle: {other} can't act again" in words(board)


def test_a_nudge_an_answer_and_a_move_that_was_not_asked_for():
    board, puzzle = opened_at("reef", "start")
    press(board, "pass")
    assert "this puzzle asks" in shown(board)
    board.click("nudge")
    assert puzzle.kind.nudge in words(board) and "marked" not in shown(board)
    board.click("answer")
    assert "marked" in shown(board)
    press(board, puzzle.answers[0])
    assert not board.presenter.solved


def test_progress_on_one_puzzle_never_passes_to_another():
    first = puzzles("reef")[0]
    changes = {"theme": "other"}, {"moves": first.moves[:-1]}, {"options": {"seed": -1}}
    assert len({first.id, *(first._replace(**change).id for change in changes)}) == 4
    assert first._replace(margin=99).id == first.id
    earlier = f"reef/puzzle-{first.options['seed']}-{len(first.moves)}"
    assert not [p for p in puzzles("reef") if re.fullmatch(r"reef/puzzle-\d+-\d+", p.id)]
    board = coach.puzzle_panel("reef")
    send(board, open=True, stored=earlier)
    assert "Puzzle 1 of" in words(board)


def test_mining_finds_puzzles_that_replay(monkeypatch):
    monkeypatch.setattr(mining, "EFFORTS", (0.02, 0.1))
    found = mining.mine("consentacle", most_games=3)
    assert found
    for puzzle in found:
        stored = type(puzzle)(**json.loads(json.dumps(puzzle._asdict())))
        assert stored.id == puzzle.id and stored.position().play(puzzle.player, puzzle.answers[0])


def test_the_puzzle_pages_load_neither_numba_nor_numpy():
    script = (
        "import sys; from tentacles_nb import coach, games\n"
        "for name in games.NAMES:\n"
        "    board = coach.puzzle_panel(name); page = board.presenter\n"
        "    for number in {p.theme: n for n, p in enumerate(page.puzzles)}.values():\n"
        "        board.click(f'puzzle:{number}'); board.click('answer')\n"
        "        page.judge(page.puzzle.kind.moves(page.view)[-1])\n"
        "print({'numba', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.strip() == "set()", run.stderr
