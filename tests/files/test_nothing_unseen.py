"""However a spreadsheet is laid out, each cell that holds data is read or is spoken of."""

import csv
import io
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tentacles_nb as tn
from support.documents import SAMPLES
from tentacles_nb import files
from tentacles_nb.files.cards import open_cards

REEF = "likes,pearls,count\nred,2,30\nblue,1,4\n"
CARDS = "card,human,alien,icon,build\nGaze,5,5,eye,3\nNod,3,3,,1\n"
LABELS = ["#1 Fan", "#fan", "# 2", "#00ff00", "#REF!", "#BEZUG!", "Total", "Sum", "Total Eclipse"]
LABELS += ["Total cards", "Notes", "-", "Card", "Combo", ""]
HEADINGS = ["", "artist", "second colour", "Colour 2", "number", "No.", "amount", "total"]


def tables(game):
    text = (SAMPLES / f"{game}-1.csv").read_text(encoding="utf-8")
    return [list(csv.reader(part.splitlines())) for part in text.strip().split("\n\n")]


def written(rows):
    out, width = io.StringIO(), max(map(len, rows))
    csv.writer(out).writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


def read(text):
    """The cards, if any, and all that the user is told."""
    try:
        file = open_cards(text)
        return file.cards(), " ".join(file.notices)
    except tn.CardError as error:
        return None, str(error)


def odd_sheets():
    """The samples' first tables, each with one row or one column that is out of the ordinary."""
    for game in tn.games.NAMES:
        head, *body = tables(game)[0]
        for label, at in product(LABELS, (0, len(body) - 1)):
            renamed = [[label, *row[1:]] if n == at else row for n, row in enumerate(body)]
            yield [head, *renamed]
            yield [["id", *head], *[[label if n == at else "", *r] for n, r in enumerate(body)]]
        for heading in HEADINGS:
            yield [[*head, heading], *[[*row, str(n * n + 2)] for n, row in enumerate(body)]]
            yield [[*head[:2], heading, *head[3:]], *body]
        yield [body[0], head, *body[1:]]
        yield [head, *body, [], [*[""] * len(head), "", "7", "8"]]


def test_a_number_that_changes_nothing_is_spoken_of():
    for rows in odd_sheets():
        cards, told = read(written(rows))
        if told:
            assert re.search(r"Row \d|Column [A-Z]", told), told
            continue
        for y, row in enumerate(rows):
            for x in (x for x, cell in enumerate(row) if cell.isdigit()):
                changed = [list(each) for each in rows]
                changed[y][x] = str(int(row[x]) + 1)
                assert read(written(changed)) != (cards, ""), (written(rows), y, x)


@settings(max_examples=30)
@given(st.data())
def test_tables_may_lie_anywhere(data):
    cells, tops = {}, {}
    for table in data.draw(st.permutations(tables("consentacle"))):
        left = data.draw(st.sampled_from([0, 11, 22]))
        top = tops.get(left, 0) + data.draw(st.integers(0, 3))
        if data.draw(st.booleans()):
            table, top = [["My next table"], *table], top + 1
        cells |= {(top + y, left + x): c for y, row in enumerate(table) for x, c in enumerate(row)}
        tops[left] = top + len(table)
    rows = [[cells.get((y, x), "") for x in range(32)] for y in range(max(tops.values()))]
    assert read(written(rows)) == (tn.load_cards(SAMPLES / "consentacle-1.csv"), "")


@pytest.mark.parametrize(
    ("odd", "plain", "told"),
    [
        (REEF + "Total critters,,34", REEF, ""),
        (REEF + ",,34", REEF, ""),
        (REEF + "### to do, one day\n#why?", REEF, ""),
        (REEF + "#green,1,5", REEF, "Row 4, '#green', was left out"),
        ("green,1,5\n" + REEF, REEF, "Row 1, 'green', was left out"),
        (",likes,pearls,count\n0,red,2,30\n1,blue,1,4", REEF, ""),
        ("number,likes,pearls,count\n1,red,2,30\n2,blue,1,4\n3,,,", REEF, ""),
        ("number,likes,pearls\n30,red,2\n4,blue,1", REEF, ""),
        ("likes,pearls,number\nred,2,3\nblue,1,4", REEF.replace("30", "3"), ""),
        ("number,likes,pearls\n8,red,2\n7,blue,1", "likes,pearls\nred,2\nblue,1", "Column A"),
        ("number,likes,pearls\n1,red,2\n4,blue,1", REEF.replace("30", "1"), "read as the copies"),
        ("likes,pearls,#\nred,2,30\nblue,1,4", "likes,pearls\nred,2\nblue,1", "Column C"),
        ("likes,,pearls\nred,9,2", "likes,pearls\nred,2", "Column B has no heading.*call it count"),
        ("art,likes,pearls,count\n#f00,red,2,30\n#00f,blue,1,4", REEF, "^Column A, 'art'"),
        ("likes,pearls,count,,likes,pearls,count\nred,2,30,,blue,1,4", REEF, ""),
        ("Colour 1,2nd color,pearls\nred,blue,2\ngreen,-,1", "likes,pearls\nrb,2\ng,1", ""),
        (CARDS + "Total cards,8,8,,4", CARDS, ""),
        (CARDS + "Wave,n/a,2", CARDS + "Wave,,2", "^Row 4 has 'n/a' for human. That was read as"),
        (CARDS + "A,1,1,,NA\nB,1,1,,null", CARDS + "A,1,1\nB,1,1", "'NA' for build, like 1 more"),
        (CARDS + "Wave,-,2,n/a,none", CARDS + "Wave,,2", ""),
        ("card,count,text\nGaze,5,Build 3", "card,count\nGaze,5", "^Column C, 'text', is unknown"),
        ("count,card\n5,Gaze\n3,Nod\n8,Total", "count,card\n5,Gaze\n3,Nod", ""),
        (CARDS.replace("Gaze", "TOTAL:,8,8\nGaze"), CARDS, ""),
        (CARDS + "Sum,2,2,,1", CARDS, "Row 4, 'Sum', was left out as a total"),
        (CARDS + "Sum,2,2,hand,1", CARDS + "'Sum,2,2,hand,1", ""),
        (CARDS + "#1 Fan,2,2", CARDS + "'#1 Fan,2,2", ""),
        (CARDS + "Total Eclipse,2,2", CARDS + "Total Eclipse,2,2", ""),
        (CARDS + "Gesamt,8,8", CARDS + "Gesamt,8,8", "Row 4, 'Gesamt', was read as a card"),
        (CARDS + "Wave\ndesire,role", CARDS + "desire,role", "Row 4, 'Wave', was left out"),
        (CARDS + "Our desires\ndesire,role", CARDS + "desire,role", ""),
        (
            "card,count,combo,first,second,effect 1,effect 2\nGaze,5,Stare,Gaze,Gaze,build 1,",
            "card,count\nGaze,5\ncombo,first,second,effect 1,effect 2\nStare,Gaze,Gaze,build 1,",
            "",
        ),
    ],
)
def test_what_is_plain_is_read_and_the_rest_is_named(odd, plain, told):
    cards, said = read(odd)
    assert cards and cards == read(plain)[0]
    assert re.search(told, said) if told else not said


def test_python_gets_a_warning_at_the_callers_line_and_no_flood():
    with pytest.warns(tn.CardWarning) as caught:
        files.read_cards(REEF + "#green,1,5\n" * 40)
    assert [warning.filename for warning in caught] == [__file__] * 11
    assert "30 more" in str(caught[-1].message)
