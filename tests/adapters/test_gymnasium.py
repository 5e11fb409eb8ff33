"""Gymnasium's environments, held move by move to PettingZoo's."""

import pickle
import random
import warnings

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import tentacles_nb as tn
from support.consentacle_play import odd_options
from support.reef_play import any_options
from tentacles_nb.adapters import gymnasium, pettingzoo
from tentacles_nb.adapters.episodes import ReadableEpisodes
from tentacles_nb.consentacle.fast.bot import Habits

REEF_BOTS = ["random", "greedy", "gentle:2", "strong", "strong:5", "waiter"]
PARTNERS = ["random", "greedy", "planner", Habits(withdraw_for=0, reveal_from=1)]
SELDOM = {"no": 0.05, "withdraw": 0.2, "call": 0.2, "pass": 0.3, "done": 0.4}


def first_legal(view):
    return view.legal_moves()[0]


def any_action(encoding, mask, rng):
    """Each kind of move is about as likely as any other."""
    legal = {
        k: np.flatnonzero(mask[b.start : b.stop]) + b.start for k, b in encoding.blocks.items()
    }
    kinds = [kind for kind in legal if len(legal[kind])]
    if not kinds:
        return 0
    return rng.choice(legal[rng.choices(kinds, [SELDOM.get(kind, 1) for kind in kinds])[0]])


def settings():
    rng = random.Random(0)
    for seed in range(30):
        options = any_options(rng)
        yield "reef", rng.choices(REEF_BOTS, k=options["players"] - 1), options
        yield "consentacle", [rng.choice(PARTNERS)], odd_options(seed)
    yield "reef", ["grabber"], {"deal": tn.reef.new_game(seed=1).setup.deal[:32]}
    yield "consentacle", ["greedy"], {"deal": (["gaze", "kiss"] * 3, ["wink", "touch"] * 6)}
    yield "reef", [first_legal], {"cols": 2, "rows": 2}
    yield "consentacle", [first_legal], {"mode": "eyes"}


def follow(name, bots, options, limit, game, seat, steps):
    """Replay a finished episode in PettingZoo, where the learner must be told just the same."""
    table = pettingzoo.env(name, max_moves=limit, **options)
    table.reset()
    table.unwrapped.game, me, reward = game.setup.start(), f"player_{seat}", 0.0
    told, steps = [], iter(steps)
    for player, move in game.history:
        assert table.agent_selection == f"player_{player}"
        view, bot = table.view(table.agent_selection), [None, *bots][(player - seat) % game.players]
        if player == seat:
            told.append((table.observe(me), reward * bool(told), False, False))
            reward *= len(told) == 1
        elif isinstance(bot, str) and bot != "random":
            assert tn.bots.make(name, bot).choose(view) == move
        table.step(move)
        reward += table.rewards[me]
    told.append((table.observe(me), reward, table.terminations[me], table.truncations[me]))
    for (seen, reward, *ends), (ours, our_reward, *our_ends) in zip(told, steps, strict=True):
        for part, numbers in table.encoding.parts(seen["observation"]).items():
            assert np.array_equal(numbers, table.encoding.parts(ours["observation"])[part]), part
        assert np.array_equal(seen["action_mask"], ours["action_mask"])
        assert (our_reward, our_ends) == (pytest.approx(reward), ends)


@pytest.mark.parametrize(("seed", "setting"), list(enumerate(settings())))
def test_every_step_is_pettingzoo_s_for_the_same_game(seed, setting):
    (name, bots, options), rng = setting, random.Random(seed)
    limit = 45 if seed % 5 == 0 else 250
    envs = gymnasium.vector_env(name, 2, bots, seat=None, max_moves=limit, **options)
    assert isinstance(envs._episodes, ReadableEpisodes) == (first_legal in bots)
    result = envs.reset(seed=seed)[0], np.zeros(2), np.zeros(2, bool), np.zeros(2, bool)
    episodes, checked = [[], []], 0
    while checked < 3:
        seen, rewards, over, cut_off = result[:4]
        assert seen in envs.observation_space
        for row, steps in enumerate(episodes):
            steps.append(
                ({k: v[row] for k, v in seen.items()}, rewards[row], over[row], cut_off[row])
            )
            if over[row] or cut_off[row]:
                follow(name, bots, options, limit, envs.game(row), envs.seats[row], steps)
                episodes[row], checked = [], checked + 1
        result = envs.step([any_action(envs.encoding, mask, rng) for mask in seen["action_mask"]])


@pytest.mark.parametrize("name", tn.games.NAMES)
@pytest.mark.parametrize("given", [{}, {"seat": 1}, {"opponent": "search", "render_mode": "ansi"}])
def test_one_seat_passes_gymnasium_s_checks(name, given):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        check_env(gymnasium.env(name, **given))


@pytest.mark.parametrize("name", tn.games.NAMES)
def test_one_seat_takes_a_bot_s_moves_and_ends(name):
    env, bot, total = gymnasium.env(name, "random"), tn.bots.make(name, "greedy"), 0
    with pytest.raises(ResetNeeded):
        env.step(0)
    (seen, _), over = env.reset(seed=3), False
    while not over:
        move = bot.choose(env.view())
        move = "go" if move.kind == "go" else move
        assert env.action_masks()[env.encoding.action(move, env.view())]
        assert np.array_equal(env.action_masks(), seen["action_mask"])
        seen, reward, over, *_ = env.step(move)
        total += reward
    assert total == env.encoding.payoffs(env.game.scores)[0] > 0
    with pytest.raises(ResetNeeded):
        env.step(0)


