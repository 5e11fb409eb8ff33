"""What people who know numpy and notebooks type without thinking."""

import subprocess
import sys

import numpy as np
import pytest

import tentacles_nb as tn
from support.files import random_game
from tentacles_nb import games
from tentacles_nb.files import records


@pytest.mark.parametrize("name", games.NAMES)
@pytest.mark.parametrize("held_as", [tuple, list, np.array])
def test_numpy_picks_whole_moves(name, held_as):
    rng, game = np.random.default_rng(0), random_game(games.get(name).new_game(seed=1), 4)
    picks = [
        rng.choice,
        np.random.RandomState(0).choice,
        lambda moves: rng.choice(moves, 2)[0],
        lambda moves: rng.permutation(moves)[0],
    ]
    for pick in picks * 3:
        player = rng.choice(game.to_act)
        legal = game.legal_moves(player)
        move = pick(held_as(legal))
        assert type(move) is type(legal[0]) and move in legal
        assert rng.choice(game.view(player).hand) in game.view(player).hand
        game = game.play(player, move)


def numpys(value):
    if isinstance(value, list):
        return [np.array(value), [np.array(item)[()] for item in value]]
    spellings = [np.array(value)[()], np.array(value)]
    if isinstance(value, bool):
        return [*spellings, int(value)]
    if isinstance(value, int):
        return [*spellings, float(value), np.float32(value), np.uint8(value)]
    return spellings[:1]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("reef", {"players": 2, "cols": 5, "rows": 3, "patience": 4, "seed": 7, "finale": False}),
        ("reef", {"trade_face_up": True, "wild_from_hand": True, "seed": 0}),
        ("consentacle", {"mode": "eyes", "desires": True, "seed": 7}),
        ("consentacle", {"desires": [True, False], "seed": 7}),
    ],
)
def test_numpys_values_and_whole_floats_mean_what_pythons_do(name, options):
    def outcome(games=40, **options):
        run = tn.analysis.simulate(name, ["greedy"] * 2, games, **options)
        return records.dumps(tn.games.get(name).new_game(**options)), run.scores.tolist()

    plain = outcome(**options)
    assert outcome(4e1, **options) == plain
    for key, value in options.items():
        for spelling in numpys(value):
            assert outcome(**options | {key: spelling}) == plain, (key, spelling)


@pytest.mark.parametrize("value", [2.5, float("nan"), float("inf"), np.True_, np.array([2, 3])])
def test_what_is_no_whole_number_is_still_refused(value):
    with pytest.raises(tn.SetupError, match="whole number"):
        tn.reef.new_game(players=value)


@pytest.mark.parametrize("spec", games.ALL, ids=games.NAMES)
def test_names_of_games_and_bots_in_any_letter_case(spec):
    view = spec.new_game(seed=1).view(0)
    typed = tn.bots.make(spec.name.title(), "Greedy", 0)
    assert typed.choose(view) == tn.bots.make(spec.name, "greedy", 0).choose(view)
    run = tn.analysis.simulate(spec.title, ["Greedy", " RANDOM"], 30)
    assert np.array_equal(
        run.scores, tn.analysis.simulate(spec.name, ["greedy", "random"], 30).scores
    )
    board = tn.board(spec.new_game(), ["Human", "Greedy"], pace=np.float32(0.5))
    assert board.presenter.match.seats == ("human", "greedy")


def test_a_cell_shows_the_learners_lines_and_the_message_and_other_errors_are_as_ever():
    cells = [
        "tn.reef.new_game().play(1, 'pass')",
        "tn.consentacle.new_game().view(0).check('dance')",
        "def mine(view):\n    return view.check('done')\nmine(tn.reef.new_game().view(0))",
        "tn.files.records.from_record(record | {'moves': [[1, 'pass']]})",
        "tn.load('no such file')",
    ]
    script = f"""
import tentacles_nb as tn
from IPython import InteractiveShell
shell = InteractiveShell.instance(colors="nocolor")
shell.push({{"tn": tn, "record": tn.files.records.to_record(tn.reef.new_game())}})
for cell in {cells}:
    shell.run_cell(cell)
    print("NEXT")
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    *ours, other, _ = output.split("NEXT")
    for cell, shown in zip(cells, ours, strict=False):
        assert all(line in shown for line in cell.splitlines())
        assert ".py" not in shown and shown.count("Traceback") == 1
    assert "IllegalMove: It isn't your turn. (R3)" in ours[0]
    assert "records.py" in other
