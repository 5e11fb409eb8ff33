"""What holds in every position of Reef Friends."""

import random
from collections import Counter
from itertools import product

from hypothesis import given, settings

from support.engine import accepted, seeds, wander
from support.reef_play import reef_games
from tentacles_nb.reef.cards import COLOURS


def reef_texts(game, rng):
    grid, offer = game.view(0).public.grid, game.view(0).public.offer
    spots = [*rng.choices(grid.spots, k=4), "z9"]
    if offer and offer.chain:
        spots += grid.neighbours[offer.chain[-1]]
    critters = {str(c) for p in range(game.players) for c in game.view(p).hand} | {"9r"}
    yield from ["done", "pass", "call", *[f"add {c}" for c in critters]]
    for spot, colour in product(spots, COLOURS):
        yield from [f"share {spot}", f"offer {colour} {spot}", f"peek {colour} {spot}"]
        yield from [f"peek {colour} {spot} {other}" for other in spots[:2]]
    for spot, colour in product(spots[:5], [*COLOURS, ""]):
        yield from [f"swap {colour} {spot} {other}" for other in spots[:2]]
        yield from [f"trade {colour} {critter} {spot}" for critter in sorted(critters)[:4]]


@settings(max_examples=20)
@given(reef_games(), seeds)
def test_reef_accepts_exactly_the_legal_moves(start, seed):
    rng = random.Random(seed)
    for game in list(wander(start, seed))[::7]:
        for player in {*game.to_act, 0}:
            legal = game.legal_moves(player)
            assert len(set(legal)) == len(legal)
            assert accepted(game, player, reef_texts(game, rng)) <= set(legal)
            some = rng.sample(legal, min(40, len(legal)))
            assert accepted(game, player, map(str, some)) == set(some)


@settings(max_examples=60)
@given(reef_games(), seeds)
def test_critters_and_pearls_are_conserved(start, seed):
    for game in wander(start, seed):
        state, public = game._state, game.view(None).public
        scored = [
            c for event in game.view(None).log if event.kind == "done" for c in event.critters
        ]
        held = [critter for hand in state.hands for critter in hand]
        added = public.offer.added if public.offer else ()
        everywhere = [*filter(None, state.reef), *held, *state.drifters, *scored, *added]
        assert Counter(everywhere) == Counter(start.setup.deal)
        assert sum(game.scores) == sum(critter.pearls for critter in scored)
        assert (public.drifters, sum(public.hand_sizes)) == (len(state.drifters), len(held))
