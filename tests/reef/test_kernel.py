"""The fast engine against the readable one."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import tentacles_nb as tn
from support.reef_play import DECKS, SIMPLE_BOTS, cards, play, positions, table
from tentacles_nb.analysis import simulate
from tentacles_nb.reef.bots import Style
from tentacles_nb.reef.bots.sight import decode_critter
from tentacles_nb.reef.cards import Cards, house_cards
from tentacles_nb.reef.fast.rollouts import OWN_STYLE, RIVAL_STYLES, Rollouts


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
        options = table(rng)
        bots = rng.choices(("random", *SIMPLE_BOTS), k=options["players"])
        run = simulate("reef", bots, 4, seed, threads=1, **options)
        for index in range(len(run)):
            game = check_replay(run, index)
            assert sorted(game.setup.deal) == sorted(options["cards"].critters)
        endings.update(run.facts["ended_by"].tolist())
    assert endings == {19, 20, 21, 22}


@pytest.mark.parametrize(("cols", "rows"), [(26, 26), (26, 1), (1, 26)])
def test_the_largest_reefs_replay(cols, rows):
    for deck in (Cards("Large", house_cards().critters * 10), DECKS[-1]):
        bots = ["random", "greedy", "grabber"]
        check_replay(simulate("reef", bots, 1, cols=cols, rows=rows, cards=deck), 0)


def test_compiled_bots_make_the_moves_of_the_python_bots():
    rng, kinds = random.Random(1), set()
    for seed in range(60):
        options = table(rng)
        bots = rng.choices([*SIMPLE_BOTS, OWN_STYLE, Style(8, 2, 3)], k=options["players"])
        played = simulate("reef", bots, 1, seed, **options).game(0)
        game = played.setup.start()
        for player, move in played.history:
            if (bot := bots[player]) != "random":
                bot = tn.bots.make("reef", bot) if isinstance(bot, str) else bot
                assert bot.choose(game.view(player)) == move
                kinds.add(move.kind)
            game = game.play(player, move)
    assert len(kinds) == 9


@pytest.mark.parametrize("switches", [{}, {"trade_face_up": True, "wild_from_hand": True}])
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


def test_a_rollout_from_any_position_ends_as_on_the_readable_engine():
    for game in positions(25, 2):
        view, state = game.view(game.to_act[0]), game._state
        move = random.Random(0).choice(view.legal_moves())
        (world,) = Rollouts(view, random.Random(0))._deal(1)

        def critters(codes):
            return tuple(decode_critter(int(code)) if code > 0 else None for code in codes)

        state = state._replace(
            reef=critters(world["reef"][: len(state.reef)]),
            drifters=critters(world["deck"][: len(state.drifters)]),
            hands=tuple(
                critters(world["hands"][3 * player :][: len(hand)])
                for player, hand in enumerate(state.hands)
            ),
        )
        redealt = replace(game, _state=state)
        assert redealt.view(view.player) == view
        seats = [OWN_STYLE if p == view.player else RIVAL_STYLES[p % 3] for p in range(6)]
        scores = list(list(play(redealt.play(view.player, move), seats))[-1].scores)
        lead = scores.pop(view.player) - max(scores, default=0)
        assert np.array_equal(Rollouts(view, random.Random(0)).leads([move], 1), [[lead]])
