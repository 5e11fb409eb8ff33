import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy, rl_agent_policy, rl_environment
from open_spiel.python.algorithms import tabular_qlearner

import tentacles_nb as tn
from tentacles_nb.adapters import openspiel

NAMES = openspiel.register()
SMALL_REEF = "tentacles_reef(cols=2,rows=2,max_moves=30)"
ADVANCED = "human_extensions=eyes+tongue,alien_extensions=like-that-again,desires=True"


def dealt(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        actions, chances = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(actions, chances)[0])
    return state


def test_both_games_are_registered_once():
    assert NAMES == openspiel.register() == ("tentacles_reef", "tentacles_consentacle")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("tentacles_reef(max_moves=12)", 1),
        ("tentacles_reef(players=3,cols=2,rows=2,finale=False,patience=0)", 1),
        ("tentacles_reef(players=1,cols=2,rows=1)", 1),
        ("tentacles_consentacle(max_moves=40)", 4),
        (f"tentacles_consentacle(mode=eyes,max_moves=60,{ADVANCED})", 4),
    ],
)
def test_openspiels_own_check(text, games):
    pyspiel.random_sim_test(pyspiel.load_game(text), games, serialize=True, verbose=False)


@pytest.mark.parametrize("name", NAMES)
def test_a_whole_game_survives_serialising_and_ends_in_the_engines_scores(name):
    game = pyspiel.load_game(name)
    state, rng = dealt(game, Random(0)), Random(1)
    while not state.is_terminal():
        actions = state.legal_actions()
        willing = [a for a in actions[:9] if state.action_to_string(a) in ("yes", "go")]
        state.apply_action(rng.choice(willing or actions))
    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert again.at.game == state.at.game == pickle.loads(pickle.dumps(state)).at.game
    first, second = state.at.game.scores
    assert state.at.game.is_over and first + second > 0
    assert again.returns()[0] == (first - second if "reef" in name else first + second)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_chance_deals_every_card_of_a_card_file(tmp_path):
    path = tmp_path / "few.toml"
    path.write_text(
        'format = 1\ngame = "reef"\ncritters = [{likes = ["red"], pearls = 7, count = 6},'
        '{likes = ["blue"], pearls = 1, count = 2}]'
    )
    game = pyspiel.load_game("tentacles_reef", {"cards": str(path), "cols": 2, "rows": 1})
    assert game.new_initial_state().chance_outcomes() == [(0, 0.25), (1, 0.75)]
    assert sorted(map(str, dealt(game, Random(0)).at.game.setup.deal)) == ["1b"] * 2 + ["7r"] * 6


def test_chance_settles_redraws_and_desires_too():
    game = pyspiel.load_game("tentacles_consentacle(desires=True,alien_desire=balance)")
    setups = [dealt(game, Random(seed)).at.game.setup for seed in range(12)]
    assert len({setup.desires[0] for setup in setups}) > 1
    assert {setup.desires[1] for setup in setups} == {"balance"}
    for setup in setups:
        for deck, redraw in zip(setup.decks, setup.redraws, strict=True):
            assert sorted(redraw) == sorted(deck[:5] + deck[10:])


@pytest.mark.parametrize(
    "text", [SMALL_REEF, f"tentacles_consentacle(mode=eyes,max_moves=30,{ADVANCED})"]
)
def test_ismcts_plays_through_the_redeal_and_one_seed_gives_one_game(text):
    game = pyspiel.load_game(text)

    def played(seed):
        state, bot = dealt(game, Random(0)), openspiel.ismcts(game, 4, seed=seed)
        while not state.is_terminal():
            agrees = state.action_to_string(0) == "yes" and 0 in state.legal_actions()
            state.apply_action(0 if agrees else bot.step(state))
        return state.history()

    assert played(1) == played(1) != played(2)


def test_a_resampled_state_keeps_the_view_and_not_the_secrets():
    state = dealt(pyspiel.load_game("tentacles_reef"), Random(0))
    state.apply_action(0)
    other = state.resample_from_infostate(0, Random(0).random)
    assert other.information_state_string(0) == state.information_state_string(0)
    assert other.information_state_string(1) != state.information_state_string(1)
    assert other.history() == []


def test_bots_policies_and_learners_take_a_seat():
    game = pyspiel.load_game(SMALL_REEF)
    table = rl_environment.Environment(game)
    learners = [tabular_qlearner.QLearner(p, game.num_distinct_actions()) for p in (0, 1)]
    step = table.reset()
    while not step.last():
        step = table.step([learners[step.observations["current_player"]].step(step).action])
    agents = [
        openspiel.ismcts(game, 3, seed=0),
        policy.UniformRandomPolicy(game),
        rl_agent_policy.JointRLAgentPolicy(game, dict(enumerate(learners)), use_observation=True),
    ]
    for agent in agents:
        player = openspiel.seat(game, agent, seed=0)
        match = tn.reef.new_game(cols=2, rows=2, seed=0)
        while match.to_act and match.moves_made < 8:
            match = match.play(match.to_act[0], player.choose(match.view(match.to_act[0])))
        assert match.moves_made > 1
        with pytest.raises(tn.SetupError, match="was made for"):
            player.choose(tn.reef.new_game().view(0))


def test_the_observation_tensor_is_pettingzoos_observation():
    state = dealt(pyspiel.load_game("tentacles_reef"), Random(0))
    table = tn.adapters.pettingzoo.env("reef", deal=state.at.game.setup.deal)
    table.reset()
    state.apply_action(7), table.step(7)
    assert np.array_equal(state.observation_tensor(0), table.observe("player_0")["observation"])


@pytest.mark.parametrize("text", [*NAMES, f"tentacles_consentacle({ADVANCED})"])
def test_the_stated_number_of_chance_nodes_is_the_deals(text):
    game = pyspiel.load_game(text)
    deal = len(dealt(game, Random(0)).history())
    assert game.max_chance_nodes_in_history() == deal
    assert game.max_history_length() == deal + game.max_game_length()


def test_a_pickled_seat_plays_on_as_the_seat_does():
    game, view = pyspiel.load_game(SMALL_REEF), tn.reef.new_game(cols=2, rows=2, seed=0).view(0)
    for agent in (openspiel.ismcts(game, 4, seed=0), policy.UniformRandomPolicy(game)):
        seat = openspiel.seat(game, agent, seed=0)
        seat.choose(view)
        copy = pickle.loads(pickle.dumps(seat))
        assert [copy.choose(view) for _ in range(3)] == [seat.choose(view) for _ in range(3)]
