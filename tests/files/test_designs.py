"""Cards and rules in one file."""

from pathlib import Path

import pytest

import tentacles_nb as tn
from support.boards import send, tap, words
from tentacles_nb.reef.printing.page import print_page

SAMPLE = Path(__file__).with_name("design-2.toml")
CARDS = 'game = "reef"\ncritters = [{ likes = "red", pearls = 1, count = 40 }]\n'


def test_the_sample_of_format_2_opens_plays_and_is_written_again(tmp_path):
    design = tn.load_design(SAMPLE)
    options = tn.reef.new_game(**design).options
    assert (options.players, options.patience, options.head_start) == (3, None, (5, 0, 0))
    tn.save_design(design, tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_text() == SAMPLE.read_text()
    tn.reef.print_and_play(tmp_path / "print.html", **design)
    assert "Chains may go diagonally" in (tmp_path / "print.html").read_text(encoding="utf-8")
    with pytest.warns(tn.CardWarning, match="rules were left out"):
        assert tn.load_cards(SAMPLE) == design["cards"]


def test_a_design_of_the_other_game_reads_back(tmp_path):
    design = {"cards": tn.consentacle.house_cards(), "mode": "eyes", "trust": (0, 9)}
    tn.save_design(design, tmp_path / "design.toml")
    assert tn.load_design(tmp_path / "design.toml") == design


def test_with_no_rule_changed_it_is_a_card_file_of_format_1(tmp_path):
    cards = tn.reef.house_cards()
    tn.save_design({"cards": cards, "hand_size": 3, "head_start": None}, tmp_path / "a.toml")
    assert (tmp_path / "a.toml").read_bytes() == tn.files.write_cards(cards, "toml")
    assert tn.load_design(tmp_path / "a.toml") == {"cards": cards}


def test_rules_are_read_however_they_were_typed(tmp_path):
    rules = (
        '[Rules]\n"Hand size" = "4"\nDiagonals = "yes"\npatience = "None"\nhead_start = [1.0, 0]'
    )
    (tmp_path / "a.toml").write_text(CARDS + rules)
    _, *rules = tn.load_design(tmp_path / "a.toml").items()
    assert dict(rules) == {
        "hand_size": 4,
        "diagonals": True,
        "patience": None,
        "head_start": (1, 0),
    }


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("[rules]\nhand_size = 9", "In the rules, hand_size must be a whole number from 0 to 8"),
        ("[rules]\ndiagonals = 'maybe'", "In the rules, diagonals must be yes or no"),
        ("[rules]\nhead_start = [1]", "2 numbers"),
        ("[rules]\nseed = 1", "unknown field 'seed'"),
        ("rules = 3", "must be a table"),
    ],
)
def test_a_bad_rule_is_named(tmp_path, rules, cause):
    (tmp_path / "a.toml").write_text(CARDS + rules)
    with pytest.raises(tn.CardError, match=cause):
        tn.load_design(tmp_path / "a.toml")


def test_what_cannot_be_saved_is_named(tmp_path):
    with pytest.raises(tn.CardError, match="needs its cards"):
        tn.save_design({"hand_size": 4}, tmp_path / "a.toml")
    with pytest.raises(tn.CardError, match=r"must end in \.toml"):
        tn.save_design({"cards": tn.reef.house_cards()}, tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())


def test_the_form_plays_it_and_the_print_page_prints_it():
    form, printer = tn.studio.play_page("reef"), print_page()
    for page in (form, printer):
        send(page, SAMPLE.read_bytes(), upload="cards", name=SAMPLE.name)
        assert "Chains may go diagonally" in words(page)
    tap(form, "start:together")
    assert form.game.options == tn.reef.new_game(**tn.load_design(SAMPLE)).options
    assert "24 critters and 12 tentacles" in words(printer)
    replies = send(printer, fields={"players": "2"})
    (stored,) = (reply["store"] for reply, *_ in replies if "store" in reply)
    send(again := print_page(), open=True, stored=stored)
    assert "5 for player 1 and 0 for player 2" in words(again)
