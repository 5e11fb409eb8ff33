"""Workbooks. LibreOffice Calc 7.4 saved each file in libreoffice/."""

import io
import re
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


def altered(kind, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(SAVED / f"stacked.{kind}") as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == CELLS[kind] else old.read(name))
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
    ],
    ids=["unpacked", "far cell", "repeated row", "broken"],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(kind, old, new, told):
    with pytest.raises(tn.CardError, match=told):
        files.read_cards(altered(kind, lambda xml: xml.replace(old, new, 1)))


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
