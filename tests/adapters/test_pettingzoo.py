import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo import test as checks

import tentacles_nb as tn
from tentacles_nb import games
from tentacles_nb.adapters.pettingzoo import env, seat
from tentacles_nb.consentacle import cards as consentacle_cards
from tentacles_nb.reef import cards as reef_cards

EXTENSIONS = (["eyes", "tongue", "enthusiastic-consent"], ["eyes", "maw", "like-that-again"])
OWN_CRITTERS = reef_cards.from_data(
    {
        "format": 1,
        "game": "reef",
        "critters": [
            {"likes": ["red", "green", "blue"], "pearls": 40, "count": 9},
            {"likes": ["wild"], "pearls": 0, "count": 6},
        ],
    }
)
OWN_CARDS = consentacle_cards.from_data(
    {
        "format": 1,
        "game": "consentacle",
        "cards": {
            "hum": {"count": {"human": 7, "alien": 2}, "build": 9, "share": 9, "create": 2},
            "nod": {"count": {"human": 1, "alien": 4}, "share": 4, "take": 11},
        },
    }
)
SETUPS = [
    ("reef", {}),
    ("reef", {"players": 1, "cols": 2, "rows": 2}),
    ("reef", {"players": 3, "cols": 3, "rows": 1, "trade_face_up": True, "finale": False}),
    ("reef", {"cols": 3, "rows": 2, "cards": OWN_CRITTERS, "wild_from_hand": True}),
    ("reef", {"cols": 1, "rows": 1, "patience": None}),
    ("consentacle", {"extensions": EXTENSIONS, "desires": True}),
    ("consentacle", {"mode": "gestures"}),
    ("consentacle", {"mode": "eyes", "extensions": EXTENSIONS, "desires": True}),
    ("consentacle", {"mode": "stare", "cards": OWN_CARDS}),
]
every_setup = pytest.mark.parametrize(("name", "options"), SETUPS)
both_games = pytest.mark.parametrize("name", games.NAMES)


def wander(table, seed):
    """Play at random, each kind of move as likely as another, and yield before every move."""
    rng = np.random.default_rng(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter():
        observation, _, over, cut_off, _ = table.last()
        if over or cut_off:
            return
        yield agent, observation
        legal = np.flatnonzero(observation["action_mask"])
        kinds = [
            actions
            for kind, block in table.encoding.blocks.items()
            if len(actions := legal[(block.start <= legal) & (legal < block.stop)]) and kind != "no"
        ]
        table.step(rng.choice(kinds[rng.integers(len(kinds))]))


@every_setup
@pytest.mark.filterwarnings("ignore:(Observation|Action mask|Environment)")
def test_pettingzoos_own_checks(name, options):
    checks.api_test(env(name, **options), num_cycles=60)
    checks.seed_test(lambda: env(name, **options), num_cycles=30)


@every_setup
def test_the_mask_is_the_engines_legal_moves_and_observations_keep_their_bounds(name, options):
    table = env(name, **options)
    for seed in range(2):
        for agent, observation in wander(table, seed):
            view = table.view(agent)
            moves = [
                table.encoding.move(action, view)
                for action in np.flatnonzero(observation["action_mask"])
            ]
            talk = [view.check(move) for move in moves if move.kind == "suggest"]
            assert len(set(moves)) == len(moves)
            assert set(moves) == {*view.legal_moves(), *talk}
            assert table.observation_space(agent).contains(observation)


@both_games
def test_seeds_give_different_deals_and_unseeded_resets_follow_from_the_last_seed(name):
    def deals(seed):
        table = env(name)
        found = []
        for given in (seed, None, None):
            table.reset(seed=given)
            found.append(table.game.setup)
        return found

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2)}) == 6
    assert deals(1)[0] == games.get(name).new_game(seed=1).setup


@both_games
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_keeps_the_game_and_goes_its_own_way(name, duplicate):
    table = env(name)
    for _ in zip(range(9), wander(table, 3), strict=False):
        pass
    twin, before = duplicate(table), table.game
    assert twin.game == before and before.moves_made == 8
    assert twin.agent_selection == table.agent_selection
    twin.step(twin.last()[0]["action_mask"].argmax())
    assert table.game == before != twin.game
    twin.reset(), table.reset()
    assert twin.game == table.game


