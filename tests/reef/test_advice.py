"""Advice and the search bot."""

import random

import pytest

import tentacles_nb as tn
from support.reef_play import after, laid_out, play, positions
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.core.protocol import rewind
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.advice import heat, rank_moves
from tentacles_nb.reef.fast.candidates import candidates
from tentacles_nb.reef.fast.reasons import reason
from tentacles_nb.reef.fast.redeal import redeal
from tentacles_nb.reef.fast.rollouts import Rollouts
from tentacles_nb.reef.fast.search import SearchBot

HANDS = ("2r 2g 2b", "2y 2y 2y")


def judgements(view):
    return (
        odds.chances(view),
        odds.best_chain(view, "red", 10_000),
        odds.offers(view, "green", 10_000),
        rank_moves(view, budget=20),
        [tn.bots.make("reef", name, 1).choose(view) for name in tn.bots.names("reef")],
    )


def test_nothing_changes_with_what_the_player_has_not_seen():
    differing = 0
    for game in positions(8, 2):
        (player,) = game.to_act
        other = redeal(game.view(player), random.Random(0))
        assert judgements(other.view(player)) == judgements(game.view(player))
        differing += other != game
    assert differing >= 8


def test_advice_is_legal_sorted_and_covers_the_moves_asked_for():
    for game in positions(12, 2, seed=1):
        view = game.view(game.to_act[0])
        asked = random.Random(0).choice(view.legal_moves())
        advice = rank_moves(view, budget=20, include=[str(asked)])
        moves, values = [a.move for a in advice], [a.value for a in advice]
        assert asked in moves
        assert len(set(moves)) == len(moves)
        assert set(moves) <= set(view.legal_moves())
        assert values == sorted(values, reverse=True)
        assert advice[0].error == 0


def test_every_kind_of_move_has_a_reason():
    kinds = set()
    for game in positions(15, 3, seed=2):
        view = game.view(game.to_act[0])
        for move in {move.kind: move for move in view.legal_moves()}.values():
            assert reason(view, move).endswith(".")
            kinds.add(move.kind)
    assert len(kinds) == 9


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("swap blue b1 c1", "Your surest red offer grows from 7 to 10 pearls"),
        ("peek blue a1 b1", "already seen a1 and b1"),
        ("offer yellow b1", "yellow can expect 1.0 pearls"),
        ("pass", "You are level. This leaves 2 tentacles idle"),
    ],
)
def test_reasons_come_from_the_position(move, words):
    game = after(laid_out("5r 1y 3r 1g", hands=HANDS), "peek red a1 b1", "peek green c1 d1")
    (advice,) = rank_moves(game.view(0), include=[move], only=True, budget=5)
    assert words in advice.reason


def test_closing_an_offer_early_costs_what_was_left():
    game = after(laid_out("5r 3r", hands=["0g 0g 0g"]), "offer red a1")
    share, done = rank_moves(game.view(0))
    assert (str(share.move), share.value, str(done.move), done.value) == ("share b1", 8, "done", 5)


def test_giving_away_the_finale_is_seen_to_be_a_blunder():
    game = tn.reef.new_game(seed=0)
    for colour, spot in (("red", "a1"), ("green", "b1"), ("blue", "c1")):
        game = after(game, f"offer {colour} {spot}", "done")
    *_, worst = advice = rank_moves(game.view(0), budget=200, include=["offer yellow d1"])
    assert worst.move.kind == "offer"
    assert advice[0].value - worst.value > 5 * worst.error > 0
    assert "your rival gets the finale with 4 tentacles" in worst.reason


def test_there_is_no_advice_out_of_turn_or_for_an_illegal_move():
    game = tn.reef.new_game(seed=0)
    assert rank_moves(game.view(1)) == rank_moves(game.view(None)) == []
    assert len(heat(game.view(None), "red")) == 24
    with pytest.raises(tn.IllegalMove):
        rank_moves(game.view(0), include=["done"])


def test_every_line_is_legal_to_its_end():
    for game in positions(25, 3, seed=3, bots=("random", "strong")):
        view = game.view(game.to_act[0])
        swaps = [move for move in view.legal_moves() if move.kind == "swap"][:2]
        for line in candidates(Rollouts(view, random.Random(0)), swaps):
            position = game
            for move in line:
                position = position.play(view.player, move)


def test_the_two_players_forecasts_about_cancel_in_the_opening():
    sums = []
    for seed in range(6):
        game = tn.reef.new_game(seed=seed)
        later = next(g for g in play(game, ["strong"] * 2) if g.to_act == (1,))
        views = (game.view(0), later.view(1))
        sums.append(sum(rank_moves(view, budget=300)[0].value for view in views))
    assert abs(sum(sums) / len(sums)) < 3


def test_the_seed_changes_the_best_move_only_among_moves_that_are_level():
    game = simulate("reef", ["strong"] * 2, 1).game(0)
    for moves in range(10, game.moves_made, 30):
        view = (position := rewind(game, moves)).view(position.to_act[0])
        one, other = (rank_moves(view, seed=seed, budget=300) for seed in (1, 2))
        for advice in other:
            if advice.move == one[0].move:
                assert other[0].value - advice.value <= 4 * advice.error


def test_advice_after_many_trades_weighs_no_stories(monkeypatch):
    game = simulate("reef", ["strong"] * 6, 1).game(0)
    view = (position := rewind(game, 300)).view(position.to_act[0])
    monkeypatch.setattr(odds, "Belief", None)
    assert rank_moves(view, budget=50) and heat(view, "red")
    chances = odds.chances(view)
    assert not chances.exact
    for spot, critter in view.known.items():
        assert all(p == critter.likes(colour) for colour, p in chances.likes[spot].items())


def test_search_will_not_settle_for_no_pearls():
    for seat in range(2):
        bots = [Tactics(draws=True)]
        bots.insert(seat, SearchBot(random.Random(0), budget=30))
        assert list(play(tn.reef.new_game(seed=seat, patience=3), bots))[-1].scores[seat] > 0


@pytest.mark.parametrize(("scores", "accepts"), [((1, 0), True), ((0, 0), False), ((0, 1), False)])
def test_search_accepts_a_call_only_to_win(scores, accepts):
    """Even with half its rival's tentacles, when playing on will most likely lose by more."""
    tentacles = ["red green", "red green blue yellow"]
    start = tn.reef.position(
        ["2r 2g 1rb", "2b 2y 1by"], "1gb 1gy 1ry", tentacles=tentacles, scores=scores, seed=0
    )
    view = after(start, "pass", "call").view(0)
    assert (SearchBot(random.Random(0), budget=100).choose(view).kind == "call") == accepts


def hasty_search(view, rng):
    return SearchBot(rng, budget=100).choose(view)


@pytest.mark.parametrize("rival", ["greedy", "waiter"])
def test_search_beats_the_strongest_simple_bots(rival):
    assert tournament("reef", [hasty_search, rival], 2).result("hasty_search").value == 1


def test_two_search_bots_finish_a_game_without_patience():
    bots = [SearchBot(random.Random(seat), budget=60) for seat in range(2)]
    assert list(play(tn.reef.new_game(2, 3, 2, seed=0, patience=None), bots))[-1].is_over
