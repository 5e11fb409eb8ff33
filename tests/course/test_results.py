"""A class's results, from a pupil's browser to the teacher's picture."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.documents import ROOT, SAMPLES
from tentacles_nb.cli import main
from tentacles_nb.course import results

GUIDE = (ROOT / "docs/results.md").read_text(encoding="utf-8")
SAMPLE, SECOND = ((SAMPLES / f"results-{n}.json").read_text(encoding="utf-8") for n in (1, 2))


def handed(folder, file, **change):
    (folder / file).parent.mkdir(exist_ok=True)
    (folder / file).write_text(json.dumps({**json.loads(SAMPLE), **change}), encoding="utf-8")


def test_the_sample_of_format_1_gives_its_row_in_the_table_and_the_csv(tmp_path):
    (tmp_path / "a.json").write_text(SAMPLE)
    for _ in range(2):  # Its own CSV isn't taken for a student's file.
        table = results(tmp_path, csv=tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    wanted = {"name": "Inky", "stars": 11, "Offers and chains": 6, "Chances and expected pearls": 3}
    wanted |= {"reef/own/two-crabs": 2, "reef/grow-a-chain": 2, "reef/swap": 0, "note": ""}
    assert wanted.items() <= table.rows()[0].items()
    assert row == {key: str(value) for key, value in table.rows()[0].items()}
    assert not table.problems and "consentacle" not in str(row).lower()
    assert set(json.loads(re.search(r"(?s)```json\n(.*?)```", GUIDE)[1])) == set(json.loads(SECOND))


def test_no_file_is_dropped_and_each_odd_one_is_named(tmp_path):
    handed(tmp_path, "clean.json", name="Coral")
    handed(tmp_path, "lms/a.json")
    handed(tmp_path, "a (1).json")
    handed(tmp_path, "later.json", name=" INKY", stars={"reef/swap": 1})
    handed(tmp_path, "nameless.json", name="")
    handed(tmp_path, "edited.json", name="Ripple", stars={"reef/swap": 30, "reef/add": "2", "x": 1})
    handed(tmp_path, "busy.json", name="Bubble", work={"reef/a": {"tries": -1}, "reef/b": 7})
    handed(tmp_path, "newer.json", format=3)
    tn.save(tn.reef.new_game(), tmp_path / "game.json")
    files = {"cut.json": SAMPLE[:50].encode(), "empty.json": b"", "all.zip": b"PK\x03\x04"}
    files |= {"huge.json": b" " * 2**21, "deep.json": b"[" * 9999, ".DS_Store": b"\0"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    table = results(tmp_path)
    told = {
        "lms/a.json": "It is joined with later.json, by its name.",
        "busy.json": "Left out, as not the tries and help of this game: 'reef/a', 'reef/b'",
        "nameless.json": "no name",
        "edited.json": "'reef/swap', 'x'",
        "newer.json": "format 3",
        "game.json": "holds no results",
        "cut.json": "damaged",
        "empty.json": "empty",
        "all.zip": "Unpack",
        "huge.json": "limit",
        "deep.json": "nested",
    }
    assert set(table.problems) == set(told)
    assert [file for file in told if told[file] not in table.problems[file]] == []
    stars = {row["file"]: row["stars"] for row in table.rows()}
    assert set(", ".join(stars).split(", ")) == {*told, "clean.json", "later.json", "a (1).json"}
    assert (stars["clean.json"], stars["edited.json"], stars["cut.json"]) == (11, 2, None)
    assert all(file in repr(table) and file in table._repr_html_() for file in told)


@pytest.mark.parametrize("name", ["=1+1", "@a", "-x", "007", "1/2", "May 1", "TRUE", "#N/A"])
def test_a_name_stays_text_in_a_spreadsheet_and_a_page(tmp_path, name):
    handed(tmp_path, "a.json", name=name)
    handed(tmp_path, "b.json", name='Zoë, "<i>"\n2')
    table = results(tmp_path, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["name"] for row in csv.DictReader(file)} == {f"'{name}", 'Zoë, "<i>" 2'}
    assert "<i>" not in table._repr_html_()


def test_accents_in_an_8_bit_file_are_spoken_of(tmp_path):
    (tmp_path / "a.json").write_text(SAMPLE.replace("Inky", "Łucja"), encoding="cp1250")
    assert "Windows-1252, which gives '£ucja'" in results(tmp_path).problems["a.json"]


def test_a_missing_or_empty_folder_is_named(tmp_path):
    for folder, told in ((tmp_path / "gone", "no folder"), (tmp_path, "no files")):
        with pytest.raises(tn.SetupError, match=told):
            results(folder)


def test_a_pupils_files_are_joined_and_the_class_shows_who_is_stuck_and_on_what(tmp_path, capsys):
    (tmp_path / "school.json").write_text(SAMPLE)
    (tmp_path / "home.json").write_text(SECOND)
    guess = {"title": "A <i>guess", "tries": 2, "wrong": ["<i>", "0.4167"]}
    handed(tmp_path, "c.json", name="Coral", format=2, stars={}, work={"reef/own/a-guess": guess})
    table = results(tmp_path)
    coral, inky = table.rows()
    assert (inky["stars"], inky["tries"], inky["hints"], inky["solutions"]) == (14, 7, 1, 1)
    assert (inky["file"], coral["stars"]) == ("school.json, home.json", 0)
    first = table.hardest()[0]
    assert (first.id, first.struggled, first.wrong[0]) == ("reef/own/a-guess", 2, ("0.4167", 2))
    assert inky["stuck on"] == coral["stuck on"] == first.title
    for _ in range(2):  # What it wrote is no pupil's file.
        assert main(["results", str(tmp_path)]) == 0
    page = (tmp_path / "results.html").read_text(encoding="utf-8")
    assert page == table.page() and "<i>" not in page and "0.4167</q> from 2 pupils" in page
    assert "after 4 tries and a hint" in page and "Stuck on" in capsys.readouterr().out


def test_a_pupil_sees_their_file_and_carries_it_to_another_computer(app, page, tmp_path):
    def choose(path):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open my results file").click()
        chooser.value.set_files(path)

    def downloaded():
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download my results").click()
        return {**json.loads(saved.value.path().read_text(encoding="utf-8")), "saved": ""}

    app.open(page, "reef/hand-in.ipynb")
    choose(SAMPLES / "reef-1.json")
    expect(page.get_by_text("not a results file")).to_be_visible()
    choose(SAMPLES / "results-2.json")
    expect(page.get_by_role("listitem").filter(has_text="A guess")).to_contain_text(
        "4 tries, saw the hintLast wrong answers: 0.5 0.4167"
    )
    assert downloaded() == {**json.loads(SECOND), "saved": ""}
    for answer, stars in (("Cancel", 6), ("Yes, keep both", 14), ("No, erase it", 11)):
        choose(SAMPLES / "results-1.json")
        page.get_by_role("button", name=answer).click()
        expect(page.locator("[data-part=status]")).to_contain_text(f" {stars} stars from")
    work = page.evaluate("tentaclesProgress.read().work")
    assert [(id, each["most"]) for id, each in work.items()] == [("reef/code/chain_pearls", 1)]
