"""The kernels against the readable engine and the plain Python bots."""

import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest

from support.consentacle_play import odd_options, wander
from tentacles_nb import analysis, bots, consentacle
from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.cards import ABILITIES, DESIRE_KINDS, STEPS, from_data, house_cards
from tentacles_nb.consentacle.fast import layout, packing, simulation
from tentacles_nb.consentacle.fast.bot import Habits, Search
from tentacles_nb.consentacle.fast.kernels import play_games, think
from tentacles_nb.consentacle.game import MODES
from tentacles_nb.consentacle.moves import EXAMPLES
from tentacles_nb.core.errors import SetupError

RESTLESS = Habits(redraw_below=4, withdraw_for=-0.5, reveal_from=2)
PAIRS = [
    ("random", "random"),
    ("greedy", "greedy"),
    (RESTLESS, "greedy"),
    ("random", RESTLESS),
    (RESTLESS, RESTLESS),
    (Search(budget=12), Search(budget=12)),
    ("planner", RESTLESS),
]


def simulate(seats, games, **options):
    return analysis.simulate("consentacle", seats, games, progress=False, threads=1, **options)


def positions(game):
    """Each position of a game with the move made there."""
    now = game.setup.start()
    for player, move in game.history:
        yield now.view(player), move
        now = now.play(player, move)


def test_the_kernels_numbers_follow_the_engines_names():
    for names in (EXAMPLES, MODES, STEPS, ABILITIES, DESIRE_KINDS):
        numbers = [getattr(codes, name.upper().replace("-", "_")) for name in names]
        assert numbers == list(range(len(names)))


def test_thousands_of_games_replay_to_the_same_scores():
    made, paid = Counter(), set()
    for seed in range(140):
        options = odd_options(seed)
        run = simulate(PAIRS[seed % len(PAIRS)], 15, seed=seed, **options)
        for index in range(len(run)):
            game = run.game(index)
            public = game.view(None).public
            assert (public.ended_by, game.scores) == ("cards", tuple(run.scores[index]))
            assert game.moves_made == run.moves[index]
            moves = Counter((move.kind, player) for player, move in game.history)
            for fact, kind in [
                ("redrew", "redraw"),
                ("withdrawals", "withdraw"),
                ("reveals", "reveal"),
            ]:
                assert list(run.facts[fact][index]) == [moves[kind, 0], moves[kind, 1]]
            assert list(run.facts["fulfilled"][index]) == [bool(name) for name in public.paid]
            made.update("lowered" if move.caps else move.kind for _, move in game.history)
            made.update(move.words[0] for _, move in game.history if move.kind == "use")
            paid.update(options["cards"].desire[name].when for name in public.paid if name)
    assert set(made) >= {*EXAMPLES, "lowered", *ABILITIES} - {"no", "stop"}
    assert paid == set(DESIRE_KINDS)


@pytest.mark.parametrize("name", ["greedy", "planner"])
@pytest.mark.parametrize("seed", range(24))
def test_a_compiled_bot_makes_the_moves_of_the_plain_one(name, seed):
    partner, seat = [name, "random", RESTLESS][seed // 8], seed // 4 % 2
    run = simulate([partner, name] if seat else [name, partner], 2, **odd_options(seed))
    plain = bots.make("consentacle", name)
    for index in range(len(run)):
        for view, move in positions(run.game(index)):
            assert view.player != seat or plain.choose(view) == move


@pytest.mark.parametrize("name", ["greedy", "planner"])
@pytest.mark.parametrize("seed", range(12))
def test_a_bot_compiles_to_the_same_moves_in_positions_that_bots_never_reach(name, seed):
    plain = bots.make("consentacle", name)
    for game in wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed, most=150):
        for view in map(game.view, game.to_act):
            assert Habits(plans=name == "planner").choose(view) == plain.choose(view)


@pytest.mark.parametrize("seed", range(12))
def test_search_in_a_simulation_plays_as_it_does_from_a_view(seed, monkeypatch):
    """So it uses nothing of the true position that the kernel holds."""
    seeds = []

    def spy(*args):
        play_games(*args)
        seeds[:] = args[6]["seed"]

    monkeypatch.setattr(simulation, "play_games", spy)
    seats = [Search(budget=30), Search(budget=30, withdraw_for=0, reveal_from=seed or None)]
    game = simulate(seats, 1, seed=seed, **odd_options(seed)).game(0)
    seats[0].seed, seats[1].seed = seeds
    for view, move in positions(game):
        assert seats[view.player].choose(view) == move


