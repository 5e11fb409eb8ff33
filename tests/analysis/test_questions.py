"""The parts of the notebooks that ask a question."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from support.boards import shown
from support.browser import code, markdown, wait_for_page, write_notebook
from tentacles_nb.analysis.questions import Guess, with_levels

ASKING = """
from tentacles_nb.analysis.questions import Guess
guess = Guess("How many?", range(11), "pearls")
guess"""
CELLS = (
    code(ASKING, "guess"),
    markdown("It is three."),
    code("print('Just', 1 + 2)", "fold-code"),
    "guess.verdict(3)",
)
TELLING = ("It is three.", "Just 3", "The answer: 3 pearls.")


def expect_answers(page, shown):
    for words in TELLING:
        expect(page.get_by_text(words).locator("visible=true")).to_have_count(int(shown))


def test_a_page_waits_for_the_guess_and_remembers_it(scratch, new_page):
    page = scratch(new_page(), *CELLS)
    expect_answers(page, False)
    expect(page.get_by_text("Show the code")).to_be_hidden()
    page.get_by_role("button", name="That's my guess").click()
    expect_answers(page, True)
    page.reload()
    expect(wait_for_page(page).get_by_text("You guessed 5 pearls. That was")).to_be_visible()

    other = new_page()
    other.goto(page.url)
    expect_answers(wait_for_page(other), False)
    other.get_by_role("button", name="Skip").click()
    expect_answers(other, True)
    expect(other.get_by_text("You guessed")).to_have_count(0)


def test_jupyterlab_waits_for_the_guess_too(lab, page):
    write_notebook(lab.notebooks / "asking.ipynb", *CELLS)
    lab.run_all(lab.open(page, "asking.ipynb"))
    expect(page.locator(".tn-study details")).to_be_attached()
    expect_answers(page, False)
    page.get_by_role("button", name="Skip").click()
    expect_answers(page, True)


@pytest.mark.parametrize(
    ("guessed", "at_least", "remark"),
    [
        (9, False, "too high"),
        (9, True, "You may be right"),
        (4, True, "Well guessed"),
        (0, True, "too low"),
    ],
)
def test_no_guess_is_too_high_for_a_lower_bound(guessed, at_least, remark):
    guess = Guess("How many?", range(11))
    verdict = guess.verdict(3, at_least=at_least)
    remarks = json.loads(unescape(re.search(r'data-remarks="(.*?)"', shown(verdict))[1]))
    assert remark in remarks[str(guessed)]
    assert ("at least 3" in verdict.scene) == at_least


def test_a_guess_and_sliders_answer_on_a_page_that_had_a_progress_bar(scratch, page):
    source = """
import tentacles_nb as tn
from tentacles_nb.analysis.questions import Guess, sliders
from tentacles_nb.core.progress import status_line

with status_line() as show:
    show("Half way", 0.5)
guess = Guess("How many?", range(11), "pearls")
guess"""
    answer = """
def spots(cols, finale):
    options = tn.reef.new_game(cols=cols, rows=20, finale=finale).view(0).public.options
    return f"{options.cols * options.rows} spots, finale {options.finale}"

sliders(spots, cols=("Columns", range(1, 5), 2), finale=("Finale", True))"""
    scratch(page, source, "guess.verdict(3)", answer)
    page.get_by_role("slider", name="How many?").press("ArrowRight")
    page.get_by_role("button", name="That's my guess").click()
    expect(page.get_by_text("You guessed 6 pearls. That was too high.")).to_be_visible()

    page.get_by_label("Finale").uncheck()
    page.get_by_role("slider", name="Columns").press("ArrowRight")
    expect(page.get_by_text("60 spots, finale False")).to_be_visible()
    page.get_by_role("slider", name="Columns").press("ArrowRight")
    expect(page.get_by_text("The deck can't fill this reef")).to_be_visible()


def test_a_label_gives_a_bots_level_on_the_form():
    values = {"against greedy": {"builder": 1, 8: 2}, "strong": 3, "grabber": 4}
    assert with_levels("reef", values) == {
        "against greedy (Steady)": {"builder (Keen)": 1, 8: 2},
        "strong": 3,
        "grabber": 4,
    }
    assert with_levels("reef", ["gentle", "search"]) == {
        "gentle": "gentle",
        "search (Expert)": "search",
    }
