"""Reading and writing card sets."""

import codecs
import csv
import io
import re
from contextlib import suppress

import pytest

import tentacles_nb as tn
from support.documents import SAMPLES
from support.files import ODD_SETS, RESAVED
from tentacles_nb import files, games
from tentacles_nb.consentacle.cards import Effect, house_cards
from tentacles_nb.files.cards import open_cards

pytestmark = pytest.mark.filterwarnings("error::tentacles_nb.CardWarning")
CARDS = "card,count,build\nGaze,5,3\n"
COMBOS = "combo,first card,second card,first does,second does\n"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def rewritten(change=lambda cells: cells, **dialect):
    def rewrite(text):
        out = io.StringIO()
        csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
        return out.getvalue()

    return rewrite


SPREADSHEETS = {
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "sep line": lambda text: "sep=;\n" + rewritten(delimiter=";")(text),
    "all quoted": rewritten(quoting=csv.QUOTE_ALL),
    "spaces": rewritten(lambda cells: [f" {cell}\u00a0 " for cell in cells]),
    "padded": rewritten(lambda cells: ["", *cells, *[""] * (12 - len(cells))]),
    "columns reversed": rewritten(lambda cells: cells[::-1]),
    "own column": rewritten(lambda cells: [*cells, "notes"] if cells else []),
    "decimals": rewritten(lambda cells: [c + ",0" if c.isdigit() else c for c in cells]),
    "exponents": rewritten(lambda cells: [f"{int(c):.2E}" if c.isdigit() else c for c in cells]),
    "title": lambda text: "My cards, second try, May 3\n,,\nCard count\n" + text,
    "captions": lambda text: text.replace("\n\n", "\n,,,\nThe next table,,\n"),
    "no gaps": lambda text: text.replace("\n\n", "\n"),
    "total and comment": lambda text: text + "Total,,35\n# to do, some day\n",
}


def test_format_1_still_loads():
    deck = tn.load_cards(SAMPLES / "reef-1.toml")
    assert (len(deck.critters), str(deck.critters[12])) == (35, "1gb")
    cards = tn.load_cards(SAMPLES / "consentacle-1.toml")
    assert [len(cards.deck(player)) for player in (0, 1)] == [12, 12]
    assert cards.card["hold-hands"].counts == (3, 5)
    assert cards.combo("café", "gaze").effects == (Effect(build=2, share=2), Effect(create=4))
    assert cards.extension["warm-hand"].partner == Effect(build=1)
    assert cards.desire["seen"].combo == "Tête-à-tête"


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("kind", ["csv", "toml"])
@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_another_way_reads_like_a_clean_one(game, kind, way):
    data = RESAVED[way](sample(f"{game}-1.{kind}"))
    clean = tn.load_cards(SAMPLES / f"{game}-1.toml")
    for name in (f"CARDS.{kind.upper()}", "cards.txt"):
        file = open_cards(data, name)
        assert file.cards() == clean
        assert len(file.notices) == (way == "Windows" and not data.isascii())


@pytest.mark.parametrize("name", ["é", "ÀÉÎÕÜ", "ü ö ä", "€5 ™", "أخطبوط", "ปลาหมึก", "🐙"])
@pytest.mark.parametrize("rows", [1, 30])
def test_a_table_that_is_unlike_prose_keeps_its_accents(name, rows):
    text = f"set name,{name}\ncard,count\n" + "".join(f"{name}{n},5\n" for n in range(rows))
    saved = [text.encode(way) for way in ("utf-8", "utf-16", "utf-32")]
    with suppress(UnicodeError):
        saved += [text.encode("cp1252"), codecs.BOM_UTF8 + text.encode("cp1252")]
    assert {open_cards(data).cards() for data in saved} == {files.read_cards(text)}


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("resave", SPREADSHEETS.values(), ids=SPREADSHEETS)
def test_a_spreadsheet_reads_like_a_clean_one(game, resave):
    text = resave(sample(f"{game}-1.csv"))
    assert files.read_cards(text, "a.csv") == tn.load_cards(SAMPLES / f"{game}-1.toml")


@pytest.mark.parametrize(
    "likes", ["green blue", '"Blue, Green"', "green/blue", "green and blue", "GB", "b+g"]
)
def test_ways_to_write_colours(likes):
    assert repr(files.read_cards(f"Colors,Points\n{likes},2").critters) == "(2gb,)"


