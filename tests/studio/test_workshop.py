"""The card workshop."""

import html
import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, send, tap, targets, words
from support.browser import PATIENCE, wait_for_page
from support.course import accept_notice
from support.documents import SAMPLES
from support.files import ODD_SETS
from support.layout import faults, faults_at_every_size, resize
from support.visitor import on_disk
from tentacles_nb import files, studio
from tentacles_nb.files import sheets
from tentacles_nb.files.formats import formats_of
from tentacles_nb.reef.printing.page import print_page
from tentacles_nb.studio.designing import figures


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(figures, "GAMES", (24,))


@pytest.fixture
def no_report(monkeypatch):
    monkeypatch.setattr(figures, "advance", lambda *_: (b"", 1, "", ""))


def draft_of(shop):
    return json.loads(shop.screen.draft.text)


def set_rules(shop, **chosen):
    send(shop, fields={"draft": json.dumps(draft_of(shop) | {"rules": chosen})})


@pytest.mark.parametrize("cards", ODD_SETS.values(), ids=ODD_SETS)
def test_the_tables_hold_any_set_as_it_is(cards):
    assert studio.workshop(cards.game, cards).cards == cards


def test_the_report_fills_in_and_is_the_one_that_python_gives(monkeypatch):
    monkeypatch.setattr(figures, "STEP_SECONDS", 0)
    shop, scenes = studio.workshop("reef", head_start=(30, 0)), []
    monkeypatch.setattr(shop.screen, "changed", lambda: scenes.append(str(shop.screen.draw())))
    send(shop, open=True)
    waiting = [scene.count("Playing the games…") for scene in scenes if "tn-finding" in scene]
    assert waiting == sorted(waiting, reverse=True) and len(set(waiting)) > 5 and not waiting[-1]
    shown = html.unescape(scenes[-1]).replace("\N{NO-BREAK SPACE}", " ")
    report = tn.analysis.report("reef", 24, beside={}, **shop.design)
    assert all(each.sentence in shown for each in report) and report.warnings[0] in shown


def test_a_size_that_was_not_chosen_follows_the_deck(no_report):
    cards = files.read_cards("likes,pearls,count\nwild,0,12")
    shop = studio.workshop("reef", cards)
    assert shop.design == {"cards": cards, "cols": 3, "rows": 2}
    set_rules(shop, hand_size="0")
    assert shop.design == {"cards": cards, "cols": 4, "rows": 3, "hand_size": 0}
    set_rules(shop, cols="6", rows="4")
    assert "need 30 critters" in words(shop) and "once the rules are mended" in words(shop)
    set_rules(shop, players="4")
    assert "4 players need at least 13" in send(shop, click="save")[0][0]["trouble"]
    set_rules(shop, patience="many")
    assert "patience must be" in words(shop)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("reef", {"players": 3, "patience": None, "finale": False, "head_start": (0, 4, 0)}),
        ("consentacle", {"mode": "stare", "trust": (4, 0)}),
    ],
)
def test_a_design_is_saved_opened_and_played_with_its_rules(game, rules, no_report, tmp_path):
    shop, other = studio.workshop(game, **rules), studio.workshop(game)
    (data,) = (file[0] for reply, *file in tap(shop, "save") if "save" in reply)
    (tmp_path / "saved.toml").write_bytes(data)
    assert tn.load_design(tmp_path / "saved.toml") == shop.design == {"cards": shop.cards, **rules}
    send(other, data, upload="cards", name="Tide pool.toml")
    assert other.cards.name == "Tide pool"
    tap(other, "play", "start:together")
    assert other.game.options == tn.games.get(game).new_game(**rules).options


def test_an_extension_that_is_changed_shows_in_the_report():
    cards = tn.consentacle.house_cards().changed("tongue", cost=0)
    report = tn.analysis.report("consentacle", 100, levels=["greedy"], cards=cards, beside={})
    changed = [each.name for each in report if any(each.changes.values())]
    assert changed == ["Extension: Tongue"]


