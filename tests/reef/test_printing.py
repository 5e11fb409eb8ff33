"""Print and play, measured on the PDF that Chromium prints."""

import re
from collections import Counter
from itertools import product

import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.browser import wait_for_page
from support.files import ODD_SETS
from tentacles_nb import files
from tentacles_nb.reef.telling import species

DOTS = 6  # To a millimetre.
PAPER = {"A4": (210, 297), "Letter": (215.9, 279.4)}
NINE = list(product(range(3), range(3)))
ODD = "likes,pearls,count\nred,2,9\ngreen blue,13,2\nwild,1,1"


def printed(page):
    return pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))


def ink(page):
    return page.render(scale=DOTS * 25.4 / 72, grayscale=True).to_numpy().squeeze() < 235


def marks(strip):
    """The middle of each mark that a line crosses, in millimetres."""
    edges = np.flatnonzero(np.diff(strip.astype(int))) + 1
    return edges.reshape(-1, 2).mean(axis=1) / DOTS


def middles(dots, xs, ys):
    """For each place between the cuts that holds a card, the middle of its drawing."""
    found = {}
    for (column, x), (row, y) in product(enumerate(xs[:-1]), enumerate(ys[:-1])):
        left, top = round((x + 1.5) * DOTS), round((y + 1.5) * DOTS)
        down, across = np.nonzero(dots[top : top + 85 * DOTS, left : left + 60 * DOTS])
        if len(down):
            box = [left + across.min(), top + down.min(), left + across.max(), top + down.max()]
            assert np.allclose(np.subtract(box[2:], box[:2]) / DOTS, (56.5, 81.5), atol=1.1)
            found[column, row] = (np.add(box[:2], box[2:]) + 1) / 2 / DOTS
    return found


def check_geometry(pdf, paper, cards):
    assert len(pdf) == 2 * -(-cards // 9)
    counted = 0
    for sheet in range(0, len(pdf), 2):
        width, height = np.array(pdf[sheet].get_size()) * 25.4 / 72
        assert np.allclose((width, height), PAPER[paper], atol=0.4)
        front, back = ink(pdf[sheet]), ink(pdf[sheet + 1])
        top, left = (np.flatnonzero(front.any(axis=axis))[0] + DOTS for axis in (1, 0))
        xs, ys = marks(front[top]), marks(front[:, left])
        assert np.allclose(np.diff(xs), [63] * 3, atol=0.25)
        assert np.allclose(np.diff(ys), [88] * 3, atol=0.25)
        assert min(xs[0], ys[0], width - xs[-1], height - ys[-1]) > 7
        # Held up to the light, the back is mirrored.
        faces, backs = middles(front, xs, ys), middles(back[:, ::-1], xs, ys)
        assert faces.keys() == backs.keys()
        for (column, row), middle in faces.items():
            assert np.allclose(middle, (xs[column] + 31.5, ys[row] + 44), atol=0.3)
            assert np.allclose(middle, backs[column, row], atol=0.5)
        counted += len(faces)
    assert counted == cards


def test_the_file_holds_every_copy_and_each_tentacle_has_its_own_back(page, tmp_path):
    tn.reef.print_and_play(tmp_path / "cards.html", players=3)
    page.set_content((tmp_path / "cards.html").read_text(encoding="utf-8"))
    pdf = printed(page)
    check_geometry(pdf, "A4", 72 + 12)
    texts = [side.get_textpage() for side in pdf]
    places = [
        [text.get_text_bounded(x * 198, y * 280, (x + 1) * 198, (y + 1) * 280) for y, x in NINE]
        for text in texts
    ]
    read = " ".join(" ".join(word for page in places for word in page).split())
    deck = Counter((str(c.pearls), species(c).title()) for c in tn.reef.house_cards().critters)
    assert Counter(re.findall(r"(\d+) ([A-Z]\w+) (?:likes|wild)", read)) == deck
    assert Counter(re.findall(r"(\w+) tentacle", read)) == dict.fromkeys(
        ["Red", "Green", "Blue", "Yellow"], 3
    )

    fronts, backs = ([place.split()[:1] for place in side] for side in places[16:18])
    assert fronts == [backs[3 * y + 2 - x] for y, x in NINE] != backs


def test_the_page_prints_what_was_chosen_and_keeps_it_over_a_reload(app, new_page):
    page = app.open(new_page(color_scheme="dark"), "reef/print.ipynb")
    page.get_by_label("Paper").select_option("Letter")
    page.get_by_label("Players").select_option("1")
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": ODD.encode()}
    page.locator("input[type=file]").set_input_files(upload)
    chosen = page.get_by_text("12 critters and 4 tentacles, on 2 sheets")
    expect(chosen).to_be_visible()
    page.reload()
    expect(chosen).to_be_visible()
    wait_for_page(page).evaluate("() => { window.print = () => (document.title += ' printed') }")
    page.get_by_role("button", name="Print", exact=True).dblclick()
    expect(page).to_have_title(re.compile("(?<!printed) printed$"))
    check_geometry(printed(page), "Letter", 16)
    page.get_by_label("With backs").uncheck()
    expect(page.get_by_text("on one side.")).to_be_visible()
    assert len(printed(page)) == 2


def test_a_decks_name_stays_text(tmp_path):
    tn.reef.print_and_play(tmp_path / "rich.html", ODD_SETS["reef: rich"], paper="letter")
    written = (tmp_path / "rich.html").read_text(encoding="utf-8")
    assert "<img" not in written and "of 112" in written


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("cards.pdf", {}, "must end in .html"),
        ("cards.html", {"paper": "A3"}, "A4 or Letter"),
        ("cards.html", {"players": 7}, "from 1 to 6"),
        ("cards.html", {"cards": files.read_cards("card,count\nNod,5")}, "Reef Friends cards"),
    ],
)
def test_what_cant_be_printed_names_the_cause(name, options, cause, tmp_path):
    with pytest.raises(tn.SetupError, match=cause):
        tn.reef.print_and_play(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
