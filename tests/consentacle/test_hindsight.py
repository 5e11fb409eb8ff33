from itertools import product
from random import Random

import pytest

from support.consentacle_play import odd_options, play_out, wander
from tentacles_nb import analysis, consentacle, reef
from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import play_all


def every_move(game, player):
    view = game.view(player)
    if view.public.phase == "confirm":
        own = view.public.effects[player].steps()
        caps = [
            [(step, cap) for cap in range(most + 1)]
            for step, most in own.items()
            if step != STEPS[0]
        ]
        return [Move("go", caps=lowered) for lowered in product(*caps)]
    return [move for move in view.legal_moves() if move.kind not in ("no", "signal")]


def brute_force(start):
    """The best total, by trying every move but withdrawing on the readable engine."""
    seen, stack, best = set(), [start], 0
    while stack:
        game = stack.pop()
        if game.is_over:
            best = max(best, sum(game.scores))
            continue
        player = game.to_act[0]
        for move in every_move(game, player):
            after = game.play(player, move)
            if move.kind == "split":
                after = after.play(1, move)
            state = after._state
            hands = [tuple(sorted(hand)) for hand in state.hands]
            key = (state.public._replace(acts=(), asked=0), state.down, *hands)
            if key not in seen:
                seen.add(key)
                stack.append(after)
    return best


def tiny_game(seed):
    """Two turns, with two kinds of card each."""
    rng, options = Random(seed), odd_options(seed, most=2)
    cards = options["cards"]
    busiest = sorted(cards.card, key=lambda name: -sum(cards.card[name].effect[1:4]))
    deal = [rng.choices(rng.sample(busiest[:3], 2), k=6) for _ in range(2)]
    extensions = [[rng.choice(["take-back", "eye", "hand", "mouth"])] for _ in range(2)]
    return consentacle.new_game(
        cards=cards, deal=deal, extensions=extensions, desires=True, seed=seed
    )


# Deals that are quick to brute-force, and between them have every kind of desire, lower and split.
@pytest.mark.parametrize("seed", [4, 10, 11, 16, 21, 22, 24, 26, 27, 32, 34, 36])
def test_a_proven_score_is_that_of_brute_force(seed):
    start = tiny_game(seed)
    found = analysis.hindsight(start.play(0, "no"))
    assert found.proven and "proven" in repr(found)
    assert found.score == brute_force(start)


@pytest.mark.parametrize("seed", range(30))
def test_the_line_replays_and_is_never_worse_than_the_game(seed):
    *_, game = wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed)
    game = game if game.is_over else game.play(0, "stop")
    found = analysis.hindsight(game, budget=[1, 600, 3000][seed // 10])
    again = play_all(game.setup.start(), found.line)
    assert again.is_over and again == found.game
    assert sum(again.scores) == found.score >= sum(game.scores)


def test_no_other_search_beats_a_proof_and_one_that_falls_short_claims_none():
    proofs = missed = 0
    for seed in range(10):
        options = odd_options(seed, copies=(1, 1), most=3, kinds=8)
        game = consentacle.new_game(seed=seed, **options).play(0, "no")
        exact, narrow = analysis.hindsight(game, 100_000), analysis.hindsight(game, budget=1)
        if exact.proven:
            assert exact.score >= narrow.score
            proofs += 1
            missed += narrow.score < exact.score
            assert not narrow.proven or narrow.score == exact.score
    assert proofs >= 5 and missed


def test_a_whole_deal_gets_a_high_lower_bound():
    games = [play_out(consentacle.new_game(seed=seed), ["greedy"] * 2) for seed in range(8)]
    found = [analysis.hindsight(game, budget=12_000) for game in games]
    assert sum(each.score for each in found) / len(found) >= 22
    assert not found[0].proven and "lower bound" in repr(found[0])
    assert analysis.hindsight(games[0], budget=12_000) == found[0]
    assert analysis.hindsight(found[0].game, budget=1).game == found[0].game


@pytest.mark.parametrize(
    ("game", "budget", "cause"),
    [
        (consentacle.new_game(), 10, "until the game is over"),
        (reef.new_game(), 10, "Consentacle"),
        (consentacle.new_game().play(0, "no"), 0, "budget"),
    ],
)
def test_what_it_cannot_do_is_named(game, budget, cause):
    with pytest.raises(SetupError, match=cause):
        analysis.hindsight(game, budget)
