import random
import subprocess
import sys
from collections import Counter

import pytest

import tentacles_nb as tn
from support.reef_play import SIMPLE_BOTS, after, any_options, laid_out, play
from tentacles_nb.reef.bots import Style

HANDS = ("2r 2g 2b", "2y 2y 2y")


def choice(bot, game):
    return str(tn.bots.make("reef", bot, 0).choose(game.view(game.to_act[0])))


def finished(game, bots):
    return list(play(game, bots))[-1]


@pytest.mark.parametrize("bot", [*SIMPLE_BOTS, "gentle", "builder"])
def test_a_table_of_one_kind_of_bot_finishes_even_without_patience(bot):
    rng = random.Random(bot)
    for seed in range(8):
        options = any_options(rng) | {"patience": None}
        game = finished(tn.reef.new_game(seed=seed, **options), [bot] * options["players"])
        assert game.is_over


@pytest.mark.parametrize("bot", ["planner", "strong"])
def test_the_strong_bots_finish_in_plain_python_without_patience(bot):
    for players in (1, 2, 3):
        game = tn.reef.new_game(players, 4, 3, seed=0, patience=None, finale=players > 1)
        assert finished(game, [bot] * players).is_over


def test_random_is_uniform():
    view = laid_out("1r 1g", hands=HANDS).view(0)
    bot, moves = tn.bots.make("reef", "random", 0), view.legal_moves()
    counts = Counter(bot.choose(view) for _ in range(100 * len(moves)))
    assert set(counts) == set(moves)
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_greedy_peeks_then_builds_a_chain_then_offers_it():
    game = laid_out("5r 1y 5r 1y", hands=HANDS)
    kinds = [move.kind for player, move in finished(game, ["greedy", "waiter"]).history[:8]]
    assert kinds == ["peek", "peek", "swap", "offer", "share", "add", "done", kinds[-1]]


def test_greedy_agrees_to_a_call_only_when_it_is_ahead():
    game = laid_out("5r 1y 5r 1y", hands=HANDS)
    assert choice("greedy", after(game, "offer red a1", "done", "pass", "call")) == "call"
    assert choice("greedy", after(game, "pass", "call")) != "call"


def test_greedy_gathers_a_whole_colour_in_the_finale_with_the_wild_critter_from_its_hand():
    game = laid_out("5r 0g 3r", "0g 2r 0g", hands=["1w 4r 0g"])
    first = next(e for e in finished(game, ["greedy"]).view(0).log if e.kind == "done")
    assert (first.colour, first.pearls) == ("red", 15)


def test_grabber_offers_everything_in_its_first_turn():
    game = next(g for g in play(tn.reef.new_game(seed=0), ["grabber"] * 2) if g.to_act == (1,))
    assert game.view(0).public.tentacles[0] == ()
    assert {move.kind for _, move in game.history} <= {"offer", "share", "add", "done"}


def test_waiter_takes_all_four_tentacles_into_the_finale():
    games = play(tn.reef.new_game(seed=0), ["waiter", "greedy"])
    finale = next(game for game in games if game.view(0).public.finale)
    assert len(finale.view(0).public.tentacles[0]) == 4


@pytest.mark.parametrize("patience", [1, 2, 3])
def test_waiter_offers_rather_than_lose_when_patience_runs_out(patience):
    for seed in range(5):
        game = finished(tn.reef.new_game(seed=seed, patience=patience), ["waiter"] * 2)
        assert all(len(held) < 4 for held in game.view(0).public.tentacles)


def test_a_style_keeps_to_its_peeks():
    game = finished(tn.reef.new_game(seed=0), [Style(peeks=3), Style(peeks=0)])
    assert [player for player, move in game.history if move.kind == "peek"] == [0, 0, 0]


def test_the_simple_bots_and_the_redeal_need_no_numpy():
    code = """
import random, sys, tentacles_nb as tn
from tentacles_nb.reef.fast.redeal import redeal
view = tn.reef.new_game().view(0)
for name in ("greedy", "gentle", "builder", "planner", "strong"):
    tn.bots.make("reef", name).choose(redeal(view, random.Random()).view(0))
sys.exit(bool({"numpy", "numba"} & set(sys.modules)))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
