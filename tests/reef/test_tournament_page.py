"""A tournament's page, opened from a file."""

import json

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.browser import PHONE
from tentacles_nb.analysis import tournament
from tentacles_nb.files.records import load
from tentacles_nb.screens.html import asset

HOUSE_RULES = {"cols": 8, "rows": 7, "trade_face_up": True, "hand_size": 5, "diagonals": True}
HOUSE_RULES |= {"opening_bonus": 7, "head_start": (0, 3), "oyster": 2}
ODD = "</script><img src=x onerror=alert(1)>&amp;"


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    def frail(view):
        if view.moves_made > 8:
            raise ValueError(ODD)
        return "pass"

    bots = {"strong": "strong", "greedy": "greedy", ODD: frail}
    result = tournament("reef", bots, 2, forfeit=True, seconds=90)
    result.save_page(path := tmp_path_factory.mktemp("event") / "page.html")
    return result, path.as_uri()


def test_any_game_can_be_found_watched_and_saved(page, event):
    result, address = event
    page.goto(address)
    expect(page.locator(".standings .name")).to_have_text(["strong", "greedy", ODD])
    expect(page.locator(".standings li").last).to_contain_text("4 forfeited")
    page.get_by_label("strong won 100% against greedy").click()
    page.locator("#games a").last.click()
    game = result.runs["greedy", "strong"].game(0)
    page.get_by_role("button", name="End").click()
    expect(page.locator("#players b")).to_have_text([f"{n} pearls" for n in game.scores])
    page.wait_for_url(f"**-{game.moves_made}")
    page.reload()
    expect(page.locator("#told")).to_contain_text("strong wins.")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save record").click()
    assert load(saved.value.path()) == game
    page.go_back()
    expect(page.locator("#games")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_be_hidden()


def test_a_fault_opens_where_it_happened_and_its_words_stay_text(new_page, event):
    page = new_page(**PHONE)
    page.goto(event[1])
    page.get_by_role("link", name="4 games: see one").click()
    expect(page.locator("#told")).to_contain_text(f"raised ValueError: {ODD}")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("options", [{}, HOUSE_RULES])
def test_the_pages_replay_agrees_with_the_engine_at_every_move(page, options):
    script = asset("reef/tournament/steps.js").replace("export ", "")
    for bots in (["strong", "random"], ["greedy", "waiter"]):
        run = tn.analysis.simulate("reef", bots, 3, **options)
        for number in range(len(run)):
            record, game = run.record(number) | {"names": bots}, run.game(number)
            steps = page.evaluate(
                f"record => {{ {script}; return JSON.stringify(stepsOf(record, String)) }}", record
            )
            now = game.setup.start()
            for step, (player, move) in zip(json.loads(steps)[1:], game.history, strict=True):
                now = now.play(player, move)
                reef = [c.get("critter") and (c["critter"], c["up"]) for c in step["reef"]]
                faces = zip(now._state.reef, now.view(None).public.faces, strict=True)
                assert reef == [critter and (str(critter), bool(up)) for critter, up in faces]
                assert step["hands"] == [list(map(str, now.view(p).hand)) for p in (0, 1)]
                assert tuple(step["pearls"]) == now.scores


def test_a_game_with_no_page_says_so():
    with pytest.raises(tn.SetupError, match="has no tournament page"):
        tn.analysis.Tournament("consentacle", {}).page()
