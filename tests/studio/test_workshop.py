"""The card workshop."""

import json

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import send, tap
from support.browser import PATIENCE
from support.course import accept_notice
from support.files import ODD_SETS
from tentacles_nb import files, studio
from tentacles_nb.studio import spread
from tentacles_nb.tables.store import Store


@pytest.mark.parametrize("cards", ODD_SETS.values(), ids=ODD_SETS)
def test_the_tables_hold_any_set_as_it_is(cards):
    assert studio.workshop(cards.game, cards).cards == cards


def test_the_spread_is_that_of_the_cards(monkeypatch):
    monkeypatch.setattr(spread, "GAMES", 50)
    shop = studio.workshop("reef", files.read_cards("likes,pearls,count\nwild,0,12"))
    send(shop, open=True)
    assert "Your cards: mean 0.0" in shop.scene
    assert "less than the house cards" in shop.scene
    assert "it is played 3 by 2" in shop.scene
    tap(shop, "trial:1")
    assert "4 players need at least 13 critters" in shop.scene


def test_a_fault_names_its_row_and_holds_back_the_cards():
    shop = studio.workshop("reef")
    draft = json.loads(shop.screen.editor.draft)
    draft["rows"]["critters"][:2] = [{}, {"likes": "pink", "pearls": "1", "count": "1"}]
    send(shop, fields={"draft": json.dumps(draft)})
    assert shop.screen.fault.startswith("Critters, row 2 has an unknown colour, 'pink'")
    assert "row 2" in send(shop, click="play")[0][0]["trouble"]
    with pytest.raises(tn.CardError):
        _ = shop.cards


def test_edit_compare_save_and_play(app, page):
    app.open(accept_notice(page), "consentacle/workshop.ipynb")
    expect(page.get_by_text("The same scores as")).to_be_visible(timeout=PATIENCE * 1000)

    page.get_by_label("Take, row 10").fill("-1")
    expect(page.get_by_role("alert").filter(has_text="Action cards, row 10: take")).to_be_visible()
    expect(page.locator("tr.bad th")).to_have_text("10")
    page.get_by_label("Take, row 10").fill("0")
    expect(page.get_by_text("less than the house cards")).to_be_visible()

    page.get_by_role("button", name="Add a row").click()
    page.get_by_label("Card, row 12").evaluate(
        """(cell) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "<b>Wave\\t2\\t0\\tEye\\t4\\r\\nNod\\t1\\t1\\r\\n");
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(page.get_by_text("decks of 22 and 20")).to_be_visible()
    page.get_by_role("button", name="Remove row 12").click()
    expect(page.get_by_text("decks of 20 and 20")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("decks of 22 and 20")).to_be_visible()

    page.reload()
    expect(page.get_by_label("Card, row 12")).to_have_value("<b>Wave")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    saved = tn.load_cards(download.value.path())
    assert saved.card["<b>wave"] == ("<b>wave", (2, 0), "eye", (4, 0, 0, 0, 0))

    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_label("Card, row 12")).to_have_count(0)
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.get_by_label("Card, row 13")).to_have_value("Nod")
    page.get_by_role("button", name="Play with these cards").click()
    page.get_by_role("button", name="With a bot").click()
    page.wait_for_url("**seat=*")
    assert Store(app.data).open(page.url.partition("seat=")[2]).game.setup.cards == saved
