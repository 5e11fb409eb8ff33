"""Saving and loading games."""

import json
import os

import pytest

import tentacles_nb as tn
from support.documents import SAMPLES
from support.files import RESAVED, random_game
from tentacles_nb import consentacle, reef
from tentacles_nb.files import records

STARTS = {
    "reef": lambda: reef.new_game(),
    "reef, switches": lambda: reef.new_game(
        6, 8, 3, trade_face_up=True, wild_from_hand=True, finale=False, patience=None
    ),
    "reef, a deal": lambda: reef.new_game(1, 2, 1, deal=["3r", "1gb", "1w", "0y", "99rgby"]),
    "reef, house rules": lambda: reef.new_game(
        3, hand_size=5, diagonals=True, opening_bonus=4, head_start=[0, 9, 2]
    ),
    "reef, a position with house rules": lambda: reef.position(
        "3r ? / ? 2g", "2r 2r 2r 2b", hand_size=4, opening_bonus=4, head_start=[3, 0]
    ),
    "more trust": lambda: consentacle.new_game(trust=(0, 99)),
    "practice": lambda: consentacle.new_game(),
    "advanced": lambda: consentacle.new_game(
        "gestures", extensions=(["eyes", "hand"], ["like-that-again"]), desires=True
    ),
    "short decks": lambda: consentacle.new_game("stare", deal=(["gaze"] * 5, ["wink", "kiss"] * 6)),
}