@pytest.mark.parametrize("does", ["build 3 share 2", '"Share: 2, Build: 3"', "3 build + 2 share"])
def test_ways_to_write_instructions(does):
    cards = files.read_cards(f"{CARDS}{COMBOS}Stare,GAZE,gaze,{does},-")
    assert cards.combos[0].effects == (Effect(build=3, share=2), Effect())


def test_an_open_quote_is_refused_and_swallows_no_cards():
    with pytest.raises(tn.CardError, match="Row 2 has a quote left open"):
        files.read_cards('likes,pearls,count,notes\nred,2,5,"so good\nblue,2,5,x\n')


def test_the_users_own_labels_make_no_card_a_comment():
    rows = "#1,red,2,5\nSum,green,2,3\n# Eel,blue,1,1\nTotal,,,8"
    with pytest.warns(tn.CardWarning, match="Row 4, '# Eel', was left out"):
        assert len(files.read_cards(f"name,likes,pearls,count\n{rows}").critters) == 8


def test_a_title_with_commas_is_not_taken_for_the_header():
    assert (
        repr(files.read_cards("Likes, pearls, and more\nlikes;pearls\nred;2").critters) == "(2r,)"
    )


def test_toml_as_it_is_typed():
    typed = sample("consentacle-1.toml").replace("hold-hands", '"Hold  Hands"')
    typed = typed.replace('"eye"', "\u201cEye\u201d").replace("true", "True")
    typed = typed.replace("at_least", "At-Least").replace('game = "consentacle"', "")
    assert files.read_cards(typed, "a.toml") == tn.load_cards(SAMPLES / "consentacle-1.toml")


