"""An option is declared once, and reaches every place that offers or keeps one."""

import inspect
import pickle

import pyspiel
import pytest

import tentacles_nb as tn
from support.documents import SAMPLES
from tentacles_nb import consentacle, games, reef
from tentacles_nb.course import reference
from tentacles_nb.files import records
from tentacles_nb.studio.parts import studio_of

CHANGED = {
    "reef": {
        "players": 3,
        "cols": 5,
        "rows": 2,
        "trade_face_up": True,
        "wild_from_hand": True,
        "finale": False,
        "patience": None,
        "hand_size": 1,
        "diagonals": True,
        "opening_bonus": 7,
        "head_start": (0, 12, 3),
        "oyster": 2,
    },
    "consentacle": {"mode": "eyes", "trust": (9, 0)},
}


@pytest.fixture(params=games.NAMES)
def spec(request):
    return games.get(request.param)


@pytest.fixture
def game(spec):
    return spec.new_game(seed=1, **CHANGED[spec.name])


def test_new_game_takes_each_option_and_shows_its_default(spec, game):
    assert game.options._asdict() == game.view(None).options._asdict() == CHANGED[spec.name]
    assert game.setup.reshuffled().start().options == game.options
    shown = inspect.signature(spec.new_game).parameters
    for name, option in spec.options.items():
        assert shown[name].default == option.default != CHANGED[spec.name][name]


def test_house_rules_are_told_in_words(spec, game):
    assert spec.house_rules(spec.new_game()) == []
    told = [rule.words for rule in spec.house_rules(game.view(0), ["Al", "Bo", "Cy"])]
    per_player = {
        "reef": "Pearls at the start: 0 for Al, 12 for Bo and 3 for Cy.",
        "consentacle": "Trust at the start: 9 for Al and 0 for Bo.",
    }
    assert len(told) == {"reef": 9, "consentacle": 1}[spec.name] and per_player[spec.name] in told


def test_the_board_the_rules_and_the_aid_show_them(spec, game):
    board = tn.board(game).presenter._table()
    options = CHANGED[spec.name]
    pages = [
        board,
        reference.rules(spec.name, **options).html,
        reference.aid(spec.name, **options).html,
    ]
    for rule in spec.house_rules(game):
        assert all(rule.words in page for page in pages)
    assert "House rules" not in tn.board(spec.new_game()).presenter._table()


def test_a_record_keeps_them_and_the_printed_game_s_has_no_more_than_format_1(spec, game):
    assert records.loads(records.dumps(game)).game == pickle.loads(pickle.dumps(game)) == game
    first = records.to_record(tn.load(SAMPLES / f"{spec.name}-1.json"))["options"]
    assert not {"hand_size", "diagonals", "opening_bonus", "head_start", "trust"} & set(first)


def test_the_form_s_fields_give_the_same_game(spec, game):
    form = studio_of(spec.name).form
    fields, cards = form.fields_of(game)
    assert form.new_game(fields, 1, cards, []) == game


@pytest.mark.parametrize(
    "text",
    [
        "tentacles_reef(players=3,cols=5,rows=2,trade_face_up=True,wild_from_hand=True,finale=False,"
        "patience=0,hand_size=1,diagonals=True,opening_bonus=7,head_start_1=12,head_start_2=3,"
        "oyster=2)",
        "tentacles_consentacle(mode=eyes,trust_0=9,trust_1=0)",
    ],
    ids=games.NAMES,
)
def test_openspiel_takes_them_as_flat_parameters(text):
    tn.adapters.openspiel.register()
    state = pyspiel.load_game(text).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    assert state.view(0).options._asdict() == CHANGED[state.view(0).name]


@pytest.mark.parametrize(
    ("engine", "options", "cause"),
    [
        (reef, {"hand_size": 9}, "hand_size must be a whole number from 0 to 8, not 9"),
        (reef, {"hand_size": 8, "players": 6, "cols": 7}, "need 76 critters"),
        (reef, {"diagonals": "yes"}, "diagonals must be True or False"),
        (reef, {"opening_bonus": -1}, "opening_bonus must be a whole number from 0 to 99"),
        (reef, {"head_start": 5}, "head_start must be a list"),
        (reef, {"head_start": [5]}, "head_start must have 2 numbers, one for each player"),
        (reef, {"head_start": [100, 0]}, "Each of head_start must be a whole number from 0 to 99"),
        (reef, {"diagonal": True}, "no option 'diagonal'. Try .*diagonals"),
        (consentacle, {"trust": (4, 5, 6)}, "trust must have 2 numbers"),
        (consentacle, {"trust": (4, 1.5)}, "Each of trust must be a whole number from 0 to 99"),
    ],
)
def test_a_value_out_of_range_names_the_cause(engine, options, cause):
    with pytest.raises(tn.SetupError, match=cause):
        engine.new_game(**options)


def test_a_head_start_of_nothing_is_the_printed_game():
    assert reef.new_game(seed=1, head_start=[0, 0]) == reef.new_game(seed=1)
