"""The odds and solvers against brute force."""

import random
from collections import Counter, defaultdict
from itertools import combinations, permutations

import pytest

import tentacles_nb as tn
from support.reef_play import after, cards, laid_out, play, positions
from tentacles_nb.reef.cards import COLOURS, Cards, house_cards
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.advice import heat
from tentacles_nb.reef.fast.finale import arrange
from tentacles_nb.reef.fast.redeal import redeal
from tentacles_nb.reef.game import Setup

SMALL = cards("1r 1r 1r 1r 3rg 3rg 3rg 2g 2g 2g")
LARGE = Cards("Large", house_cards().critters * 3)


def worlds(game):
    """Every game that player 0 might be in, with its chance: all deals, all the rival's picks."""
    options, deal, _ = game.setup
    rests = sorted(set(permutations(deal[3:])))
    found = {Setup(options, deal[:3] + rest).start(): 1.0 for rest in rests}
    true = game.setup.start()
    for player, move in game.history:
        true, before, found = true.play(player, move), found, defaultdict(float)
        for world, chance in before.items():
            hand = world.view(player).hand if player and move.critter else [move.critter]
            for critter in hand:
                try:
                    following = world.play(player, move._replace(critter=critter))
                except tn.IllegalMove:
                    continue
                if following.view(0) == true.view(0):
                    found[following] += chance / len(hand)
    return {world: chance / sum(found.values()) for world, chance in found.items()}


def paths(public, path):
    yield path
    for spot in public.grid.neighbours[path[-1]]:
        if spot not in path and spot not in public.empty:
            yield from paths(public, (*path, spot))


def collected(reef, path, colour):
    total = 0
    for spot in path:
        if spot not in reef or not reef[spot].likes(colour):
            break
        total += reef[spot].pearls
    return total


def small_game(seed):
    """A few moves, with plenty of trades."""
    rng, game = random.Random(seed), tn.reef.new_game(2, 2, 2, seed, cards=SMALL)
    for _ in range(rng.randint(2, 11)):
        kinds = defaultdict(list)
        for move in game.legal_moves(game.to_act[0]):
            kinds[move.kind].append(move)
        kind = rng.choices(list(kinds), [{"trade": 5, "call": 0}.get(k, 1) for k in kinds])[0]
        game = after(game, rng.choice(kinds[kind]))
    return game


@pytest.fixture(scope="module")
def small_cases():
    return [(game.view(0), worlds(game)) for game in map(small_game, range(14))]


def test_chances_match_a_count_of_every_possible_game(small_cases):
    for view, possible in small_cases:
        likes, exact = odds.chances(view)
        assert exact
        for spot in view.public.filled:
            place = view.public.grid.place[spot]
            for colour in COLOURS:
                chance = sum(p for w, p in possible.items() if w._state.reef[place].likes(colour))
                assert likes[spot][colour] == pytest.approx(chance)


def test_offers_match_the_best_of_every_route_in_every_possible_game(small_cases):
    exactness = Counter()
    for view, possible in small_cases:
        spots = view.public.grid.spots
        reefs = [(dict(zip(spots, w._state.reef, strict=True)), p) for w, p in possible.items()]
        for colour in ("red", "green"):
            in_hand = sum(c.pearls for c in view.hand if c.likes(colour) and not c.wild)
            for spot, route in odds.offers(view, colour).items():
                values = {
                    path: in_hand + sum(p * collected(reef, path, colour) for reef, p in reefs)
                    for path in paths(view.public, (spot,))
                }
                best = pytest.approx(max(values.values()), abs=1e-9 if route.exact else 0.5)
                assert route.pearls == best
                assert values[route.spots] == best
                exactness[route.exact] += 1
    assert exactness[True] > 30
    assert exactness[False] > 0


def test_redeals_come_up_as_often_as_they_should(small_cases):
    rng = random.Random(0)
    for view, possible in small_cases[:8]:
        chances = Counter()
        for world, chance in possible.items():
            chances[world._state.reef] += chance
        counts = Counter(redeal(view, rng)._state.reef for _ in range(300))
        assert set(counts) <= set(chances)
        assert all(abs(counts[r] - 300 * p) < 4 * (300 * p) ** 0.5 + 1 for r, p in chances.items())


def test_a_redeal_shows_each_player_and_a_spectator_the_same_view():
    rng, differing = random.Random(0), 0
    for game in positions(30, 2):
        for player in (None, rng.randrange(game.players)):
            other = redeal(game.view(player), rng)
            assert other.view(player) == game.view(player)
            assert sorted(other.setup.deal) == sorted(game.setup.deal)
            differing += other != game
    assert differing > 70


def test_a_critter_seen_going_into_a_rivals_hand_may_come_back():
    game = laid_out("5b 1r 1r", hands=("1r 1r 1r", "1r 1r 1r"))
    game = after(game, "peek red a1 b1", "pass", "trade red 1r a1", "trade green 1r c1")
    likes = odds.chances(game.view(0)).likes
    assert [likes[spot]["blue"] for spot in likes] == pytest.approx([0, 0, 1 / 3])
    assert not odds.chances(game.view(0), budget=1).exact