def test_a_csv_without_advanced_cards_keeps_the_house_ones_that_fit():
    house, cards = house_cards(), files.read_cards(CARDS)
    assert cards.extensions == house.extensions
    assert set(house.desire) - set(cards.desire) == {"seen"}
    with_combo = files.read_cards(f"{CARDS}{COMBOS}meaningful stare,gaze,gaze,build 1,build 1")
    assert with_combo.desire["seen"].combo == "meaningful stare"
    assert files.read_cards(CARDS + "extension,cost\ndesire,role").extensions == ()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Title\n\nlikes,pearls\nred,1\n\npurple,2", "Row 6 has an unknown colour, 'purple'"),
        ("likes,pearls,count\nred,1,-2", "Row 2: count must be .*, not -2"),
        ("likes;pearls;count\nred;1;1.000", "Row 2: count must be .*, not '1.000'"),
        ("likes,pearls,count\nred,1.5,1", "Row 2: pearls must be a whole number"),
        ("likes,pearls,count\nred,1,", "Row 2 has no count"),
        ("likes,pearls,cuont\nred,1,9", "Row 1 has an unknown column, 'cuont'. Call it count"),
        ("likes,pearls,pearls\nred,1,9", "Row 1 has two columns for pearls"),
        ("likes,pearls\nred,green,1", "Row 2 has a cell under no heading"),
        ("likes,pearls,count\nred,1,600\nblue,1,401", "Row 3 goes past the limit of 1,000"),
        ("likes,pearls\n" + "red,1\n" * 100_000, "limit of 1,000"),
        (CARDS + COMBOS + "A,Gaze,Gaze,,\n" * 1001, "Row 1004 .* limit of 1,000 combos"),
        (CARDS + "desire,role\n" + "A,human\n" * 1001, "limit of 1,000 desires"),
        ('game = "consentacle"\n' + "[[combos]]\n" * 1001, "limit of 1,000 combos"),
        ("likes,pearls", "no critters"),
        ("red,1,2", "no header"),
        (f"{CARDS}gaze,1,1", "Row 3 uses the name 'gaze' a second time"),
        ("card,human,alien\nGaze,5,-1", "Row 2: the alien's count must be"),
        ("card,human,alien\nGaze,5,4", "The alien's deck has 4 cards"),
        (f"{CARDS}{COMBOS}Stare,Gaze,Glance,,", "Row 4 names the card 'Glance', which isn't"),
        (f"{CARDS}{COMBOS}Stare,Gaze,,,", "Row 4 has no second card"),
        (f"{CARDS}{COMBOS}Stare,Gaze,Gaze,biuld 2,", "Row 4: can't read 'biuld 2'"),
        (f"{CARDS}{COMBOS}Stare,Gaze,Gaze,take -2,", "Row 4: take must be"),
        (f"{CARDS}{COMBOS}A,Gaze,Gaze,,\nB,Gaze,Gaze,,", "Row 5 has the same two cards as 'A'"),
        (f"cmobo,first,second\nA,Gaze,Gaze\n{CARDS}", "Row 1 looks like a header"),
        (f"{CARDS}extension,cost,ability,you\nA,1,show,take 1", "Row 4 is an ability"),
        (f"{COMBOS}A,Gaze,Gaze,,", "no table of action cards"),
        ('game = "reef"\ncritters = [{ likes = ["pink"] }]', "Critter 1 has an unknown colour"),
        ('game = "reef"\n\nname = My deck', "Line 3, 'name = My deck', is not TOML"),
        ('game = "reef"\nformat = 3\nnew = 1', "format 3.*newer"),
        ('game = "reef"\ncritters = ' + "[" * 5000, "nested more than 20"),
        ('game = "reef"\n' + "a." * 400_000 + "a = 1", "nested more than 20"),
        ("x" * 1_000_001, "limit of 1 MB"),
        ("PK\x03\x04", "Save As"),
        ('{"format": 1}', "JSON"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_file_names_the_row_and_the_cause(text, said):
    with pytest.raises(tn.CardError, match=said):
        files.read_cards(text.encode())


@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_page_for_one_game_refuses_the_other_without_naming_it(kind):
    with pytest.raises(tn.CardError, match=r"^These cards are for another game, not for Reef"):
        files.read_cards(files.template("consentacle", kind), game="reef")


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_template_is_the_house_cards(game, kind):
    house = games.get(game).house_cards()
    read = files.read_cards(files.template(game, kind))
    assert read.to_data() == house.to_data() | {"name": "My cards"}
    assert files.read_cards(files.write_cards(house, kind), game=games.get(game).title) == house


@pytest.mark.parametrize("cards", ODD_SETS.values(), ids=ODD_SETS)
@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_saved_set_loads_equal(cards, kind, tmp_path):
    files.save_cards(cards, tmp_path / f"set.{kind}")
    assert tn.load_cards(tmp_path / f"set.{kind}") == cards


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "'=a", "a;=1+1", "1/2", "total", "#"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    data = {"name": name, "cards": {name: {"count": 5}}}
    data["combos"] = [{"name": name, "pair": [name, name], "effects": [{}, {}]}]
    cards = tn.consentacle.cards.from_data(data)
    written = files.write_cards(cards, "csv")
    assert not re.search(r'(^|[,;\n])"?\s*([=+\-@#]|\d/)', written.decode("utf-8-sig"))
    assert files.read_cards(written) == cards


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Güneş", "cp1254"), ("Wątek", "cp1250"), ("Взгляд", "cp1251"), ("Café", "mac_roman")],
)
@pytest.mark.parametrize(
    "form", ["card,count\n{},5", 'game = "consentacle"\ncards."{}".count = 5'], ids=["csv", "toml"]
)
def test_names_in_an_8_bit_file_get_a_notice_with_its_cure(name, encoding, form):
    misread = name.encode(encoding).decode("cp1252")
    with pytest.warns(tn.CardWarning, match=f"Windows-1252, which gives '{misread}'.*CSV UTF-8"):
        files.read_cards(form.format(name).encode(encoding))


def test_the_notice_comes_with_an_error_that_it_explains_and_not_for_notes():
    with pytest.raises(tn.CardError, match=r"Row 2 needs a name.*Windows-1252"):
        files.read_cards("card,count\nChuť,5".encode("cp1250"))
    assert files.read_cards("card,count,notes\nGaze,5,Chuť".encode("cp1250"))


@pytest.mark.parametrize(
    "data",
    ["likes,pearls".encode("utf-16-le"), b"\x89PNG\r\n\x1a\n\0\0", b"%PDF-1.7\n\x8f", b"{\\rtf1 a"],
)
def test_what_is_not_plain_text_is_told_so(data):
    with pytest.raises(tn.CardError, match=r"not a plain text file.*save it as UTF-8"):
        files.read_cards(data)


def test_exported_toml_keeps_each_card_on_one_line():
    assert b'\n    {likes = ["red"], pearls = 2, count = 5},\n' in files.template("reef", "toml")
    written = files.template("consentacle", "toml")
    assert b'\n[cards]\nwink = {count = 2, icon = "eye", build = 2}\n' in written
    assert b'\npair = ["gaze", "gaze"]\neffects = [{build = 5}, {build = 5}]\n' in written
