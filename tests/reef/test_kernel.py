"""The fast engine against the readable one."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import tentacles_nb as tn
from support.reef_play import DECKS, SIMPLE_BOTS, any_options, cards, play, positions
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.core.protocol import rewind
from tentacles_nb.reef.bots import OPTIONAL_MOVES, STYLES, Style, Tactics
from tentacles_nb.reef.bots.codes import decode_critter
from tentacles_nb.reef.cards import Cards, house_cards
from tentacles_nb.reef.fast.layout import HAND
from tentacles_nb.reef.fast.packing import seats_of
from tentacles_nb.reef.fast.rollouts import Rollouts
from tentacles_nb.reef.fast.simulation import ENGINE

KEEN_BOTS = ("strong", "planner", Tactics(draws=True), Tactics(opening=3, peeks=0, steps=2))


def limited(bot, rng):
    """With a short memory, or some kinds of move barred, or both."""
    if bot == "random":
        return bot
    bot = STYLES[bot] if isinstance(bot, str) else bot
    never = tuple(kind for kind in OPTIONAL_MOVES if rng.random() < 0.25)
    return bot._replace(memory=rng.choice([None, 0, 1, 2, 5, 12]), never=never)


def check_replay(run, index):
    game = run.game(index)
    public = game.view(None).public
    assert game.is_over
    assert (game.scores, game.moves_made) == (tuple(run.scores[index]), run.moves[index])
    assert public.ended_by == f"R{run.facts['ended_by'][index]}"
    assert run.facts["finalist"][index] == (public.turn if public.finale else -1)
    return game


def test_two_thousand_games_at_all_kinds_of_table_replay_to_the_same_scores():
    rng, endings = random.Random(0), set()
    for seed in range(500):
        options = any_options(rng)
        bots = rng.choices(("random", *SIMPLE_BOTS), k=options["players"])
        run = simulate("reef", bots, 4, seed, threads=1, **options)
        for index in range(len(run)):
            game = check_replay(run, index)
            assert sorted(game.setup.deal) == sorted(options["cards"].critters)
        endings.update(run.facts["ended_by"].tolist())
    assert endings == {19, 20, 21, 22}


def test_strong_bots_finish_legal_games_at_all_kinds_of_table():
    rng = random.Random(2)
    for seed in range(150):
        options = any_options(rng)
        others = ("random", *SIMPLE_BOTS) if seed % 2 else ()
        bots = rng.choices((*KEEN_BOTS, *others), k=options["players"])
        check_replay(simulate("reef", bots, 20, seed, threads=1, **options), 0)


def test_limited_bots_finish_their_games_and_never_make_a_barred_move():
    rng = random.Random(3)
    for seed in range(200):
        options = any_options(rng)
        bots = [
            limited(bot, rng) for bot in rng.choices([*STYLES, *KEEN_BOTS], k=options["players"])
        ]
        simulator = ENGINE.compiled(bots, options, max_moves=20_000)
        assert not simulator.play(seed, range(10), never_halt())["unfinished"].any()
        if seed % 4 == 0:
            history = simulator.game(seed, 0).history
            assert not [move for player, move in history if move.kind in bots[player].never]


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(tn.bots.ladder("reef")[:-1])))
def test_each_rung_beats_the_one_below(weaker, stronger):
    assert tournament("reef", [weaker, stronger], 1000).result(stronger).low > 0.65


@pytest.mark.parametrize("players", [3, 4, 6])
def test_strong_wins_well_over_its_share_in_a_crowd(players):
    run = simulate("reef", ["builder"] * (players - 1) + ["strong"], 200)
    assert run.win_rate(players - 1).low > 1.3 / players


def test_tactics_are_checked():
    with pytest.raises(tn.SetupError, match="hides"):
        simulate("reef", [Tactics(hides=-1), "greedy"], 1)
    with pytest.raises(tn.SetupError, match="or call, not 'offer'"):
        Style(never=("offer",)).choose(tn.reef.new_game().view(0))


@pytest.mark.parametrize(("cols", "rows"), [(26, 26), (26, 1), (1, 26)])
def test_the_largest_reefs_replay(cols, rows):
    for deck in (Cards("Large", house_cards().critters * 10), DECKS[-1]):
        bots = ["random", "greedy", "grabber"]
        check_replay(simulate("reef", bots, 1, cols=cols, rows=rows, cards=deck), 0)
        check_replay(simulate("reef", ["strong"] * 2, 1, cols=cols, rows=rows, cards=deck), 0)


def test_compiled_bots_make_the_moves_of_the_python_bots():
    rng, kinds = random.Random(1), set()
    for seed in range(70):
        options = any_options(rng)
        bots = rng.choices(
            [*SIMPLE_BOTS, *KEEN_BOTS, Style(24, 1, spoils=True), Style(8, 2, 3)],
            k=options["players"],
        )
        bots = [limited(bot, rng) if seed % 2 else bot for bot in bots]
        played = simulate("reef", bots, 1, seed, **options).game(0)
        game = played.setup.start()
        for player, move in played.history:
            if (bot := bots[player]) != "random":
                bot = tn.bots.make("reef", bot) if isinstance(bot, str) else bot
                assert bot.choose(game.view(player)) == move
                kinds.add(move.kind)
            game = game.play(player, move)
    assert len(kinds) == 9


@pytest.mark.parametrize(
    "switches",
    [{}, {"trade_face_up": True, "wild_from_hand": True, "diagonals": True, "hand_size": 4}],
)
def test_compiled_random_is_uniform_over_the_legal_moves(switches):
    deck = cards("1r 1r 1r 1w 1w 2gb 2gb 2gb 3y 1rgy 1rgy 1rgy")
    run = simulate("reef", games=150, cols=2, rows=2, cards=deck, **switches)
    expected, seen = Counter(), Counter()

    def features(move):
        return [(move.kind, fact) for fact in (None, move.colour, move.spots, move.critter)]

    for played in map(run.game, range(len(run))):
        game = played.setup.start()
        for player, move in played.history:
            legal = game.legal_moves(player)
            for feature, count in Counter(f for m in legal for f in set(features(m))).items():
                expected[feature] += count / len(legal)
            seen.update(set(features(move)))
            game = game.play(player, move)
    assert all(abs(seen[f] - count) < 4 * count**0.5 + 1 for f, count in expected.items())


def test_shuffles_are_fair():
    deck = cards("0r 1r 2r 3r")
    run = simulate("reef", ["grabber"], 1200, cols=1, rows=1, cards=deck)
    deals = Counter(run.game(index).setup.deal for index in range(len(run)))
    assert len(deals) == 24
    assert sum((count - 50) ** 2 / 50 for count in deals.values()) < 50  # Chi-square, p = 0.001.


def test_a_fixed_deal_is_not_shuffled_whatever_its_length():
    for deal in (tn.reef.new_game(seed=1).setup.deal, house_cards().critters * 14):
        run = simulate("reef", ["greedy", "random"], 2, deal=iter(deal))
        assert run.game(1).setup.deal == deal


def test_the_finale_is_counted():
    run = simulate("reef", ["grabber", "waiter"], 50)
    assert (run.facts["finale_offers"] == 4).all()
    assert (run.facts["finale_pearls"] == run.scores[:, 1]).all()


def in_world(game, world):
    def critters(codes):
        return tuple(decode_critter(int(code)) if code > 0 else None for code in codes)

    state = game._state
    state = state._replace(
        reef=critters(world["reef"][: len(state.reef)]),
        drifters=critters(world["deck"][: len(state.drifters)]),
        hands=tuple(
            critters(world["hands"][HAND * player :][: len(hand)])
            for player, hand in enumerate(state.hands)
        ),
    )
    return replace(game, _state=state)


def in_play(game):
    state = game._state
    return Counter([*state.reef, *state.drifters, *[c for hand in state.hands for c in hand]])


def test_guessed_worlds_have_the_right_critters_and_fit_the_view():
    short = {"hand": "2r", "rival_hands": ["3g ?"], "gone": "5b 5g"}
    start = tn.reef.position(["3r ? ?", "? 2gb ?"], **short, seed=0)
    begun = list(play(start, ["strong", "random"]))[:-1:3]
    for game in [*begun, *positions(40, 3, bots=("random", "strong", "planner"))]:
        view = game.view(game.to_act[0])
        for world in Rollouts(view, random.Random(0)).deal(5):
            redealt = in_world(game, world)
            assert in_play(redealt) == in_play(game)
            assert redealt.view(view.player) == view


def test_guessed_hands_are_about_as_rich_as_a_strong_rival_s():
    run, errors = simulate("reef", ["strong"] * 2, 40), []
    for index in range(len(run)):
        game = rewind(run.game(index), 40)
        (player,) = game.to_act
        worlds = Rollouts(game.view(player), random.Random(0)).deal(20)
        guessed = [in_world(game, world).view(1 - player).hand for world in worlds]
        pearls = [sum(c.pearls for c in hand) for hand in (game.view(1 - player).hand, *guessed)]
        errors.append(np.mean(pearls[1:]) - pearls[0])
    assert abs(np.mean(errors)) < 1


def test_a_rollout_from_any_position_ends_as_on_the_readable_engine():
    own, rival = Tactics(), Tactics(hides=0)
    for game in positions(15, 2):
        view = game.view(game.to_act[0])
        move = random.Random(0).choice(view.legal_moves())
        (world,) = Rollouts(view, random.Random(0)).deal(1)
        seats = [own if player == view.player else rival for player in range(6)]
        scores = list(list(play(in_world(game, world).play(view.player, move), seats))[-1].scores)
        lead = scores.pop(view.player) - max(scores, default=0)
        rollouts = Rollouts(view, random.Random(0))
        rollouts.casts = np.array([[seats_of([own]), seats_of([rival])]])
        assert np.array_equal(rollouts.leads([(move,)], 1), [[lead]])
