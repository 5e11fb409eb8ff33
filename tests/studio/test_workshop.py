"""The card workshop."""

import html
import json
import re

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import send, tap, targets, words
from support.browser import PATIENCE, wait_for_page
from support.course import accept_notice
from support.documents import SAMPLES
from support.files import ODD_SETS
from support.visitor import on_disk
from tentacles_nb import files, studio
from tentacles_nb.files import sheets
from tentacles_nb.files.formats import formats_of
from tentacles_nb.reef.printing.page import print_page
from tentacles_nb.studio import spread
from tentacles_nb.studio.parts import studio_of


@pytest.mark.parametrize("cards", ODD_SETS.values(), ids=ODD_SETS)
def test_the_tables_hold_any_set_as_it_is(cards):
    assert studio.workshop(cards.game, cards).cards == cards


def test_the_spread_is_that_of_the_cards(monkeypatch):
    monkeypatch.setattr(spread, "MOST_GAMES", 50)
    shop = studio.workshop("reef", files.read_cards("likes,pearls,count\nwild,0,12"))
    send(shop, open=True)
    assert "Your cards: mean 0.0" in shop.scene
    assert "less than the house cards" in shop.scene
    assert "it is played 3 by 2" in shop.scene
    tap(shop, "trial:1")
    assert "4 players need at least 13 critters" in shop.scene


@pytest.mark.parametrize("name", tn.consentacle.house_cards().extension)
def test_each_extension_moves_the_chart_also_beside_others(name, monkeypatch):
    monkeypatch.setattr(spread, "MOST_GAMES", 50)
    trial, house = studio_of("consentacle").trials[0], tn.consentacle.house_cards()
    assert "The same scores" in spread.compare(house, trial)
    assert "The same scores" not in spread.compare(house.changed(name, cost=0), trial)
    others = house.changed("eyes", cards=2)
    assert spread.compare(others.changed(name, cost=0), trial) != spread.compare(others, trial)


def test_a_trial_is_played_by_the_best_bot_that_is_quick():
    assert spread.strong_bot("consentacle") == "planner"
    assert spread.strong_bot("reef") == tn.bots.ladder("reef")[-2]


def test_a_fault_names_its_row_and_holds_back_the_cards():
    shop = studio.workshop("reef")
    draft = json.loads(shop.screen.editor.draft)
    draft["rows"]["critters"][:2] = [{}, {"likes": "pink", "pearls": "1", "count": "1"}]
    send(shop, fields={"draft": json.dumps(draft)})
    assert str(shop.screen.fault).startswith("Critters, row 2 has an unknown colour, 'pink'")
    assert "row 2" in send(shop, click="play")[0][0]["trouble"]
    with pytest.raises(tn.CardError):
        _ = shop.cards


def marked(shop):
    fault = re.search(r'<tn-editor [^>]*fault="([^"]*)"', json.loads(shop.scene)["frames"][-1][0])
    return json.loads(html.unescape(fault[1]))


@pytest.mark.parametrize("game", tn.games.NAMES)
def test_a_file_with_any_one_bad_cell_opens_with_that_cell_marked(game, monkeypatch):
    monkeypatch.setattr(spread, "compare", lambda *_: "")
    shop, clean = studio.workshop(game), tn.load_cards(SAMPLES / f"{game}-1.csv")
    formats = formats_of(game)
    for table in formats.tables:
        for column in table.written:
            rows = formats.to_rows(clean.to_data())
            good = rows[table.key][1].get(column.name, "")
            rows[table.key][1][column.name] = "?" * 90
            data = sheets.write_csv(clean.name, formats.tables, rows).encode()
            send(shop, data, upload="cards", name="cards.csv")
            fault = marked(shop)
            assert (fault["table"], fault["row"], fault["column"]) == (table.key, 1, column.name)
            draft = json.loads(shop.screen.editor.draft)
            draft["rows"][table.key][1][column.name] = good
            send(shop, fields={"draft": json.dumps(draft)})
            assert (marked(shop), shop.cards) == ({}, clean)


@pytest.mark.parametrize(
    ("game", "text", "column"),
    [
        ("reef", 'game = "reef"\ncritters = [{likes = ["pink"], pearls = 2}]', "likes"),
        ("reef", "likes,pearls\nred,#REF!", "pearls"),
        ("consentacle", 'game = "consentacle"\n[cards]\nnod = {count = 5, take = -1}', "take"),
        ("consentacle", "card,count\nNod,many", "human"),
    ],
)
def test_toml_and_short_tables_open_with_their_bad_cell_too(game, text, column):
    shop = studio.workshop(game)
    send(shop, text.encode(), upload="cards", name="cards.txt")
    assert marked(shop)["column"] == column