def sample(game):
    return json.loads((SAMPLES / f"{game}-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("moves", [0, 9, 400])
@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_saved_game_loads_equal(start, moves, tmp_path):
    game = random_game(start(), moves)
    tn.save(game, tmp_path / "game.json")
    loaded = tn.load(str(tmp_path / "game.json"))
    assert loaded == game
    assert loaded.view(0) == game.view(0)


def test_format_1_still_loads():
    game, names, assisted, seats = records.open_record(sample("reef"))
    assert seats == ("human", "greedy")
    assert (game.scores, game.moves_made, game.is_over) == ((5, 2), 119, True)
    assert (names, assisted) == (("Inky", "Zoë"), True)
    game, names, assisted, seats = records.open_record(sample("consentacle"))
    assert (game.scores, game.moves_made, game.is_over) == ((8, 0), 84, True)
    assert (names, assisted, seats) == (("Kit", "Dup"), False, None)


@pytest.mark.parametrize("name", ["reef", "consentacle"])
@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_a_record_saved_another_way_reads_the_same(name, resave):
    text = (SAMPLES / f"{name}-1.json").read_text(encoding="utf-8")
    assert records.loads(resave(text)).game == records.loads(text).game


@pytest.mark.parametrize("name", ["reef", "consentacle"])
def test_key_order_and_layout_do_not_matter(name):
    clean = records.open_record(sample(name))
    assert records.loads(json.dumps(sample(name), sort_keys=True)) == clean


def test_the_redraw_follows_the_record_and_no_generator():
    record = records.to_record(consentacle.new_game(seed=1))
    order = record["deal"]["human"]["redraw"]
    order.sort(key=lambda card: card != "bite")
    order.reverse()
    game = records.from_record(record)
    assert game.setup.redraws[0] == tuple(order)
    assert game != consentacle.new_game(seed=1)


def test_the_cards_come_from_the_record():
    record = sample("consentacle") | {"moves": []}
    record["cards"]["cards"][1]["build"] = 9
    assert records.from_record(record).setup.cards.card["gaze"].effect.build == 9


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("reef", lambda r: r.update(format=2), "format 2.*newer"),
        ("reef", lambda r: r.pop("format"), "not a record"),
        ("reef", lambda r: r.update(game="chess"), "unknown game, 'chess'"),
        ("reef", lambda r: r.pop("moves"), "no 'moves'"),
        ("reef", lambda r: r["options"].update(players=7), "players.*1 to 6"),
        ("reef", lambda r: r["options"].pop("finale"), "no 'finale'"),
        ("reef", lambda r: r["options"].update(speed=1), "unknown field 'speed'"),
        ("reef", lambda r: r["deal"].append("3x"), "'3x' is not a critter"),
        ("reef", lambda r: r.update(deal=["1r"] * 1001), "limit of 1,000"),
        ("reef", lambda r: r.update(names=["Inky"]), "2 texts"),
        ("reef", lambda r: r["moves"].insert(0, [1, "pass"]), r"Move 1, 'pass' by player 1.*R3"),
        ("reef", lambda r: r["moves"].insert(2, [0, "dance"]), "Move 3, 'dance'"),
        ("reef", lambda r: r["moves"].insert(4, "pass"), "Move 5 must be"),
        ("reef", lambda r: r["moves"].append([0, "pass"]), "Move 120"),
        ("reef", lambda r: r.update(moves=[0] * 100_001), "at most 100,000 moves"),
        ("consentacle", lambda r: r["deal"]["alien"]["redraw"].pop(), "alien's redraw is not"),
        ("consentacle", lambda r: r["deal"]["human"].update(redraw=["gaze"] * 14), "a shuffle"),
        ("consentacle", lambda r: r["deal"]["human"].update(desire=True), "not True"),
        ("consentacle", lambda r: r["deal"]["human"]["deck"].append("wave"), "'wave' is not a"),
        ("consentacle", lambda r: r.update(options={}), "not a mode"),
    ],
)
def test_a_bad_record_names_the_cause(name, change, said):
    record = sample(name)
    change(record)
    with pytest.raises(tn.RecordError, match=said):
        records.loads(json.dumps(record))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b'{"format": 1,\n "game": ', "Line 2, column 10 is not JSON"),
        (b"[" * 100_000, "nested more than 20"),
        (b'{"format": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b'{"moves": [], "moves": []}', "'moves' twice"),
        (b" " * 10_000_001, "limit of 10 MB"),
        (b"[" + b"0," * 500_001, "limit of 500,000 values"),
        (b"PK\x03\x04", "not a plain text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause(data, said, tmp_path):
    (tmp_path / "game.json").write_bytes(data)
    with pytest.raises(tn.RecordError, match=said):
        tn.load(tmp_path / "game.json")


def test_a_comma_after_the_last_item_is_forgiven_and_one_in_a_name_stays():
    game, names = tn.reef.new_game(), ("a,]", "b, }")
    written = records.dumps(game, names).replace("\n}", ",\n}")
    assert records.loads(written)[:2] == (game, names)


def test_a_format_that_is_no_later_one_is_not_blamed_on_this_version():
    with pytest.raises(tn.RecordError, match=r"format 'n/a'.*Put it back to 1"):
        records.from_record(sample("reef") | {"format": "n/a"})


def test_options_of_any_length_are_not_worked_through():
    with pytest.raises(tn.RecordError, match="options pass the limit of 100,000 characters"):
        records.from_record(sample("reef") | {"options": {"position": {"gone": "1r " * 40_000}}})


def test_a_name_in_an_8_bit_record_gets_a_warning():
    written = records.dumps(tn.reef.new_game(), names=["Łucja", "Inky"]).encode("cp1250")
    with pytest.warns(UnicodeWarning, match="Windows-1252, which gives '£ucja'"):
        records.loads(written)


def test_brackets_in_a_name_are_not_nesting():
    names = ('[[[[[[[[[[[[[[[[[[[[[[[["', "a." * 30)
    assert records.loads(records.dumps(reef.new_game(), names)).names == names


def test_a_page_for_one_game_refuses_the_other_without_naming_it():
    with pytest.raises(tn.RecordError, match=r"^This is a record of another game, not of Reef"):
        records.open_record(sample("consentacle"), "reef")


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path, old = tmp_path / "game.json", reef.new_game(seed=1)
    tn.save(old, path)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        tn.save(reef.new_game(seed=2), path)
    assert tn.load(path) == old
    assert list(tmp_path.iterdir()) == [path]


def test_a_game_that_could_not_be_loaded_is_not_saved(tmp_path):
    with pytest.raises(tn.RecordError, match="limit of 1,000"):
        tn.save(reef.new_game(deal=["1r"] * 1001), tmp_path / "game.json")
    assert not list(tmp_path.iterdir())