def test_the_pages_own_process_needs_no_numpy():
    program = "import sys, tentacles_nb as tn; tn.studio.workshop('reef').draw()"
    subprocess.run(
        [sys.executable, "-c", f"{program}; sys.exit('numpy' in sys.modules)"], check=True
    )


def test_a_fault_names_its_row_and_holds_back_the_cards():
    shop = studio.workshop("reef")
    draft = draft_of(shop)
    draft["rows"]["critters"][:2] = [{}, {"likes": "pink", "pearls": "1", "count": "1"}]
    send(shop, fields={"draft": json.dumps(draft)})
    assert str(shop.screen.bad_cards).startswith("Critters, row 2 has an unknown colour, 'pink'")
    assert "row 2" in send(shop, click="play")[0][0]["trouble"]
    with pytest.raises(tn.CardError):
        _ = shop.cards


def marked(shop):
    fault = re.search(r'<tn-editor [^>]*fault="([^"]*)"', json.loads(shop.scene)["frames"][-1][0])
    return json.loads(html.unescape(fault[1]))


@pytest.mark.parametrize("game", tn.games.NAMES)
def test_a_file_with_any_one_bad_cell_opens_with_that_cell_marked(game, no_report):
    shop, clean = studio.workshop(game), tn.load_cards(SAMPLES / f"{game}-1.csv")
    formats = formats_of(game)
    for table in formats.tables:
        for column in table.written:
            rows = formats.to_rows(clean.to_data())
            good = rows[table.key][1].get(column.name, "")
            rows[table.key][1][column.name] = "?" * 90
            data = sheets.write_csv(clean.name, formats.tables, rows).encode()
            send(shop, data, upload="cards", name="My cards.csv")
            fault = marked(shop)
            assert (fault["table"], fault["row"], fault["column"]) == (table.key, 1, column.name)
            draft = draft_of(shop)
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
def test_toml_and_short_tables_open_with_their_bad_cell_too(game, text, column, no_report):
    shop = studio.workshop(game)
    send(shop, text.encode(), upload="cards", name="cards.txt")
    assert marked(shop)["column"] == column


def test_a_file_that_the_tables_cant_show_leaves_the_draft_alone():
    shop = studio.workshop("reef")
    before = shop.cards
    for text in ('game = "reef"\ncritters = [{lieks = "red"}]', "no header", "likes,pearls,cuont"):
        assert send(shop, text.encode(), upload="cards", name="cards.txt")[0][0]["trouble"]
        assert shop.cards == before


def test_each_page_that_opens_a_file_says_what_it_left_out(no_report):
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
    assert "Mine: 16 critters and 8 tentacles, on 3 sheets and a page of rules" in words(shop)
    assert "Lay the reef in 5 columns and 2 rows" in words(shop)


def test_no_single_act_destroys_a_draft(app, page):
    def cell(tab, row=1):
        return tab.get_by_label(f"Pearls, row {row}", exact=True)

    def drafts(tab):
        """The first two cells of each draft that can be chosen."""
        shelf, found = tab.locator(".tn-drafts"), set()
        for name in shelf.locator("b").all_text_contents():
            shelf.evaluate("(list) => (list.open = true)")
            shelf.get_by_text(name, exact=True).click()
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
    assert len(set(page.locator(".tn-drafts b").all_text_contents())) == 4

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete this draft").click()
    assert len(drafts(page)) == 3