def test_the_best_chain_is_the_best_of_every_path():
    for game in positions(60, 2):
        view = game.view(game.to_act[0])
        if len(view.public.filled) <= 10:
            known, public = view.known, view.public
            every = [path for spot in public.filled for path in paths(public, (spot,))]
            for colour in COLOURS[:2]:
                spots, pearls, exact = odds.best_chain(view, colour)
                assert exact
                assert pearls == max(collected(known, path, colour) for path in every)
                assert not spots or (spots in every and collected(known, spots, colour) == pearls)


def small_finale(seed):
    """A reef of up to five critters, with holes."""
    rng = random.Random(seed)
    deal = rng.choices(["1r", "2r", "6r", "3w", "5w", "4b"], k=9)
    game = tn.reef.new_game(1, 3, 2, deal=deal, wild_from_hand=seed % 4 == 0)
    for colour in ("green", "yellow")[: rng.randint(1, 2)]:
        game = after(game, f"offer {colour} {rng.choice(game.view(0).public.filled)}", "done")
    return game


def test_the_finale_arrangement_is_the_best_of_every_arrangement():
    games = [game for game in map(small_finale, range(90)) if game.view(0).public.empty]
    assert len(games) > 25
    for game in games:
        view, best = game.view(0), 0
        filled, wild = view.public.filled, view.public.options.wild_from_hand
        every = [path for spot in filled for path in paths(view.public, (spot,))]
        critters = sorted([*view.known.values(), *view.hand])
        for hand in set(combinations(critters, 3)):
            added = sum(c.pearls for c in hand if c.likes("red") and (wild or not c.wild))
            for order in set(permutations((Counter(critters) - Counter(hand)).elements())):
                reef = dict(zip(filled, order, strict=True))
                best = max(best, added + max(collected(reef, path, "red") for path in every))
        plan = arrange(view, "red")
        assert (plan.pearls, plan.exact) == (best, True)
        assert after(game, *plan.moves).scores[0] - game.scores[0] == best


def test_planning_afresh_after_each_move_reaches_the_same_offer():
    finales = [
        game
        for game in positions(120, 5)
        if game.view(None).public.finale and not game.view(None).public.offer
    ]
    assert len(finales) > 20
    for game in finales:
        (player,) = game.to_act
        colour = game.view(player).public.unused[0]
        first = plan = arrange(game.view(player), colour, 200_000)
        for _ in range(100):
            if plan.moves[0].kind != "offer":
                game = after(game, plan.moves[0])
                plan = arrange(game.view(player), colour, 200_000)
        assert plan.moves[0].kind == "offer"
        assert after(game, *plan.moves).scores[player] - game.scores[player] >= first.pearls


def test_a_chain_that_is_ready_is_not_rearranged():
    plan = arrange(laid_out("1g 2r 1g", "1g 3r 5r").view(0), "red")
    assert [move.kind for move in plan.moves] == ["offer", "share", "share", "done"]


def test_a_search_that_runs_out_of_budget_says_so():
    blank = tn.reef.new_game(2, 12, 12, 0, cards=LARGE).view(0)
    assert all(route.exact for route in odds.offers(blank, "red").values())
    rows = [" ".join("1g" if c % 2 and r % 2 else "1r" for c in range(12)) for r in range(12)]
    lattice = laid_out(*rows)
    view = lattice.view(0)
    small, large = odds.best_chain(view, "red", 2_000), odds.best_chain(view, "red")
    assert not small.exact
    assert not large.exact
    assert 40 < small.pearls <= large.pearls == collected(view.known, large.spots, "red")
    assert not odds.offers(view, "red", 50_000)["a1"].exact

    for spot in ("b2", "d2"):
        colour = lattice.view(0).public.unused[1]
        lattice = after(lattice, f"offer {colour} {spot}", "done")
    assert arrange(lattice.view(0), "red").pearls == 108
    holed = laid_out("1r 1g 1r 1r 1r 1r", *["1r 1r 1r 1r 1r 1r"] * 2, hands=["1w 1w 1w"])
    view = after(holed, "offer green b1", "done").view(0)
    assert [arrange(view, "red", budget).exact for budget in (1, 100_000)] == [False, True]


def test_the_standard_reef_is_always_solved_exactly():
    for game in list(play(tn.reef.new_game(seed=2), ["greedy", "grabber"]))[:-1:6]:
        assert all(route.exact for route in odds.offers(game.view(0), "blue").values())


def test_heat_is_the_expected_pearls_with_the_hand():
    view = laid_out("5r 1g 2r", hands=["3r 1w 1g"]).view(0)
    assert heat(view, "red") == {"a1": 8, "b1": 3, "c1": 5}


def test_bad_questions_name_the_cause():
    view = tn.reef.new_game(seed=0).view(0)
    with pytest.raises(tn.SetupError, match="red, green, blue or yellow, not 'pink'"):
        odds.offers(view, "pink")
    with pytest.raises(tn.SetupError, match="budget"):
        odds.best_chain(view, "red", 0)
    with pytest.raises(tn.SetupError, match="finale"):
        arrange(view, "red")
