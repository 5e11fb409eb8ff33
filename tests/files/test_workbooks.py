"""Workbooks. LibreOffice Calc 7.4 saved each file in libreoffice/."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tentacles_nb as tn
from support.documents import SAMPLES
from tentacles_nb import files
from tentacles_nb.files.cards import open_cards

pytestmark = pytest.mark.filterwarnings("error::tentacles_nb.CardWarning")
SAVED = Path(__file__).parent / "libreoffice"
CELLS = {"xlsx": "xl/worksheets/sheet1.xml", "ods": "content.xml"}
BLANKS = (
    b'<table:table-row><table:table-cell table:number-columns-repeated="16000"/>'
    b"<table:table-cell/></table:table-row>"
)


def altered(kind, change, others=lambda part: part):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(SAVED / f"stacked.{kind}") as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, (change if name == CELLS[kind] else others)(old.read(name)))
    return out.getvalue()


@pytest.mark.parametrize(
    "name", ["stacked.csv", "stacked.xlsx", "stacked.ods", "a-sheet-each.xlsx", "a-sheet-each.ods"]
)
def test_titles_formulas_totals_and_merged_cells_read_like_a_clean_file(name):
    clean = tn.load_cards(SAMPLES / "consentacle-1.csv")
    assert tn.load_cards(SAVED / name) == files.read_cards((SAVED / name).read_bytes()) == clean


@pytest.mark.parametrize("kind", CELLS)
def test_errors_are_not_empty_cells_and_no_sheet_is_left_out_unseen(kind):
    file = open_cards((SAVED / f"troubled.{kind}").read_bytes())
    gaze, wink, lost = file.cells()[1]["cards"]
    assert (gaze["build"], wink["icon"], lost["human"]) == ("#DIV/0!", "eye", "#REF!")
    told = r"Sheet 'Deck', row 2: build .* '#DIV/0!'.*row 4.*'Old' is hidden.*'Ideas' was left out"
    with pytest.raises(tn.CardError, match=told):
        file.cards()


def test_a_formula_that_was_never_worked_out_is_not_an_empty_cell():
    data = altered("xlsx", lambda xml: re.sub(rb"<f[^>]*>2\*2</f><v>4</v>", b"<f>2*2</f><v/>", xml))
    with pytest.raises(tn.CardError, match=r"Row 4: the human's count .* '=2\*2'"):
        files.read_cards(data)


@pytest.mark.parametrize(
    ("kind", "old", "new", "told"),
    [
        ("xlsx", b"<sheetData>", b"<sheetData>" + b" " * 11_000_000, "Unpacked.*10 MB"),
        ("xlsx", b'<c r="B4"', b'<c r="CV900000"', "stray cell in row 900,000, column 100"),
        (
            "ods",
            b"<table:table-row ",
            b'<table:table-row table:number-rows-repeated="9999999" ',
            "stray",
        ),
        ("ods", b"<table:table-row ", b"<table:table-row <", "damaged"),
        ("ods", b"<table:table-row ", BLANKS * 1000 + b"<table:table-row ", "millions of empty"),
        ("ods", b"<text:p>", b"<text:p>" + b"x" * 200_000, "Row 1 has a cell of over 131,072"),
    ],
    ids=["unpacked", "far cell", "repeated row", "broken", "blanks", "long cell"],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(kind, old, new, told):
    with pytest.raises(tn.CardError, match=told):
        files.read_cards(altered(kind, lambda xml: xml.replace(old, new, 1)))


NOTE = b"So long. " * 3600
FIRST_ROW = b"<table:table-row "


def filled_down(cell, more=b""):
    rows = b"<sheetData>" + (b"<row>" + cell * 20 + b"</row>") * 2000 + b"</sheetData>" + more
    return altered(
        "xlsx",
        lambda xml: re.sub(rb"<sheetData>.*</(sheetData|mergeCells)>", rows, xml, flags=re.DOTALL),
        lambda part: part.replace(b"<si>", b"<si><t>%s</t></si><si>" % NOTE, 1),
    )


def repeated(text, times=200):
    row = (
        b'<table:table-row table:number-rows-repeated="%d"><table:table-cell '
        b'table:number-columns-repeated="%d" office:value-type="string"><text:p>%s</text:p>'
        b"</table:table-cell></table:table-row>"
    ) % (times, times, text)
    return altered("ods", lambda xml: xml.replace(FIRST_ROW, row + FIRST_ROW, 1))


def merged_down():
    rows = b'<row><c t="str"><v>%s</v></c></row>' % (NOTE * 50)
    rows += b"<row><c/><c><v>1</v></c></row>" * 2000
    rows = b'<sheetData>%s</sheetData><mergeCells><mergeCell ref="A1:A2001"/></mergeCells>' % rows
    return altered("xlsx", lambda xml: re.sub(rb"<sheetData>.*</mergeCells>", rows, xml))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to a cap.")
def test_a_long_text_that_many_cells_repeat_is_refused_under_a_cap_of_1_gb(tmp_path):
    books = {
        "shared.xlsx": filled_down(b'<c t="s"><v>0</v></c>'),
        "spelt-oddly.xlsx": filled_down(b'<c t="s"><v>00</v></c>'),
        "merged.xlsx": merged_down(),
        "repeated.ods": repeated(NOTE),
        "spaces.ods": repeated(b'<text:s text:c="2000000000"/>', times=1),
    }
    for name, data in books.items():
        (tmp_path / name).write_bytes(data)
    program = """if True:
        import resource, sys, tentacles_nb as tn
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        for name in sys.argv[1:]:
            try:
                tn.load_cards(name)
            except tn.CardError as error:
                print(error)"""
    told = subprocess.check_output([sys.executable, "-c", program, *books], cwd=tmp_path, text=True)
    assert told.count("limit of 10,000,000 characters. Was a long text filled") == len(books), told


def test_a_workbook_is_not_taken_at_its_word_on_how_many_texts_it_has():
    stated = b'uniqueCount="99999999999"'
    data = altered("xlsx", bytes, lambda part: re.sub(rb'uniqueCount="\d+"', stated, part))
    assert files.read_cards(data) == tn.load_cards(SAVED / "stacked.xlsx")


@pytest.mark.parametrize("kind", CELLS)
@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([b"", b"0", b"-1", b"99999999999", b"Z", b"\xff"]))
def test_a_damaged_workbook_raises_only_card_error(kind, place, scrap):
    def in_a_value(xml):
        values = list(re.finditer(rb'(?<=")\w+(?=")|(?<=>)\w+(?=<)', xml))
        found = values[place % len(values)]
        return xml[: found.start()] + scrap + xml[found.end() :]

    whole = (SAVED / f"stacked.{kind}").read_bytes()
    at = place % len(whole)
    for data in (
        altered(kind, in_a_value),
        whole[:at] + scrap + whole[at + len(scrap) :],
        whole[:at],
    ):
        try:
            assert open_cards(data).cards().game == "consentacle"
        except tn.CardError as error:
            assert str(error)
