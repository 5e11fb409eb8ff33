"""The course as a visitor meets it."""

import json

import pytest
from playwright.sync_api import expect

from support.boards import click
from support.browser import serve, wait_for_page
from support.course import PROGRESS_KEY, board_of, solve
from support.documents import SAMPLES
from tentacles_nb.course.catalogue import find

SAMPLE = (SAMPLES / "progress-1.json").read_text()
FIRST = find("reef/make-an-offer")
SHORT_LESSON = "reef/06-ending.ipynb"
CALL = find("reef/call")


@pytest.fixture
def page(new_page):
    return new_page(reduced_motion="reduce")


def stored(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", PROGRESS_KEY))


def store(page, text):
    """Change the storage as another tab would."""
    page.evaluate(
        "([key, text]) => { localStorage.setItem(key, text); dispatchEvent(new Event('storage')) }",
        [PROGRESS_KEY, text],
    )


def expect_stars(page, exercise, stars):
    shown = board_of(page, exercise.id).locator("tn-stars").get_by_role("img")
    expect(shown).to_have_attribute("aria-label", f"{stars} of 3 stars")


def test_the_hub_leads_on_from_saved_progress_and_can_reset_it(app, page):
    app.open(page, "index.ipynb")
    reef = page.get_by_role("region", name="Reef Friends")
    go_on = reef.locator(".tn-go")
    expect(go_on).to_have_text("Learn to play in 15 minutes")
    store(page, SAMPLE)
    expect(reef.get_by_role("link", name="Offers and chains")).to_contain_text("5 of 24")
    expect(go_on).to_have_text("Go on: Turn a corner")

    other = app.open(page.context.new_page(), go_on.get_attribute("href"))
    expect(other.get_by_role("heading", name="Turn a corner")).to_be_in_viewport()
    expect_stars(other, FIRST, 3)
    solve(board_of(other, "reef/turn-a-corner"), find("reef/turn-a-corner"))
    expect(go_on).to_have_text("Go on: A refusal")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset my progress").click()
    expect(go_on).to_have_text("Learn to play in 15 minutes")
    expect_stars(other, FIRST, 0)
    other.goto("about:blank")


def test_stars_outlast_damage_a_worse_try_and_a_reload(app, page):
    app.open(page, SHORT_LESSON)
    board = board_of(page, CALL.id)
    damaged = [
        "{not json",
        "null",
        "[1]",
        '{"stars":"x","accepted":7}',
        '{"stars":{"reef/call":9}}',
    ]
    for text in damaged:
        store(page, text)
        expect_stars(page, CALL, 0)
        solve(board, CALL)
        assert stored(page) == {"version": 1, "stars": {CALL.id: 3}, "accepted": []}
        click(board, "again")
    click(board, "hint")
    solve(board, CALL)
    expect(board).to_contain_text("Solved! ★★")
    wait_for_page(page.reload() and page)
    expect_stars(page, CALL, 3)


def test_blocked_storage_breaks_nothing(app, page):
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied", "SecurityError") } })"""
    )
    app.open(page, "consentacle/01-asking.ipynb")
    page.get_by_role("button", name="I am an adult").click()
    ask = find("consentacle/ask-first")
    solve(board_of(page, ask.id), ask)
    expect_stars(page, ask, 3)


def test_the_notice_comes_first_and_is_remembered(app, page):
    app.open(page, "consentacle/07-whole-game.ipynb")
    expect(page.get_by_role("heading", name="For adults")).to_be_visible()
    expect(page.locator("h1")).to_be_hidden()
    page.get_by_role("link", name="No thanks").click()
    page.wait_for_url("**/index.ipynb")
    lesson = wait_for_page(page).get_by_role("link", name="The five steps")
    expect(lesson).to_be_hidden()
    page.get_by_role("button", name="I am an adult").click()
    lesson.click()
    page.wait_for_url("**/02-five-steps.ipynb")
    expect(wait_for_page(page).locator("h1")).to_be_visible()
    expect(page.get_by_role("heading", name="For adults")).to_be_hidden()


def test_a_reef_only_hub_sends_nothing_of_the_other_game(page):
    frames = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(str(data))))
    with serve("--only", "reef") as server:
        server.open(page, "index.ipynb")
        sent = "".join([page.content(), *frames]).lower()
        page.goto("about:blank")
    assert sent.count("offers and chains") >= 2
    assert "consentacle" not in sent


def test_the_hubs_links_open_notebooks_in_jupyterlab(lab, page):
    lab.open(page, "index.ipynb")
    lab.run_all(page)
    with page.context.expect_page() as opened:
        page.locator(".tn-lessons").get_by_role("link", name="The finale").click()
    expect(opened.value.locator(".jp-Notebook h1:visible")).to_contain_text("The finale")
