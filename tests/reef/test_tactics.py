"""The strong policy, in plain Python."""

import random

import pytest

import tentacles_nb as tn
from support.reef_play import after, any_options, laid_out, play
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.bots.sight import watchers
from tentacles_nb.reef.fast.redeal import redeal

POOR = ("0y 0y 0y", "0y 0y 0y")
EAGER = Tactics(opening=10, choosy=0, waits=0)


def turn(bot, game):
    """The game at the end of the bot's turn, and its moves."""
    (player,), start = game.to_act, game.moves_made
    while game.to_act == (player,):
        game = game.play(player, bot.choose(game.view(player)))
    return game, [move for _, move in game.history[start:]]


def all_seen(*rows, hands=POOR, **options):
    """Both players have peeked at all of a reef of eight."""
    game = laid_out(*rows, hands=hands, **options)
    spots, colours = game.view(None).public.grid.spots, ("red", "green", "blue", "yellow")
    peeks = [f"peek {c} {spots[2 * n]} {spots[2 * n + 1]}" for n, c in enumerate(colours)]
    return after(game, *peeks, *peeks)


def test_it_builds_and_offers_within_one_turn():
    game, moves = turn(EAGER, all_seen("9r 0g 9r 0g 9r 0g 0g 9r"))
    assert game.scores == (36, 0)
    assert "swap" in [move.kind for move in moves[:3]]


def test_it_hoards_a_rich_critter_that_it_has_seen():
    game, _ = turn(Tactics(opening=99), all_seen("1r 1g 1b 1y", "1r 5g 1b 1y"))
    assert "5g" in map(str, game.view(0).hand)


def test_it_breaks_up_a_chain_while_ahead_and_accepts_a_call():
    game = all_seen("1y 0b 3r 3r", "0b 0b 3r 3r", drifters="0b")
    game = after(game, "offer yellow a1", "done", "pass", "pass")
    spoiler = Tactics(hoards=0, hides=0, peeks=0, enough=999)
    assert set(spoiler.choose(game.view(0)).spots) & {"c1", "d1", "c2", "d2"}
    assert spoiler.choose(after(game, "pass", "call").view(0)).kind == "call"


@pytest.mark.parametrize("patience", [1, 3, 12, 20, None])
def test_it_settles_for_no_pearls_only_if_it_is_told_to(patience):
    start = tn.reef.new_game(seed=0, patience=patience)
    assert list(play(start, [Tactics(draws=True)] * 2))[-1].scores == (0, 0)
    for bots in ([Tactics(draws=True), "strong"], ["strong", Tactics(draws=True)]):
        assert max(list(play(start, bots))[-1].scores) > 0


def test_it_chooses_alike_in_games_that_differ_only_in_hidden_critters():
    differing = 0
    for game in list(play(tn.reef.new_game(seed=3), ["strong", "planner"]))[:60:4]:
        (player,) = game.to_act
        other = redeal(game.view(player), random.Random(0))
        assert Tactics().choose(other.view(player)) == Tactics().choose(game.view(player))
        differing += other != game
    assert differing > 10


def test_who_has_seen_which_spot_can_be_told_from_any_log():
    rng = random.Random(0)
    for seed in range(5):
        options = any_options(rng)
        games = play(tn.reef.new_game(seed=seed, **options), ["random"] * options["players"])
        for game in games:
            assert tuple(watchers(game.view(None))) == game._state.seen


def test_the_ladder_is_of_known_bots():
    assert set(tn.bots.ladder("reef")) <= set(tn.bots.names("reef"))