def run(envs, seed, steps=90):
    seen, results = envs.reset(seed=seed)[0], []
    for _ in range(steps):
        seen, *rest = envs.step(
            seen["action_mask"].shape[1] - 1 - seen["action_mask"][:, ::-1].argmax(1)
        )
        results.append((seen["observation"][:2], *(each[:2] for each in rest[:3])))
    return tuple(results)


@pytest.mark.parametrize("name", tn.games.NAMES)
def test_games_depend_on_the_seed_alone(name):
    few, many = (gymnasium.vector_env(name, size, "random", max_moves=40) for size in (2, 5))
    run(many, 9)
    assert data_equivalence(run(few, 1), run(many, 1), exact=True)
    assert data_equivalence(run(pickle.loads(pickle.dumps(few)), 1), run(few, 1), exact=True)
    assert not data_equivalence(run(few, 1), run(few, 2))
    first = few.reset(seed=1) and few.game(0)
    assert few.game(1) != first != (few.reset() and few.game(0))


def test_it_is_a_vector_environment_that_resets_on_the_next_step():
    envs = gymnasium.vector_env("reef", 3, "waiter", head_start=[0, 2])
    assert (
        isinstance(envs, VectorEnv) and envs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    )
    assert envs.action_space == batch_space(envs.single_action_space, 3)
    assert envs.observation_space == batch_space(envs.single_observation_space, 3)
    counted, call = RecordEpisodeStatistics(envs), envs.encoding.action("call")
    counted.reset(seed=0)
    _, rewards, over, _, info = counted.step([call, 0, 0])
    assert (over.tolist(), rewards.tolist(), info["episode"]["r"][0]) == ([1, 0, 0], [-2] * 3, -2)
    _, rewards, over, *_ = counted.step(np.r_[-7, envs.action_space.sample()[1:]])
    assert (over[0], rewards[0], envs.game(0).moves_made) == (False, 0, 0)
    kept = envs.game(1)
    envs.reset(options={"reset_mask": np.array([False, False, True])})
    assert (envs.game(1), envs.game(2).moves_made) == (kept, 0)


def test_an_illegal_action_names_the_game_and_the_rule_and_changes_nothing():
    envs = gymnasium.vector_env("reef", 3)
    seen, _ = envs.reset(seed=0)
    seen["action_mask"][:] = 1
    before = [envs.game(index) for index in range(3)]
    with pytest.raises(tn.IllegalMove, match=r"Game 2 of Reef Friends can't take 'done'.*\(R13\)"):
        envs.step([0, 0, envs.encoding.action("done")])
    for actions in ([0, -1, 0], [0, 10**6, 0], [0, 0], [0.5, 0, 0]):
        with pytest.raises(tn.UnreadableMove, match=r"Game 1 of Reef Friends|3 whole numbers"):
            envs.step(actions)
    assert [envs.game(index) for index in range(3)] == before


def test_a_twin_card_is_as_good_and_a_second_suggestion_is_refused():
    deal = (["gaze"] * 19, ["wink"] * 19)
    env = gymnasium.env("consentacle", deal=deal, extensions=(["eyes"], []), trust=(9, 9))
    env.reset()
    for move in ("yes", "keep", "reveal eyes"):
        env.step(move)
    env.step(env.encoding.action("use eyes gaze gaze gaze", env.view()) + 1)
    env.step("suggest gaze wink")
    with pytest.raises(tn.IllegalMove, match="one suggestion a turn"):
        env.step("suggest gaze wink")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"num_envs": 0}, "num_envs must be"),
        ({"num_envs": 10**8}, "num_envs must be"),
        ({"opponent": "nobody"}, "no bot called"),
        ({"opponent": ["greedy"] * 2}, "needs 1 opponent, not 2"),
        ({"seat": 2}, "from 0 to 1"),
        ({"seed": 1}, "no option 'seed'"),
        ({"seat": 1, "max_moves": 1}, "before the learner's first move"),
    ],
)
def test_a_bad_set_up_names_the_cause(given, cause):
    with pytest.raises(tn.SetupError, match=cause):
        gymnasium.vector_env("reef", **{"num_envs": 2, **given}).reset()


@pytest.mark.parametrize("name", tn.games.NAMES)
def test_action_is_the_inverse_of_move_and_the_state_is_every_observation(name):
    table = pettingzoo.env(name)
    table.reset(seed=0)
    encoding, view = table.encoding, table.view("player_0")
    for action in range(encoding.actions):
        move = encoding.move(action, view)
        assert encoding.move(encoding.action(str(move), view), view) == move
    for move in {"reef": ["offer red z9", "add 9r"], "consentacle": ["stop", "go take=0"]}[name]:
        with pytest.raises(tn.UnreadableMove, match="is no action of"):
            encoding.action(move, view)
    assert table.state() in table.state_space
    assert np.array_equal(table.state()[encoding.size :], table.observe("player_1")["observation"])
