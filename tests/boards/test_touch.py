"""A board under real touches on the smallest phone, and on other people's systems."""

import json

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import Finger, settle
from support.browser import serious_findings
from support.engine import moves
from support.visitor import on_disk, share
from tentacles_nb import reef
from tentacles_nb.screens.html import asset

SMALLEST = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
REEF = ["3r 2r 5g ? ? ?", "1rb 2b 5r ? ? ?", *["? ? ? ? ? ?"] * 2]
# Python hears nothing until `letGo()`.
HOLD = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
    window.letGo = () => { WebSocket.prototype.send = send; held.forEach((each) => each()); };
}"""


@pytest.fixture
def sit(app, new_page):
    def at(game=None, **options):
        game = game or reef.position(REEF, hand="2r 2g 2b", seed=1)
        seat = share(app, game, ["Ada", "Bo"])["0"]
        page = app.open(new_page(**{**SMALLEST, **options}), f"reef/play.ipynb?seat={seat}")
        settle(page)
        page.locator(".rf-table").evaluate("table => table.scrollIntoView()")
        page.made = lambda: [str(move) for _, move in on_disk(app, seat).history]
        return page

    return at


def test_drags_make_moves_and_never_scroll(sit):
    page = sit()
    finger, top = Finger(page), page.evaluate("scrollY")
    finger.drag("spot:c2", "spot:c1")
    finger.drag("hand:0", "spot:d1")
    finger.drag("spot:f4", (180, 5))
    finger.drag("tentacle:red", "spot:a2")
    assert len(page.made()) == 2
    finger.tap("offer:red")
    finger.drag("spot:a2", "spot:b2", "spot:a2", "spot:a1", "spot:b1", "spot:c1", "spot:d1")
    expect(page.locator(".rf-tally")).to_have_text("+13")
    assert page.made() == [
        *("swap yellow c1 c2", "trade blue 2r d1", "offer red a2"),
        *("share a1", "share b1", "share c1", "share d1"),
    ]
    assert page.evaluate("scrollY") == top


def test_a_scroll_moves_the_page_and_no_piece(sit):
    page = sit(reduced_motion="reduce")
    finger, bar = Finger(page), page.locator(".tn-bar").bounding_box()
    top = page.evaluate("scrollY")
    for swipe in (
        lambda: finger.flick("spot:c4", 120),
        lambda: finger.flick("hand:0", 170),
        lambda: finger.drag((100, bar["y"] + 20), (100, bar["y"] - 120)),
    ):
        page.evaluate(f"scrollTo(0, {top})")
        swipe()
        page.wait_for_function(f"scrollY > {top + 50}")
    assert page.made() == []
    expect(page.locator(".chosen")).to_have_count(0)


def test_a_touch_is_answered_before_python_has_heard_of_it(sit):
    page = sit(reduced_motion="reduce")
    finger = Finger(page)
    here, there = map(finger.middle, ("spot:c1", "spot:c2"))
    page.evaluate(HOLD)
    finger.down(here)
    finger.move(there)
    finger.up()
    assert finger.middle("spot:c1") == pytest.approx(there, abs=1)
    page.evaluate("letGo()")
    settle(page)
    finger.tap("tentacle:red", "spot:a1", "offer:red")
    page.evaluate(HOLD)
    for spot, tally in (("b1", "+5"), ("c1", "+10"), ("d1", "+10?")):
        page.locator(f'[data-at="{spot}"]').tap()
        expect(page.locator(".rf-tally")).to_have_text(tally)
    assert len(page.made()) == 2
    page.evaluate("letGo()")
    settle(page)
    assert page.made()[2:] == ["share b1", "share c1", "share d1"]


def test_a_long_reef_is_turned_to_fit_a_phone_and_a_finger_on_it_scrolls(sit):
    page = sit(reef.position(["2r " * 3 + "? " * 11, *["? " * 14] * 3], seed=1))
    finger, top = Finger(page), page.evaluate("scrollY")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    finger.tap("tentacle:red", "spot:a1", "offer:red")
    finger.drag("spot:a1", "spot:b1", "spot:c1")
    finger.tap("done")
    finger.drag("spot:e2", "spot:b2")
    page.wait_for_function(f"scrollY > {top + 50}")
    assert page.made() == ["offer red a1", "share b1", "share c1", "done"]


def test_the_recap_goes_step_by_step_even_with_reduced_motion(sit):
    page = sit(moves(reef.new_game(seed=1), "pass; swap red a1 b1; pass"), reduced_motion="reduce")
    page.evaluate("""() => {
        window.told = new Set();
        const remark = document.querySelector(".tn-remark");
        addEventListener("tn-painted", () => told.add(remark.innerText));
    }""")
    Finger(page).tap("recap")
    assert "Bo swaps a1 and b1 with red." in page.evaluate("[...told]")
    assert serious_findings(page) == []


def test_letter_keys_work_on_a_russian_keyboard(sit):
    page = sit()
    page.locator('[data-at="a1"]').focus()
    cdp = page.context.new_cdp_session(page)
    for key, code in (("к", "KeyR"), ("щ", "KeyO"), ("Enter", "Enter"), ("в", "KeyD")):
        cdp.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        settle(page)
    assert page.made() == ["offer red a1", "done"]


def test_a_contrast_theme_tells_a_chosen_card_and_a_lit_one_from_the_rest(sit):
    page = sit(forced_colors="active")

    def outlines(*spots):
        style = "card => getComputedStyle(card, '::before').outlineStyle"
        return [page.locator(f'[data-at="{spot}"]').evaluate(style) for spot in spots]

    Finger(page).tap("tentacle:red", "spot:a1")
    assert outlines("a1", "b1") == ["solid", "none"]
    Finger(page).tap("offer:red")
    assert outlines("b1", "c1") == ["dotted", "none"]


def test_a_board_in_a_shadow_root_has_its_styles_art_and_gestures(new_page):
    """That is how marimo draws a widget."""
    page, board = new_page(**SMALLEST), tn.board(reef.new_game(1, seed=1))
    page.set_content('<!doctype html><meta name="viewport" content="width=device-width"><p>')
    host = f"""
        const [state, shadow] = [{json.dumps(board.get_state(["scene", "assets"]))},
            document.querySelector("p").attachShadow({{ mode: "open" }})];
        const model = {{ get: (name) => state[name], on() {{}}, send: (m) => (window.sent = m) }};
        render({{ model, el: shadow.appendChild(document.createElement("div")) }});"""
    page.add_script_tag(content=asset("screens/surface.js") + host, type="module")
    page.wait_for_function("window.sent?.open")
    drawn = "uses => uses.map((use) => use.getBBox().width > 0)"
    assert page.locator(".rf-who use").evaluate_all(drawn) == [True] * 27
    finger = Finger(page)
    finger.down("spot:a1")
    finger.move("spot:c2")
    finger.up()
    assert page.evaluate("sent.drag") == ["spot:a1", "spot:c2"]
