"""A second press does what the first did, or nothing: it never answers the next question."""

import pytest
from playwright.sync_api import expect

from support.boards import STOP_THE_CLOCK, click, settle
from support.browser import PHONE, wait_for_page
from support.course import accept_notice, board_of, solve
from support.visitor import on_disk, share, tables_in
from tentacles_nb import reef
from tentacles_nb.course.catalogue import find

SLOWLY = 550  # Milliseconds between two presses: too slow for a double click.


def pass_time(page, milliseconds):
    page.evaluate(f"clock += {milliseconds}")


def ready(control):
    """Long after any earlier press, so that this one isn't its second."""
    pass_time(control.page, 5000)
    expect(control).to_be_enabled()
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(control):
    control.page.mouse.dblclick(*ready(control))


def slow_clicks(control):
    page, point = control.page, ready(control)
    page.mouse.click(*point)
    settle(page)
    pass_time(page, SLOWLY)
    page.mouse.click(*point)


def enter_twice(control):
    ready(control)
    control.press("Enter")
    settle(control.page)
    pass_time(control.page, SLOWLY)
    control.page.keyboard.press("Enter")


each_way = pytest.mark.parametrize("way", [double_click, slow_clicks, enter_twice])


@pytest.fixture
def twice(new_page, way):
    page = accept_notice(new_page(reduced_motion="reduce", **PHONE))
    page.add_init_script(STOP_THE_CLOCK)

    def press(target):
        way(page.locator(f'[data-click="{target}"]:visible').first)
        settle(page)

    press.page = page
    return press


def stored(app, page):
    game = on_disk(app, page.url.partition("seat=")[2][:32])
    return tables_in(app), [f"{player} {move}" for player, move in game.history]


@each_way
def test_at_one_screen_no_curtain_is_lifted_and_no_game_is_stored_twice(app, twice):
    page = app.open(twice.page, "reef/play.ipynb")
    curtain = page.get_by_role("button", name="show my side")
    twice("start:together")
    games, _ = stored(app, page)
    twice("hand-over")
    twice("pass")
    expect(curtain).to_contain_text("Coral")
    twice("hand-over")
    for colour in ("red", "green", "blue", "yellow"):
        for target in (f"tentacle:{colour}", "spot:a1"):
            click(page, target)
        twice("spot:b1") if colour == "yellow" else click(page, "spot:b1")
    hide = page.get_by_role("button", name="Hide it and pass on").bounding_box()
    twice("hand-over")
    expect(curtain).to_contain_text("Inky")
    assert curtain.bounding_box()["x"] + curtain.bounding_box()["width"] < hide["x"]
    for _ in range(2):
        click(page, "hand-over")
        twice("call")
        twice("sure")
    assert len(stored(app, page)[1]) == 7
    twice("again")
    expect(curtain).to_be_visible()
    assert stored(app, page) == (games + 1, [])


@each_way
def test_with_open_hands_nobody_answers_for_their_partner(app, twice):
    page = app.open(twice.page, "consentacle/play.ipynb")
    click(page, "start:together")
    twice("yes")
    assert stored(app, page)[1] == ["0 yes"]
    twice("yes")
    twice("keep")
    click(page, "keep")
    for _ in range(2):
        click(page, "card:0")
        twice("play")
    twice("go")
    assert [move.split()[1] for move in stored(app, page)[1][2:]] == [
        *("keep", "keep", "play", "play", "go")
    ]


@each_way
def test_a_lesson_goes_on_by_one_step_and_a_quiz_by_one_question(app, twice, way):
    page, first = app.open(twice.page, "reef/01-offers.ipynb"), find("reef/make-an-offer")
    solve(board_of(page, first.id), first)
    way(page.get_by_role("link", name="Next →"))
    expect(page.get_by_role("heading", name="Grow a chain")).to_be_visible()
    assert page.locator(".picked:visible, .refusal:visible").count() == 0

    page.goto(app.page_url("reef/07-whole-game.ipynb#The-quiz"))
    wait_for_page(page)
    twice("start")
    for number in (1, 2):
        expect(page.get_by_text(f"Question {number} of")).to_be_attached()
        expect(page.locator(".tn-answers .right")).to_have_count(0)
        twice("answer:0")
        twice("next")


@each_way
def test_an_offer_is_neither_made_nor_closed_by_a_second_press(app, twice):
    seats = share(app, reef.new_game(seed=1), ["Ada", "Bo"])
    page = app.open(twice.page, f"reef/play.ipynb?seat={seats['0']}")
    click(page, "spot:a1")
    twice("offer")
    assert stored(app, page)[1] == []
    twice(page.locator("[data-click^='offer:']").get_attribute("data-click"))
    assert [move.split()[1] for move in stored(app, page)[1]] == ["offer"]
    twice("done")
    assert [move.split()[1] for move in stored(app, page)[1]] == ["offer", "done"]


def test_a_key_pressed_twice_answers_for_one_partner(app, page):
    page.add_init_script(STOP_THE_CLOCK)
    app.open(accept_notice(page), "consentacle/play.ipynb")
    for target in ["start:together", *["yes"] * 2, *["keep"] * 2, *["card:0", "play"] * 2]:
        click(page, target)
    for _ in range(2):
        page.keyboard.press("g")
        settle(page)
    assert sum(move.endswith("go") for move in stored(app, page)[1]) == 1
