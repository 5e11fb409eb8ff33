"""Each notebook, loaded as a page of the app. Loading is slow, so one visit checks it all."""

import json
import re
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.browser import PHONE, recorded, serious_findings
from support.course import PROGRESS_KEY, accept_notice, board_of, solve
from support.documents import NOTEBOOK_NAMES, NOTEBOOKS

ERRORS = ".page-error, .jupyter-widgets-error-widget, [data-mime-type$='jupyter.stderr']"
LINKS = "[...document.querySelectorAll('#page a[href]')].map((link) => link.href)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
NO_SOCKET = r"index|/rules\.|/aid\.|/cards\."
UNDRAWN = ".page-widget:not(:has(.tn-surface[data-open])):visible"


def skip_every_guess(page):
    for guess in page.locator("[data-guess]").all():
        guess.get_by_role("button", name="Skip").click()


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_the_page_loads_clean_and_its_exercises_are_solved_by_clicks(app, new_page, name):
    page = new_page(reduced_motion="reduce")
    frames = recorded(accept_notice(page))
    app.open(page, name)
    assert bool(frames) <= (not re.search(NO_SOCKET, name)), "it opened a socket"
    skip_every_guess(page)
    expect(page.locator(UNDRAWN)).to_have_count(0)
    assert not app.kernels()
    assert page.locator(ERRORS).all_inner_texts() == [], app.output()
    assert page.locator("#page h1").count() == 1

    home = app.page_url("")
    for link in page.evaluate(LINKS):
        if link.startswith(app.url):
            assert (NOTEBOOKS / unquote(urlsplit(link.removeprefix(home)).path)).is_file(), link
    assert serious_findings(page) == []

    own = [each for each in tn.course.exercises() if name == f"{each.game}/{each.lesson}.ipynb"]
    for exercise in own:
        page.get_by_role("navigation", name="Steps").get_by_title(
            exercise.title, exact=True
        ).click()
        solve(board_of(page, exercise.id), exercise)
    progress = json.loads(page.evaluate("key => localStorage.getItem(key)", PROGRESS_KEY))
    assert progress.get("stars", {}) == {exercise.id: 3 for exercise in own}

    page.set_viewport_size(PHONE["viewport"])
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("body[data-jp-theme-light=false]")
    if not re.search("/0[1-5]-", name):  # Their boards are like those of "play tonight".
        assert serious_findings(page, only="color-contrast") == [], "in the dark, on a phone"
    assert page.evaluate(OVERFLOW) <= 0, "the page scrolls sideways on a phone"
