import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, make_move
from support.browser import serious_findings, wait_for_page
from support.course import accept_notice
from tentacles_nb.coach.puzzles import puzzles
from tentacles_nb.core.protocol import play_all

COMPILING = 180_000
DEAL = ["1w"] * 3 + ["9r", "2r", "9r", "2g", "2g", "2g"]
LOOKS = ["peek green a1 c1", "peek blue a2 c2", "peek yellow b1 b2", "offer red b1"]


def test_a_hint_then_a_review_with_a_retry(page, scratch):
    game = tn.reef.new_game(1, 3, 2, deal=DEAL, finale=False)
    scratch(
        page,
        "import tentacles_nb as tn\n"
        f"game = tn.reef.new_game(1, 3, 2, deal={DEAL}, finale=False)\n"
        "tn.board(game)",
    )
    for move in LOOKS[:3]:
        make_move(page, game.view(0), move)
        game = game.play(0, move)

    page.get_by_role("button", name="Hint").click()
    hint = page.get_by_role("group", name="Hint")
    expect(page.locator(".tn-bar")).to_contain_text("waking up")
    expect(hint.locator(".tn-coach-move").first).to_be_visible(timeout=COMPILING)
    expect(page.locator(".marked").first).to_be_visible()
    click(page, "hint:red")
    expect(page.locator('[data-click="spot:a1"]')).to_contain_text("20.0")
    assert not serious_findings(page)

    for move in [LOOKS[3], "share b2", "done", "call"]:
        make_move(page, game.view(0), move)
        game = game.play(0, move)
    expect(hint).to_have_count(0)

    page.get_by_role("button", name="Review my game").click()
    lesson = page.locator(".tn-coach-lesson", has_text="Share the tentacle with b2")
    expect(lesson).to_be_visible(timeout=COMPILING)
    expect(page.get_by_role("img", name="move by move")).to_be_visible()
    lesson.get_by_role("button", name="Try again").click()
    retry = page.locator("#page")
    expect(retry.locator(".tn-bar")).to_be_in_viewport()
    expect(retry.locator(".marked")).to_have_count(0)
    view = play_all(game.setup.start(), game.history[:4]).view(0)
    make_move(retry, view, "done")
    expect(retry).to_contain_text("short of the best")
    make_move(retry, view, "share c1")
    expect(retry).to_contain_text("Yes!")
    click(page, "back")
    expect(lesson).to_contain_text("You found it")
    assert not serious_findings(page)


@pytest.mark.parametrize("name", ["reef", "consentacle"])
def test_a_puzzle_is_solved_by_clicks(page, app, name):
    accept_notice(page)
    app.open(page, f"{name}/puzzles.ipynb")
    puzzle, board = puzzles(name)[0], page.locator("#page")
    make_move(board, puzzle.position().view(puzzle.player), puzzle.answers[0])
    expect(board).to_contain_text("Yes!")
    expect(page.get_by_text("1 solved")).to_be_visible()
    page.get_by_role("button", name="Next puzzle").click()
    expect(board).to_contain_text("Puzzle 2 of")
    expect(board).not_to_contain_text("Yes!")
    click(board, "answer")
    wait_for_page(page.reload() and page)
    expect(board).to_contain_text("Puzzle 2 of")
    second = puzzles(name)[1]
    make_move(board, second.position().view(second.player), second.answers[0])
    expect(board).to_contain_text("Yes!")
    expect(page.get_by_text("1 solved")).to_be_visible()