def test_withdrawing_for_ever_is_truncated():
    table = env("consentacle", mode="stare", max_moves=40)
    table.reset(seed=0)
    while not any(table.truncations.values()):
        moves = table.view(table.agent_selection).legal_moves()
        table.step("withdraw" if moves[0].kind == "go" else moves[0])
    assert table.game.moves_made == 40
    assert all(table.truncations.values()) and not any(table.terminations.values())


@both_games
def test_rewards_add_up_to_the_final_payoff(name):
    table, bot = env(name), tn.bots.make(name, "greedy", seed=0)
    table.reset(seed=5)
    totals = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, over, _, _ = table.last()
        totals[agent] += reward
        table.step(None if over else bot.choose(table.view(agent)))
    first, second = table.game.scores
    expected = {"reef": [first - second, second - first], "consentacle": [first + second] * 2}
    assert first + second > 0
    assert list(totals.values()) == expected[name]


def test_a_signal_reaches_the_partner_before_either_card_is_played():
    table = env("consentacle", mode="eyes")
    table.reset(seed=0)
    for move in ("yes", "yes", "keep", "keep", "signal pool"):
        table.step(move)
    assert table.agent_selection == "player_1"
    signals = table.encoding.parts(table.last()[0]["observation"])["signals"]
    assert signals.tolist() == [[0, 0, 0], [0, 1, 0]]


def test_a_reef_observation_holds_what_was_witnessed():
    table = env("reef", cols=3, rows=1, deal=["1r"] * 6 + ["5r", "2gb", "1w", "3y"])
    table.reset()
    for move in ("peek red a1 b1", "swap green a1 c1", "offer blue a1", "done", "pass"):
        table.step(move)
    mine, theirs = (table.encoding.parts(table.observe(a)["observation"]) for a in table.agents)
    assert mine["worth"].tolist() == [0, 2, 5]
    assert mine["likes"][1].tolist() == [0, 1, 1, 0]
    assert theirs["worth"].tolist() == [0, 0, 0]
    assert theirs["seen_by"].tolist() == [[0, 0], [0, 1], [0, 1]]
    assert theirs["pearls"].tolist() == [0, 1]
    assert [str(table.encoding.cards[k]) for k in np.flatnonzero(theirs["scored"])] == ["1w"]


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (-1, tn.UnreadableMove),
        (10**9, tn.UnreadableMove),
        (0.5, tn.UnreadableMove),
        (None, tn.UnreadableMove),
        ("done", tn.IllegalMove),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error):
    table = env("reef")
    table.reset(seed=0)
    with pytest.raises(error):
        table.step(action)
    assert table.game.moves_made == 0


@both_games
def test_rendering_shows_a_spectators_table(name, capsys):
    def rendered(mode, seed):
        hidden = {"mode": "stare"} if name == "consentacle" else {}
        table = env(name, render_mode=mode, **hidden)
        table.reset(seed=seed)
        return table.render()

    assert rendered("ansi", 0) == rendered("ansi", 1)
    assert rendered("svg", 0).startswith("<svg")
    assert rendered("human", 0) is None
    assert rendered("ansi", 0) in capsys.readouterr().out
    with pytest.raises(tn.SetupError, match="render_mode"):
        rendered("film", 0)


@both_games
def test_a_seat_sees_what_it_saw_in_training_and_refuses_another_game(name):
    table, given = env(name), []

    def policy(observation):
        given.append(observation)
        return observation["action_mask"].argmax()

    for _, (agent, observation) in zip(range(12), wander(table, 0), strict=False):
        move = seat(table, policy).choose(table.view(agent))
        assert move in table.view(agent).legal_moves()
        assert all(np.array_equal(given[-1][key], observation[key]) for key in observation)
    with pytest.raises(tn.SetupError, match="was made for"):
        seat(table, policy).choose(tn.reef.new_game(cols=8, rows=3).view(0))


def test_a_missing_extra_says_what_to_install():
    script = (
        "import sys, tentacles_nb as tn\n"
        "sys.modules.update(pyspiel=None)\n"
        "for name in tn.adapters.__all__:\n"
        "    try: getattr(tn.adapters, name)\n"
        "    except ImportError as error: print(error)"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "pip install open-spiel" in said