@pytest.mark.parametrize("seed", range(16))
def test_any_move_of_the_final_turn_has_the_readable_engines_result(seed):
    """Among them lowered steps and splits that differ, which bots seldom make."""
    options = odd_options(seed, copies=(1, 1), most=3) | {"mode": "practice"}
    greedy, tried = bots.make("consentacle", "greedy"), 0
    for game in wander(consentacle.new_game(seed=seed, **options), seed):
        view = game.view(0)
        if game.to_act != (0, 1) or view.public.phase == "redraw" or not view.public.final_turn:
            continue
        caps = view.public.effects[0].steps() if view.public.phase == "confirm" else {}
        lowered = [
            view.check(f"go {step}={most - 1}") for step, most in caps.items() if step != "build"
        ]
        for move in [*view.legal_moves(), *lowered]:
            after = game.play(0, move)
            while after.to_act:
                after = after.play(after.to_act[0], greedy.choose(after.view(after.to_act[0])))
            mind = np.zeros(1, layout.MIND)
            mind["count"], mind["alive"], mind["options"] = 1, 1, codes.NONE
            mind[0]["options"][0, 0] = codes.encode_move(
                move, view.cards, "practice", view.extensions[0]
            )
            think(
                packing.pack_rules(view.cards), packing.pack_view(view), mind, 0, 0, 1, never_halt()
            )
            assert mind["base"] == sum(after.scores), move
            tried += 1
    assert tried


def test_compiled_random_plays_each_of_its_five_cards_equally_often():
    deck = ["wink", "wink", "gaze", "touch", "bite"]
    run = simulate(["random", "random"], 600, deal=(deck, deck))
    played = Counter(card for i in range(600) for card in run.game(i).view(0).public.played[0])
    for card, copies in Counter(deck).items():
        assert played[card] / 1200 == pytest.approx(copies / 5, abs=0.04)
    assert simulate(["random", "random"], 20_000).total().value == pytest.approx(5.6, abs=0.15)


def test_every_card_and_desire_is_dealt_equally_often():
    run = simulate(["random", "random"], 20_000)
    assert run.facts["early"].mean(axis=0) == pytest.approx([5 * 11 / 19] * 2, abs=0.03)
    assert abs(np.corrcoef(run.facts["early"].T)[0, 1]) < 0.03
    run = simulate(["random", "random"], 200, desires=[True, "balance"])
    drawn = Counter(run.game(index).setup.desires for index in range(200))
    assert {alien for _, alien in drawn} == {"balance"}
    assert len(drawn) == 4 and min(drawn.values()) > 30


def test_a_card_is_always_played_face_up_once_that_is_free():
    options = {"cards": consentacle.tuned_cards(), "extensions": (["enthusiastic-consent"], [])}
    for bot in (Habits(reveal_from=1), Search(budget=8, reveal_from=1)):
        game = simulate([bot, "planner"], 1, mode="eyes", **options).game(0)
        assert [move.kind for _, move in game.history].count("use") == 15


def test_the_largest_set_plays_and_replays():
    options = odd_options(2, kinds=950)
    assert len(options["cards"].deck(0)) + len(options["cards"].deck(1)) > 900
    for seats in (["random", "greedy"], [RESTLESS, "random"]):
        run = simulate(seats, 1, **options)
        assert run.game(0).scores == tuple(run.scores[0])


def test_the_largest_amounts_do_not_overflow():
    cards = from_data({"cards": {"all": {"count": 500, **dict.fromkeys(STEPS[:4], 99)}}})
    run = simulate(["greedy", "random"], 2, cards=cards)
    assert run.scores.sum(axis=1).tolist() == [99 * 496] * 2
    assert run.game(1).scores == tuple(run.scores[1])


def test_a_game_depends_on_its_number_alone_also_in_another_process():
    simulator = simulation.compiled([Search(budget=9), RESTLESS], odd_options(6))
    whole = simulator.play(5, range(9), never_halt())
    part = pickle.loads(pickle.dumps(simulator)).play(5, range(6, 9), never_halt())
    for name, column in part.items():
        assert (column == whole[name][6:]).all()


def test_a_deal_too_long_for_the_kernel_goes_to_the_readable_engine():
    deal = (house_cards().deck(0) * 60, house_cards().deck(1)[:6])
    assert simulate(["greedy", "random"], 2, deal=deal).game(0).is_over
    with pytest.raises(SetupError, match="up to 1,000 cards"):
        Search(Random(0)).choose(consentacle.new_game(deal=deal).view(0))


@pytest.mark.parametrize(
    "habit", [{"redraw_below": 7}, {"reveal_from": 0}, {"withdraw_for": "often"}]
)
def test_impossible_habits_are_named(habit):
    with pytest.raises(SetupError, match=next(iter(habit))):
        Habits(**habit)
