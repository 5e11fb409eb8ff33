"""Whatever a reader is given, only its documented error comes out."""

import copy
import json
import tomllib
from contextlib import suppress
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tentacles_nb as tn
from support.documents import SAMPLES
from support.files import random_game
from tentacles_nb import files, games
from tentacles_nb.files import records

WORDS = ["red", "wild", "gaze", "human", "card", "combo", "count", "show", "1", "-1", "3r", "a1"]
TEXT = st.sampled_from(WORDS) | st.text(max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
SCRAPS = st.sampled_from([*"\"',;\n[]{}=#\\.-\0", *WORDS]).map(str.encode) | st.binary(max_size=3)
NAMES = st.text("=+-@'\",;# \t|aA1\\é\u0130ß<", min_size=1, max_size=6) | TEXT
quickly = settings(max_examples=100)


def places(value):
    """Every (container, key) in nested data."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


def damaged(data, original):
    value = copy.deepcopy(original)
    container, key = data.draw(st.sampled_from(range(len(found := places(value)))).map(found.pop))
    if data.draw(st.integers(0, 4)):
        container[key] = data.draw(VALUES)
    else:
        del container[key]
    return value


def scratched(data, original):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(original)))
        original = original[:at] + data.draw(SCRAPS) + original[at + data.draw(st.integers(0, 9)) :]
    return original


@pytest.mark.parametrize("name", games.NAMES)
@quickly
@given(data=st.data())
def test_moves(name, data):
    engine, moves = games.get(name), import_module(f"tentacles_nb.{name}.moves")
    words = " ".join(moves.EXAMPLES.values()).split()
    kind = data.draw(st.sampled_from(list(moves.EXAMPLES)))
    text = " ".join([kind, *data.draw(st.lists(st.sampled_from(words) | TEXT, max_size=4))])
    game = random_game(engine.new_game(seed=1), data.draw(st.integers(0, 12)))
    with suppress(tn.UnreadableMove, tn.IllegalMove):
        after = game.play(game.to_act[0], data.draw(st.just(text) | VALUES))
        assert after == game.play(game.to_act[0], str(after.history[-1][1]))


@pytest.mark.parametrize("name", games.NAMES)
@quickly
@given(data=st.data())
def test_records(name, data):
    record = json.loads((SAMPLES / f"{name}-1.json").read_bytes())
    del record["moves"][12:]
    for written in json.dumps(damaged(data, record)), scratched(data, json.dumps(record).encode()):
        try:
            read = records.loads(written)
        except tn.RecordError as error:
            assert str(error).encode()
        else:
            assert records.loads(records.dumps(*read).encode()) == read


@pytest.mark.parametrize("name", games.NAMES)
@quickly
@given(data=st.data())
def test_card_files(name, data):
    toml, csv = ((SAMPLES / f"{name}-1.{kind}").read_bytes() for kind in ("toml", "csv"))
    from_data = games.get(name).cards_from_data
    for read, source in [
        (from_data, damaged(data, tomllib.loads(toml.decode()))),
        (files.read_cards, scratched(data, toml)),
        (files.read_cards, scratched(data, csv)),
    ]:
        try:
            cards = read(source)
        except tn.CardError:
            continue
        for kind in ("csv", "toml"):
            assert files.read_cards(files.write_cards(cards, kind)) == cards


@quickly
@given(NAMES, NAMES, NAMES)
def test_any_names_survive_export(title, card, combo):
    data = {
        "name": title,
        "cards": {card: {"count": 5}},
        "combos": [{"name": combo, "pair": [card, card], "effects": [{}, {}]}],
        "extensions": {title: {"cost": 0, "on_icon": "eye"}},
    }
    try:
        cards = tn.consentacle.cards.from_data(data)
    except tn.CardError:
        return
    for kind in ("csv", "toml"):
        assert files.read_cards(files.write_cards(cards, kind), f"set.{kind}") == cards
    game = random_game(tn.consentacle.new_game(cards=cards), 8)
    assert records.loads(records.dumps(game)).game == game