def test_a_file_that_the_tables_cant_show_leaves_the_draft_alone():
    shop = studio.workshop("reef")
    before = shop.cards
    for text in ('game = "reef"\ncritters = [{lieks = "red"}]', "no header", "likes,pearls,cuont"):
        assert send(shop, text.encode(), upload="cards", name="cards.txt")[0][0]["trouble"]
        assert shop.cards == before


def test_each_page_that_opens_a_file_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(spread, "compare", lambda *_: "")
    for page in (studio.workshop("reef"), studio.play_page("reef"), print_page()):
        send(page, b"likes,pearls,count,<i>\nred,2,40,7", upload="cards", name="cards.csv")
        assert "Column D, '<i>', is unknown" in words(page)
        assert ".xlsx" in page.scene
        send(page, b"likes,pearls,count\nred,2,40", upload="cards", name="cards.csv")
        assert "Column D" not in words(page)


def test_only_reef_friends_is_printed():
    assert "print" not in targets(studio.workshop("consentacle"))
    shop = studio.workshop("reef", files.read_cards("set name,Mine\nlikes,pearls,count\nred,2,16"))
    tap(shop, "print")
    assert "Mine: 16 critters and 8 tentacles, on 3 sheets" in words(shop)


def test_no_single_act_destroys_a_draft(app, page):
    def cell(tab, row=1):
        return tab.get_by_label(f"Pearls, row {row}", exact=True)

    def drafts(tab):
        """The first two cells of each draft that can be chosen."""
        shelf, found = tab.get_by_label("Your drafts"), set()
        shelf.focus()
        for value in shelf.locator("option:enabled").evaluate_all("o => o.map((o) => o.value)"):
            shelf.select_option(value)
            found.add((cell(tab).input_value(), cell(tab, 2).input_value()))
        return found

    key, released = (
        "tentacles-nb.workshop.1.reef",
        (SAMPLES / "reef-draft-1.json").read_text("utf-8"),
    )
    page.context.add_init_script(
        f"""if (location.protocol === "http:" && !localStorage.getItem("{key}"))
            localStorage.setItem("{key}", {json.dumps(released)})"""
    )
    app.open(page, "reef/workshop.ipynb")
    expect(cell(page)).to_have_value("7")
    page.get_by_role("button", name="Start again").click()
    expect(cell(page)).to_have_value("2")
    cell(page).fill("11")
    page.reload()
    expect(cell(wait_for_page(page))).to_have_value("11")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    other = app.open(page.context.new_page(), "reef/workshop.ipynb")
    expect(cell(other)).to_have_value("11")
    cell(other, 2).fill("22")
    cell(page, 2).fill("33")
    cell(other).fill("44")
    other.goto("about:blank")
    bad = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"likes,pearls\nred,55\nblue,x"}
    page.locator("input[type=file]").set_input_files(bad)
    expect(cell(page, 2)).to_have_attribute("aria-invalid", "true")
    cell(page, 2).fill("66")
    expect(page.locator("[aria-invalid], tr.bad, .tn-editor-fault:not(:empty)")).to_have_count(0)
    assert drafts(page) == {("7", "3"), ("11", "33"), ("44", "22"), ("55", "66")}

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete this draft").click()
    assert len(drafts(page)) == 3


def test_edit_compare_save_and_play(app, page):
    app.open(accept_notice(page), "consentacle/workshop.ipynb")
    expect(page.get_by_text("The same scores as")).to_be_visible(timeout=PATIENCE * 1000)

    page.get_by_label("Take, row 10").fill("-1")
    expect(page.get_by_role("alert").filter(has_text="Action cards, row 10: take")).to_be_visible()
    expect(page.locator("tr.bad th")).to_have_text("10")
    page.get_by_label("Take, row 10").fill("0")
    expect(page.get_by_text("less than the house cards")).to_be_visible()

    # On its way, the name is empty, and then another card's.
    long_name = "Touch of the Tip of a Very Long Arm"
    gaze = page.get_by_label("Card, row 2", exact=True)
    gaze.fill("")
    gaze.press_sequentially(long_name)
    assert gaze.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    page.get_by_role("button", name="Combos").click()
    expect(page.get_by_label("Second card, row 2")).to_have_value(long_name)
    expect(page.get_by_label("First card, row 3")).to_have_value("Touch")
    page.get_by_label("Combo, row 1", exact=True).fill("Long Look")
    page.get_by_role("button", name="Desires", exact=True).click()
    expect(page.get_by_label("Combo, row 1")).to_have_value("Long Look")
    page.get_by_role("button", name="Action cards").click()

    page.get_by_role("button", name="Add a row").click()
    page.get_by_label("Card, row 12").evaluate(
        """(cell) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "<b>Wave\\t2\\t0\\tEye\\t4\\r\\nNod\\t1\\t1\\r\\n");
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(page.get_by_text("decks of 22 and 20")).to_be_visible()
    page.get_by_role("button", name="Remove row 12").dblclick()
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
    assert on_disk(app, page.url.partition("seat=")[2]).setup.cards == saved
