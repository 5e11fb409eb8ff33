"""Whole games by clicks under Voilà, and a board by keyboard in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from support.boards import click, make_move, settle
from support.browser import recorded, serious_findings, wait_until, write_notebook
from support.course import accept_notice
from tentacles_nb import bots, consentacle, reef

PRELUDE = "import tentacles_nb as tn\nfrom tentacles_nb import consentacle, reef\n"


@pytest.mark.parametrize(("engine", "second"), [(reef, "grabber"), (consentacle, "random")])
def test_a_whole_game_from_the_form_to_play_again(app, new_page, engine, second):
    page, game = new_page(reduced_motion="reduce"), engine.new_game(seed=5)
    accept_notice(page)
    app.open(page, f"{game.name}/play.ipynb")
    for fold in ("Players", "Cards"):
        page.locator("summary", has=page.get_by_text(fold, exact=True)).click()
    page.get_by_role("textbox").first.fill("<b>Ari</b>")
    page.get_by_label("Seed").fill("5")
    page.get_by_role("button", name="Together at this screen").click()
    board = page.locator("#page")
    page.wait_for_url("**seat=*")
    players = [bots.make(game.name, name, 0) for name in ("greedy", second)]
    while not game.is_over:
        settle(board)
        prompt = board.locator(".tn-prompt").inner_text()
        player = game.to_act[-1] if prompt.startswith("Dup") else game.to_act[0]
        move = players[player].choose(game.view(player))
        make_move(board, game.view(player), move)
        game = game.play(player, move)
    total = max(game.scores) if engine is reef else sum(game.scores)
    expect(board.locator(".tn-headline")).to_contain_text(re.compile(rf"\b{total} "))
    expect(board).to_contain_text("<b>Ari</b>")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Play again").click()
    expect(page.locator(".tn-headline")).to_have_count(0)


def test_keyboard_play_in_jupyterlab(lab, page):
    source = PRELUDE + "tn.board(reef.new_game(2, 2, 1, deal=['2r'] * 8), ['human', 'greedy'])"
    write_notebook(lab.notebooks / "keys.ipynb", source)
    lab.open(page, "keys.ipynb")
    lab.run_all(page)
    settle(page)
    cells = page.locator(".jp-Cell").count()
    page.locator('[data-click="spot:a1"]').focus()
    for key in ["x", "d", "d", "a", "m", "r", "o", "Enter", "ArrowRight", "Space", "1", "d"]:
        page.keyboard.press(key)
        settle(page)
    expect(page.locator(".tn-headline")).to_have_text("Inky wins with 6 pearls!")
    expect(page.locator(".tn-surface [aria-live]")).to_contain_text("Inky gains 6 pearls")
    assert page.locator(".jp-Cell").count() == cells


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_a_swap_slides_unless_motion_is_reduced(scratch, new_page, motion, moving):
    page = new_page(reduced_motion=motion)
    scratch(page, PRELUDE + "tn.board(reef.new_game(1, seed=1))")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...all) {
            moved.push(this.dataset.at);
            return animate.apply(this, all);
        };
    }""")
    make_move(page, reef.new_game(1, seed=1).view(0), "swap a1 c2")
    assert sorted(page.evaluate("moved")) == (["a1", "c2"] if moving else [])


def test_a_failing_callback_and_a_lost_kernel_show_a_message(scratch, scratch_app, page):
    frames = recorded(page)
    source = """
class Faulty:
    def choose(self, view):
        raise KeyError(view.hand)

import os
board = tn.board(reef.new_game(seed=1), ['human', Faulty()])
board.presenter.press_log = lambda: os._exit(1)
board"""
    scratch(page, PRELUDE + source)
    click(page, "pass")
    expect(page.locator(".tn-trouble")).to_have_text(re.compile(r"went wrong \(KeyError\)\. All"))
    wait_until(lambda: "Traceback" in scratch_app.output(), "the log")
    assert "Traceback" not in "".join(frames)
    page.locator('[data-click="log"]').click()
    expect(page.locator(".tn-trouble")).to_contain_text("isn't answering")
    page.problems.clear()
