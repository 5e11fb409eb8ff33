"""What matters is in view at the moment when it matters."""

import json
import re

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, press, settle, tap, words
from support.course import accept_notice, board_of, solve
from support.layout import resize
from tentacles_nb import games
from tentacles_nb.consentacle.cards import house_cards, title
from tentacles_nb.course.catalogue import find


@pytest.fixture
def page(new_page):
    page = accept_notice(new_page(reduced_motion="reduce"))
    resize(page, "short phone")
    return page


def is_in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_a_step_shows_its_words_then_its_verdict_and_then_the_next_step_s_words(app, page):
    exercise = find("reef/grow-a-chain")
    settle(app.open(page, f"reef/{exercise.lesson}.ipynb#{exercise.anchor}"))
    board, explanation = board_of(page, exercise.id), page.locator("page-words:visible")
    is_in_view(explanation)
    is_in_view(board.locator(".tn-task"))
    for help in ("hint", "solution"):
        click(board, help)
        is_in_view(board.locator(".tn-reply"))
    click(board, "again")
    is_in_view(board.locator(".tn-task"))
    solve(board, exercise)
    is_in_view(board.locator(".tn-reply", has_text="Solved!"))
    page.mouse.move(0, 0)
    page.get_by_role("link", name="Next →").click()
    expect(explanation).not_to_contain_text(exercise.title)
    is_in_view(explanation)


@pytest.mark.parametrize("name", games.NAMES)
def test_the_quiz_offers_no_next_question_until_it_has_explained_this_one(name):
    quiz, played_out = tn.course.quiz(name, seed=1), 0
    tap(quiz, "start")
    for _ in quiz.presenter.questions:
        tap(quiz, "answer:0")
        *earlier, last = (html for html, *_ in json.loads(quiz.scene)["frames"])
        assert not [html for html in earlier if 'data-click="next"' in html]
        assert quiz.presenter.reply().text and quiz.presenter.reply().headline in last
        played_out += bool(earlier)
        tap(quiz, "next")
    assert played_out > 4


def test_every_card_that_a_question_names_is_shown(app, page):
    settle(app.open(page, "consentacle/07-whole-game.ipynb#The-quiz"))
    click(page, "start")
    titles, seen = "|".join(map(title, house_cards().card)), 0
    for _ in range(8):
        is_in_view(task := page.locator(".tn-task:visible"))
        for card in re.findall(rf"(?:plays?|with) ({titles})\b", task.inner_text()):
            assert card in page.locator(".tn-table:visible").inner_text()
            seen += 1
        click(page, "answer:0")
        click(page, "next")
    assert seen > 8


def test_a_chosen_puzzle_comes_into_view(app, page):
    app.open(page, "reef/puzzles.ipynb").get_by_text("All puzzles").click()
    click(page, "puzzle:50")
    is_in_view(page.locator(".tn-task", has_text="Puzzle 51 of"))


def test_a_wrong_try_at_a_puzzle_says_so_first_and_a_solve_ends_the_asking():
    board = tn.coach.puzzle_panel("consentacle")
    puzzle, asking = board.presenter.puzzle, board.presenter.prompt()
    press(board, next(m for m in puzzle.kind.moves(board.view) if str(m) not in puzzle.answers))
    assert json.loads(board.scene)["announce"].startswith("That isn't the best.")
    assert asking in words(board)
    press(board, puzzle.answers[0])
    assert "Yes!" in words(board) and asking not in words(board)


@pytest.mark.parametrize("name", games.NAMES)
def test_a_laptop_shows_a_replay_s_whole_table_and_the_way_to_open_a_game(app, page, name):
    resize(page, "laptop")
    settle(app.open(page, f"{name}/replay.ipynb"))
    is_in_view(page.locator(".tn-table"))
    is_in_view(page.get_by_role("button", name="Open a saved game"))
