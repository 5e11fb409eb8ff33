"""`position=` and `max_moves=`, with compiled bots and with a user's own."""

import numpy as np
import pytest

import tentacles_nb as tn
from tentacles_nb.analysis import compare, simulate, sweep, tournament
from tentacles_nb.core.protocol import rewind


def in_python(game):
    return lambda view: tn.bots.make(game, "greedy").choose(view)


@pytest.mark.parametrize("name", ["reef", "consentacle"])
def test_both_engines_go_on_from_a_position_to_the_same_games(name):
    game = rewind(simulate(name, ["greedy"] * 2, 1).game(0), 20)
    view = game.view(game.to_act[0])
    fast, slow = (
        simulate(name, [bot] * 2, 4, position=game, max_moves=25)
        for bot in ("greedy", in_python(name))
    )
    assert np.array_equal(fast.scores, slow.scores) and {*fast.moves, *slow.moves} == {25}
    assert slow.facts["unfinished"].all() and "as it stood: 4 games" in repr(fast)
    for run in (fast, slow):
        starts = [rewind(run.game(n), run.game(n).moves_made - 25) for n in range(4)]
        assert all(start.view(view.player) == view for start in starts) and len(set(starts)) == 4
        assert tn.files.records.from_record(run.record(3)).history == run.game(3).history
    assert fast.turns().equals(slow.turns())


def test_what_the_player_has_not_seen_makes_no_difference():
    games = [tn.reef.position(reef=["3r ? ?", "? ? ?"], hand="2r", seed=seed) for seed in (1, 2)]
    both = compare("reef", ["strong"] * 2, 50, a={"position": games[0]}, b={"position": games[1]})
    assert games[0] != games[1] and np.array_equal(both.a.scores, both.b.scores)


def test_a_limit_ends_games_that_would_never_end():
    bots = {"a": lambda view: "pass", "b": lambda view: "pass"}
    result = tournament("reef", bots, 2, max_moves=30, patience=None)
    assert result.result("a") == 0.5 and "as it stood: 2 games" in repr(result)
    assert not simulate("reef", games=5, max_moves=10**6).facts["unfinished"].any()


def test_a_number_for_each_player_is_one_value_of_a_sweep():
    assert len(sweep("reef", ["gentle"] * 3, 4, head_start=[5, 0, 0])) == 1
    assert len(sweep("reef", games=4, head_start=[None, (5, 0), [0, 5]])) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"position": tn.consentacle.new_game()}, "must be a game of Reef Friends"),
        ({"position": tn.reef.new_game(3)}, "needs 3 bots"),
        ({"position": tn.reef.new_game(), "cols": 3}, "Leave out cols"),
        ({"position": tn.reef.new_game(1).play(0, "pass")}, "is over"),
        ({"max_moves": 0}, "max_moves must be"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(tn.SetupError, match=cause):
        simulate("reef", **arguments)
