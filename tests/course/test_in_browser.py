"""The course as a visitor meets it."""

import json
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from support.boards import click
from support.browser import serve, wait_for_page
from support.cable import cable_to
from support.course import PROGRESS_KEY, board_of, solve
from support.documents import SAMPLES
from tentacles_nb.course.catalogue import exercises, find, steps
from tentacles_nb.course.pages import pages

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
    shown = page.locator(f'.page-steps [data-best="{exercise.id}"]')
    expect(shown).to_have_attribute("aria-label", f"{stars} of 3 stars")


def test_the_hub_leads_on_from_saved_progress_and_can_reset_it(app, page):
    app.open(page, "reef/index.ipynb")
    reef = page.locator(".tn-shelf.lessons")
    go_on = page.locator(".tn-go-on b")
    expect(go_on).to_have_text("Learn to play in 15 minutes")
    store(page, (SAMPLES / "progress-2.json").read_text())
    assert page.evaluate("tentaclesProgress.read().work")["reef/grow-a-chain"]["help"] == "hint"
    store(page, SAMPLE)
    expect(reef.get_by_role("link", name="Offers and chains")).to_contain_text("5 of 24")
    expect(go_on).to_have_text("Go on: Turn a corner")

    other = app.open(
        page.context.new_page(), f"reef/{page.locator('.tn-go-on').get_attribute('href')}"
    )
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
    app.open(page, f"{SHORT_LESSON}#{CALL.anchor}")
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
        assert stored(page)["stars"] == {CALL.id: 3}
        click(board, "again")
    click(board, "hint")
    solve(board, CALL)
    wait_for_page(page.reload() and page)
    expect_stars(page, CALL, 3)


def test_help_is_kept_over_a_dropped_socket_and_a_reload_until_a_reset(app, page):
    board = board_of(page, CALL.id)
    with cable_to(app) as (url, cable):
        page.goto(f"{url}voila/render/{SHORT_LESSON}#{CALL.anchor}")
        click(wait_for_page(page), "hint")
        cable.unplug()
        expect(page.locator("body")).to_have_attribute("data-page", "lost")
        cable.plugged = True
        expect(board).not_to_contain_text(CALL.hint)
        expect(board.locator("[data-effort]")).to_have_attribute("data-effort", "hint:2")
        wait_for_page(page.reload() and page)
        solve(board, CALL)
        expect_stars(page, CALL, 2)
        expect(board).to_contain_text(re.compile("Solved! ★★(?!★)"))
        work = stored(page)["work"][CALL.id]
        assert (work["tries"], work["help"], work["title"]) == (1, "hint", CALL.title)

        page.evaluate("tentaclesProgress.change((data) => tentaclesProgress.forget(data, ''))")
        click(board, "again")
        expect_stars(page, CALL, 0)
        solve(board, CALL)
        expect_stars(page, CALL, 3)
        page.goto("about:blank")
    page.problems[:] = [each for each in page.problems if "WebSocket" not in each]


def test_a_lesson_is_one_step_at_a_time_and_the_address_names_it(app, page):
    def is_at(title):
        expect(page.locator(".page-step:visible h2")).to_have_text([title])
        assert unquote(page.url).endswith(f"#{title.replace(' ', '-')}")

    own = [each for each in exercises("reef") if each.lesson == "06-ending"]
    app.open(page, SHORT_LESSON)
    onward = page.get_by_role("link", name="Next →")
    for exercise in own[:2]:
        is_at(exercise.title)
        expect(onward).to_be_hidden()
        solve(board_of(page, exercise.id), exercise)
        page.mouse.move(0, 0)
        onward.click()
    page.go_back()
    is_at(own[1].title)
    wait_for_page(page.reload() and page)
    is_at(own[1].title)
    page.get_by_role("link", name="Rules", exact=True).click()
    wait_for_page(page).get_by_role("link", name=f"Try it: {CALL.title}").first.click()
    is_at(CALL.title)
    page.goto("about:blank")
    app.open(page, SHORT_LESSON)
    is_at(CALL.title)

    page.get_by_role("link", name="The end of the lesson").click()
    expect(page.get_by_role("link", name="a step that is left")).to_be_visible()
    for earned, cheer in [(own, "Lesson complete!"), (None, "The whole course, complete!")]:
        ids = [e.id for e in earned] if earned else [id for p in pages("reef") for id in steps(p)]
        store(page, json.dumps({"stars": dict.fromkeys(ids, 1)}))
        expect(page.locator(".page-cheer strong:visible")).to_have_text([cheer])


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
    wait_for_page(page).get_by_role("link", name="Go to Consentacle").click()
    page.wait_for_url("**/consentacle/index.ipynb")
    lesson = wait_for_page(page).get_by_role("link", name="The five steps")
    expect(lesson).to_be_hidden()
    page.get_by_role("button", name="I am an adult").click()
    lesson.click()
    page.wait_for_url("**/02-five-steps.ipynb#*")
    expect(wait_for_page(page).locator("h1")).to_be_visible()
    expect(page.get_by_role("heading", name="For adults")).to_be_hidden()


def test_a_reef_only_hub_sends_nothing_of_the_other_game(page):
    frames = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(str(data))))
    with serve("--only", "reef") as server:
        pages = [server.open(page, f"{each}index.ipynb").content() for each in ("", "reef/")]
        sent = "".join([*pages, *frames]).lower()
        page.goto("about:blank")
    assert "offers and chains" in sent
    assert "consentacle" not in sent
