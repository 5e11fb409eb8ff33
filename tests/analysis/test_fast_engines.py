"""Compiled games that start from a position, or stop early, against the readable engine."""

import pickle
import random

import pandas as pd
import pytest

import tentacles_nb as tn
from support import consentacle_play
from support import engine as any_play
from support.consentacle_play import odd_options
from support.reef_play import any_options
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.core.protocol import rewind


def starts():
    rng = random.Random(0)
    for seed in range(16):
        yield tn.reef.new_game(seed=seed, **any_options(rng))
        yield tn.consentacle.new_game(seed=seed, **odd_options(seed))
    yield tn.reef.position(
        ["3r ? . ?", "? 2gb 2r 5y"],
        "2g",
        face_up="b2",
        used="blue",
        gone="5r",
        scores=[5, 0],
        seed=0,
    )


@pytest.mark.parametrize(("seed", "start"), list(enumerate(starts())))
def test_games_from_a_position_pass_through_it_and_are_the_python_bots_games(seed, start):
    rng, engine = random.Random(seed), fast_of(start.name)
    wander = (any_play if start.name == "reef" else consentacle_play).wander
    reached = rng.choice([game for game in wander(start, seed) if game.to_act][:120])
    view = reached.view(reached.to_act[0])
    names = ["greedy:3", "strong:5", "planner"] if start.name == "reef" else ["greedy", "planner"]
    bots, limit = rng.choices(names, k=start.players), rng.choice([7, 60])
    simulator = pickle.loads(
        pickle.dumps(engine.compiled(bots, {}, position=view, max_moves=limit))
    )
    columns = simulator.play(seed, range(3), never_halt())
    turns = pd.DataFrame(simulator.turns(seed, columns["moves"], range(1, 3), never_halt()))
    for index in (1, 2):
        game = simulator.deal(seed, index)
        assert game.view(view.player) == view
        while game.to_act and game.moves_made < reached.moves_made + limit:
            player = game.to_act[0]
            game = game.play(
                player, tn.bots.make(game.name, bots[player]).choose(game.view(player))
            )
        assert simulator.game(seed, index) == game
        assert tuple(columns["scores"][index]) == game.scores
        assert columns["moves"][index] == game.moves_made - reached.moves_made
        assert columns["unfinished"][index] != game.is_over
        rows = turns[turns.game == index].drop(columns="game")
        assert rows.to_dict("records") == list(engine.turns_of(game))


@pytest.mark.parametrize("name", tn.games.NAMES)
def test_each_game_redeals_afresh_and_a_limit_only_cuts_a_game_short(name):
    engine, view = fast_of(name), tn.games.get(name).new_game(seed=1).view(0)
    redealt = engine.compiled(["random"] * 2, {}, position=view)
    assert len({redealt.deal(seed, index) for seed in (0, 1) for index in range(3)}) == 6
    whole, short = (engine.compiled(["greedy"] * 2, {}, max_moves=n) for n in (None, 20))
    assert short.game(0, 4).history == rewind(whole.game(0, 4), 20).history
    assert short.deal(0, 4) == whole.deal(0, 4)
