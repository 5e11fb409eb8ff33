"""The odds against brute force."""

from collections import Counter, defaultdict
from itertools import combinations, permutations
from math import comb
from random import Random

import pytest

from support.consentacle_play import odd_options, wander
from tentacles_nb import consentacle
from tentacles_nb.consentacle.bots import split_move
from tentacles_nb.consentacle.cards import from_data
from tentacles_nb.consentacle.fast.odds import chances, pair_results
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.core.errors import IllegalMove, SetupError
from tentacles_nb.core.protocol import play_all

START = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")]
FREE = {"cost": 0, "price": 0}
SMALL = from_data(
    {
        "cards": {"a": {"count": 3, "build": 1}, "b": {"count": 3}, "c": {"count": 2}},
        "extensions": {
            "show": {**FREE, "ability": "show", "cards": 2},
            "up": {**FREE, "ability": "play-face-up"},
            "back": {**FREE, "ability": "take-back"},
        },
    }
)


def small_game(alien_deck):
    deal, extensions = (SMALL.deck(0), alien_deck), ([], ["show", "up", "back"])
    game = consentacle.new_game("stare", cards=SMALL, deal=deal, extensions=extensions)
    return play_all(game, START + [(1, f"reveal {name}") for name in extensions[1]])


def likelihood(hand, picked):
    """The chance of picking these cards at random from the hand."""
    ways = sum(cards == tuple(sorted(picked)) for cards in combinations(sorted(hand), len(picked)))
    return ways / comb(len(hand), len(picked))


@pytest.mark.parametrize(
    "script",
    [
        "1 use show a b, 1 use show a a, 0 play a, 1 play b, 0 go, 1 go, 1 use show b c",
        "0 play a, 1 play c, 0 withdraw, 0 play a, 1 play c, 1 go, 0 go, 1 use back a, 1 use up b",
        "1 use up a, 0 play a, 1 withdraw, 1 use show a c, 0 play a, 1 play a, 0 go, 1 go",
    ],
)
def test_chances_are_those_of_every_shuffle_that_fits(script):
    worlds = [(small_game(deck), 1.0) for deck in set(permutations(SMALL.deck(1)))]
    for line in script.split(", "):
        player, words, survivors = int(line[0]), line[2:].split(), []
        picked = {"play": words[1:], "use": words[2:]}.get(words[0], []) if player else []
        for game, weight in worlds:
            try:
                after = game.play(player, line[2:])
            except IllegalMove:
                continue
            survivors.append((after, weight * likelihood(game.view(1).hand, picked)))
        worlds, exact = survivors, defaultdict(float)
        for game, weight in worlds:
            for card in "abc":
                exact[card, game.view(1).hand.count(card)] += weight
        total = sum(weight for _, weight in worlds)
        for card, holding in chances(worlds[0][0].view(0)).items():
            assert holding.copies == pytest.approx([exact[card, n] / total for n in range(6)]), line


def test_the_opening_chances_are_the_well_known_ones():
    held = chances(consentacle.new_game("eyes", seed=0).view(0))
    assert held["bite"].chance == pytest.approx(5 / 19)
    assert held["gaze"].chance == pytest.approx(1 - comb(16, 5) / comb(19, 5))


def test_a_spectator_must_say_whose_hand():
    view = consentacle.new_game("eyes", seed=0).view(None)
    assert chances(view, 0) == chances(view, 1)
    with pytest.raises(SetupError, match="which player"):
        chances(view)


@pytest.mark.parametrize("seed", range(12))
def test_chances_allow_the_true_hand_and_ignore_all_that_is_unseen(seed):
    games = list(wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed))
    for game in [*games[::7], games[-1]]:
        view, hand = game.view(0), Counter(game.view(1).hand)
        held = chances(view)
        assert set(hand) <= set(held)
        assert all(holding.copies[hand[card]] > 0 for card, holding in held.items())
        assert sum(holding.expected for holding in held.values()) == pytest.approx(hand.total())
    view = games[len(games) // 2].view(0)
    other = redeal(view, Random(0)).view(0)
    assert (chances(other), pair_results(other)) == (chances(view), pair_results(view))


@pytest.mark.parametrize("seed", range(8))
def test_each_pair_does_what_playing_it_does(seed):
    options, tried = odd_options(seed) | {"desires": False}, 0
    games = wander(consentacle.new_game(seed=seed, **options), seed)
    for game in [g for g in games if g.view(0).public.phase == "play" and g.to_act == (0, 1)][::3]:
        results = pair_results(game.view(0))
        for human in set(game.view(0).hand):
            for alien in set(game.view(1).hand):
                moves = [(0, f"play {human}"), (1, f"play {alien}"), (0, "go"), (1, "go")]
                after = play_all(game, moves)
                if after.view(0).public.phase == "split":
                    after = play_all(after, [(p, split_move(after.view(0))) for p in (0, 1)])
                assert results[human, alien].tokens == after.view(0).public.tokens
                tried += 1
    assert tried
