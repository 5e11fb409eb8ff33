import subprocess
import sys
from collections import Counter

import pytest

from support.boards import press, shown
from tentacles_nb import coach, games
from tentacles_nb.coach.mining import mine
from tentacles_nb.coach.puzzles import puzzles


def themes(name):
    return games.get(name).coach.themes


both_games = pytest.mark.parametrize("name", games.NAMES)


@both_games
def test_every_theme_has_its_puzzles(name):
    found = Counter(puzzle.theme for puzzle in puzzles(name))
    assert found == {title: theme.wanted for title, theme in themes(name).items()}


@pytest.mark.parametrize(
    ("name", "theme"), [(name, theme) for name in games.NAMES for theme in themes(name)]
)
def test_an_answer_is_still_clearly_best_on_fresh_deals(name, theme):
    """If the cards or the bots have changed, run `python -m tentacles_nb.coach`."""
    puzzle = next(puzzle for puzzle in puzzles(name) if puzzle.theme == theme)
    view = puzzle.position().view(puzzle.player)
    solution = puzzle.kind.solve(view, puzzle.kind.moves(view), 1)
    assert solution and solution.answers == puzzle.answers


@both_games
def test_every_puzzle_is_solved_on_its_board_by_its_answers_alone(name):
    board = coach.puzzle_panel(name)
    for puzzle in puzzles(name):
        assert "marked" not in shown(board)
        wrong = next(m for m in puzzle.kind.moves(board.view) if str(m) not in puzzle.answers)
        press(board, wrong)
        assert "Try again" in shown(board) and not board.presenter.solved
        for answer in puzzle.answers:
            press(board, answer)
            assert "Yes!" in shown(board)
        assert board.presenter.solved
        board.click("next")


def test_a_nudge_an_answer_and_a_move_that_was_not_asked_for():
    board = coach.puzzle_panel("reef")
    press(board, "pass")
    assert "this puzzle asks" in shown(board)
    board.click("nudge")
    assert board.presenter.puzzle.kind.nudge in shown(board) and "marked" not in shown(board)
    board.click("answer")
    assert "marked" in shown(board)
    press(board, board.presenter.puzzle.answers[0])
    assert not board.presenter.solved


def test_mining_finds_puzzles_that_replay():
    found = mine("reef", most_games=4)
    assert found
    for puzzle in found:
        assert puzzle.position().play(puzzle.player, puzzle.answers[0])


def test_the_puzzle_pages_load_neither_numba_nor_numpy():
    script = (
        "import sys; from tentacles_nb import coach, games\n"
        "for name in games.NAMES: coach.puzzle_panel(name).click('answer')\n"
        "print({'numba', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.strip() == "set()", run.stderr
