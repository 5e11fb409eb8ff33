"""The page around the notebooks, and the life of its kernel."""

import re

from playwright.sync_api import expect

from support.boards import click
from support.browser import PATIENCE, code, markdown, wait_for_page, wait_until, write_notebook
from support.cable import cable_to
from support.course import board_of, solve
from tentacles_nb.course.catalogue import find

BUTTON = "import ipywidgets\nipywidgets.Button(description='Hello')"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def test_the_theme_follows_the_system_unless_the_address_names_one(new_page, scratch):
    page = scratch(new_page(color_scheme="dark"), markdown("# Hello"))
    assert page.evaluate(BACKGROUND) == "rgb(17, 17, 17)"
    page.emulate_media(color_scheme="light")
    page.wait_for_function(f"{BACKGROUND} === 'rgb(255, 255, 255)'")
    page.goto(page.url + "?theme=dark")
    assert page.evaluate(BACKGROUND) == "rgb(17, 17, 17)"
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.emulate_media(media="print")
    assert page.evaluate(BACKGROUND) == "rgb(255, 255, 255)"


def test_a_reloaded_or_closed_tab_leaves_no_kernel_and_nothing_in_the_log(
    page, scratch, scratch_app
):
    before, log = set(scratch_app.kernels()), scratch_app.output()
    scratch(page, BUTTON)
    (first,) = set(scratch_app.kernels()) - before
    page.reload()
    wait_for_page(page)
    wait_until(lambda: not first.is_running(), "the reloaded page's kernel to stop", 30)
    (second,) = set(scratch_app.kernels()) - before
    page.close(run_before_unload=True)
    wait_until(lambda: not second.is_running(), "the closed page's kernel to stop", 30)
    assert scratch_app.output() == log


def test_other_widgets_and_formulas_get_voila_s_front_end_beside_our_boards(page, scratch):
    other = """
import ipywidgets as w, tentacles_nb as tn
out, button = w.Output(), w.Button(description="Hello")
button.on_click(lambda _: out.append_stdout("pressed"))
with out:
    print("caught")
w.VBox([button, out, tn.board(tn.reef.new_game(seed=1))])"""
    picture = "from IPython.display import Markdown\nMarkdown('**bold**')"
    scratch(page, markdown("$x^2$"), other, picture, "tn.board(tn.reef.new_game(seed=2))")
    page.get_by_role("button", name="Hello").click()
    expect(page.locator(".widget-output")).to_have_text(re.compile(r"caught\s*pressed"))
    expect(page.locator(".page-rich strong", has_text="bold")).to_be_visible()
    expect(page.locator("mjx-container")).to_be_visible()
    for board in (page.locator(".widget-vbox"), page.locator(".page-widget").last):
        click(board, "hand-over")
        expect(board.locator('[data-click="pass"]')).to_be_visible()


def test_a_front_end_that_never_draws_its_widget_offers_a_reload(page, scratch_app):
    missing = '{"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}}'
    write_notebook(scratch_app.notebooks / "gone.ipynb", f"display({missing}, raw=True)")
    page.clock.install()
    page.goto(scratch_app.page_url("gone.ipynb"))
    page.wait_for_function("window.jupyterapp")
    wait_until(lambda: page.clock.fast_forward(19000) or page.locator("#page-lost").is_visible())
    expect(page.get_by_role("button", name="Reload")).to_be_visible()
    page.problems.clear()


def test_code_is_shown_or_folded_as_its_tag_says_and_printed_text_stays_text(page, scratch):
    cells = code("one = 1", "show-code"), code("two = 2", "fold-code"), "print('<b>', one + two)"
    scratch(page, *cells)
    expect(page.get_by_text("one = 1")).to_be_visible()
    expect(page.get_by_text("<b> 3")).to_be_visible()
    expect(page.get_by_text("two = 2")).to_be_hidden()
    page.get_by_text("Show the code").click()
    expect(page.get_by_text("two = 2")).to_be_visible()


def test_a_lesson_outlives_a_dropped_connection_and_its_links_stay_in_the_tab(page, app):
    with cable_to(app) as (url, cable):
        page.goto(url + "voila/render/reef/rules.ipynb")
        wait_for_page(page).get_by_role("link", name="Try it: Make an offer").first.click()
        page.wait_for_url("**/*.ipynb#*")
        click(wait_for_page(page), "hint")
        cable.unplug()
        expect(page.locator("#page-lost")).to_contain_text("connection was lost")
        cable.plugged = True
        expect(page.locator("#page-lost")).to_be_hidden()
        exercise = find("reef/make-an-offer")
        solve(board_of(wait_for_page(page), exercise.id), exercise)
        expect(page.get_by_text("Solved!").first).to_be_visible()
        page.get_by_role("link", name="The end of the lesson").click()
        page.get_by_role("link", name="Next:").click()
        assert wait_for_page(page).context.pages == [page]
        page.goto("about:blank")
    page.problems.clear()  # the browser notes each refused connection


def test_an_analysis_page_judges_a_guess_and_follows_a_slider(page, app):
    app.open(page, "reef/first-seat.ipynb")
    page.get_by_role("button", name="That's my guess").first.click()
    expect(page.locator(".tn-answer")).to_be_visible()
    sliders = page.locator(".page-widget:has(input[type=range]):has(figure)").last
    before = sliders.locator("[role=img]").first.get_attribute("aria-label")
    sliders.locator("input[type=range]").first.press("ArrowLeft")
    expect(sliders.locator("[role=img]").first).not_to_have_attribute(
        "aria-label", before, timeout=PATIENCE * 1000
    )
