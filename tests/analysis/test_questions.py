"""The parts of the notebooks that ask a question."""

from playwright.sync_api import expect


def test_a_guess_and_sliders_answer_on_a_page_that_had_a_progress_bar(scratch, page):
    source = """
import tentacles_nb as tn
from tentacles_nb.analysis.questions import Guess, sliders
from tentacles_nb.analysis.progress import status_line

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
