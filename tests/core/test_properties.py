"""What holds in every position of every game."""

import json
import pickle

import pytest
from hypothesis import given, settings

from support.consentacle_play import consentacle_games
from support.engine import seeds, wander
from support.reef_play import reef_games
from tentacles_nb import consentacle
from tentacles_nb.core.protocol import play_all


@settings(max_examples=30)
@given(reef_games() | consentacle_games(), seeds)
def test_replay_and_pickle_give_the_same_game(start, seed):
    *earlier, game = wander(start, seed)
    texts = [(player, f"  {move}  ".upper()) for player, move in game.history]
    for twin in (play_all(game.setup.start(), texts), pickle.loads(pickle.dumps(game))):
        assert twin == game
        assert hash(twin) == hash(game)
        for player in [None, *range(game.players)]:
            view = twin.view(player)
            assert view == game.view(player)
            assert json.loads(json.dumps(view.to_dict())) == game.view(player).to_dict()
            assert all(view.tell(event).endswith(".") for event in view.log)
    assert game not in earlier
    assert start == start.setup.start()


@settings(max_examples=40)
@given(reef_games() | consentacle_games(), seeds)
def test_a_decision_never_comes_back(start, seed):
    *_, game = games = list(wander(start, seed))
    asked = [(p, g.view(p).decision) for g, (p, _) in zip(games, game.history, strict=False)]
    assert len(set(asked)) == len(asked)


def test_a_game_is_immutable():
    with pytest.raises(AttributeError):
        consentacle.new_game().setup = None