def test_edit_compare_save_and_play(app, page, tmp_path):
    app.open(accept_notice(page), "consentacle/workshop.ipynb")
    satisfaction = page.locator(".tn-headlines > div", has_text="Satisfaction")
    expect(satisfaction).to_contain_text("printed", timeout=PATIENCE * 1000)

    page.get_by_label("Take, row 10").fill("-1")
    expect(page.get_by_role("alert").filter(has_text="Action cards, row 10: take")).to_be_visible()
    expect(page.locator("tr.bad th")).to_have_text("10")
    page.get_by_label("Take, row 10").fill("0")
    page.get_by_text("How long a game is").click()
    expect(satisfaction.get_by_label("lower")).to_be_visible(timeout=PATIENCE * 1000)
    expect(page.locator(".tn-finding").first).to_be_hidden()

    # On its way, the name is empty, and then another card's.
    long_name = "Touch of the Tip of a Very Long Arm"
    gaze = page.get_by_label("Card, row 2", exact=True)
    gaze.fill("")
    gaze.press_sequentially(long_name)
    assert gaze.evaluate("cell => cell.scrollHeight <= cell.clientHeight")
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
        page.get_by_role("button", name="Save the cards as CSV").click()
    saved = tn.load_cards(download.value.path())
    assert saved.card["<b>wave"] == ("<b>wave", (2, 0), "eye", (4, 0, 0, 0, 0))

    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_label("Card, row 12")).to_have_count(0)
    download.value.save_as(tmp_path / "My cards.csv")
    page.locator("input[type=file]").set_input_files(tmp_path / "My cards.csv")
    expect(page.get_by_label("Card, row 13")).to_have_value("Nod")
    page.get_by_role("button", name="Play it").click()
    page.get_by_role("button", name="With a bot").click()
    page.wait_for_url("**seat=*")
    assert on_disk(app, page.url.partition("seat=")[2]).setup.cards == saved


PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_rules_are_kept_with_the_draft_and_back_comes_back_to_it(app, page):
    app.open(page, "reef/index.ipynb")
    app.open(page, "reef/workshop.ipynb")
    diagonals, hand = page.get_by_label("diagonally"), page.get_by_label("Hand size")
    diagonals.check()
    hand.select_option("5")
    page.get_by_role("button", name="Undo").click()
    expect(hand).to_have_value("3")
    page.get_by_label("Likes, row 2", exact=True).evaluate(
        PASTE, "Copies\tNote\tColour\n9\tx\tblue"
    )
    expect(page.get_by_text("78 critters")).to_be_visible()
    expect(page.get_by_label("Likes, row 2", exact=True)).to_have_value("blue")
    page.reload()
    expect(diagonals).to_be_checked()

    for button, said in (("Print it", "78 critters and 8"), ("Play it", "may go diagonally")):
        page.get_by_role("button", name=button).click()
        expect(page.locator(".tn-back")).to_be_visible()
        expect(page.locator(".tn-surface:has(.tn-back)")).to_contain_text(said)
        page.go_back()
        expect(diagonals).to_be_checked()
        page.mouse.move(0, 0)
    click(page, "play")
    click(page, "back")
    page.wait_for_function("!history.state?.overWorkshop")

    click(page, "fresh")
    expect(diagonals).not_to_be_checked()
    hand.select_option("0")
    expect(page.get_by_label("Name", exact=True)).to_have_value("My cards 2")
    page.go_back()
    page.wait_for_url("**/index.ipynb")

    app.open(page, "reef/print.ipynb")
    page.get_by_text("Your drafts from the workshop (2)").click()
    page.get_by_text("My cards", exact=True).click()
    expect(page.get_by_text("My cards: 78 critters")).to_be_visible()
    expect(page.get_by_label("House rules")).to_contain_text("Chains may go diagonally")


@pytest.mark.parametrize("game", tn.games.NAMES)
def test_it_fits_every_screen(app, page, game):
    app.open(accept_notice(page), f"{game}/workshop.ipynb")
    page.get_by_label("Name", exact=True).fill(
        "The second deck of the Great Reef, with more shrimps"
    )
    page.locator(".tn-finding").first.wait_for(timeout=PATIENCE * 1000)
    page.get_by_text("Your drafts (1)").click()
    found = faults_at_every_size(page, "tn-workshop")
    tables = page.locator(".tn-editor-tabs button:visible").all()
    resize(page, "phone")
    for table in tables[1:]:
        table.click()
        found += faults(page, "tn-workshop")
    for pane in ("rules", "report"):
        click(page, f"pane:{pane}")
        found += faults(page, "tn-workshop")
    assert not found
