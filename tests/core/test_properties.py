"""What holds in every position of every game."""

import json
import pickle
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings

from support.engine import any_games, consentacle_games, reef_games, seeds, wander
from tentacles_nb import IllegalMove, consentacle
from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.consentacle.moves import SIGNALS
from tentacles_nb.core.protocol import play_all
from tentacles_nb.reef.cards import COLOURS


def accepted(game, player, texts):
    found = set()
    for text in texts:
        try:
            found.add(game.play(player, text).history[-1][1])
        except IllegalMove as error:
            assert error.rule[0] in "RC"
            assert error.reason.endswith(".")
    return found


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


def consentacle_texts(game, player):
    cards, hand = game.setup.cards, game.view(player).hand
    yield from ["yes", "no", "keep", "redraw", "go", "withdraw"]
    yield from [f"signal {signal}" for signals in SIGNALS.values() for signal in signals]
    yield from [f"split {a} {b}" for a, b in product(range(-1, 7), repeat=2)]
    yield from [f"play {card}" for card in cards.card]
    yield from [f"use eyes {' '.join(three)}" for three in product(set(hand), repeat=3)]
    for name in cards.extension:
        yield from [f"reveal {name}", *[f"use {name} {card}" for card in cards.card]]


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


@settings(max_examples=15)
@given(consentacle_games(), seeds)
def test_consentacle_accepts_the_legal_moves_and_three_more_kinds(start, seed):
    for game, player in product(list(wander(start, seed))[::5], (0, 1)):
        legal, public = game.legal_moves(player), game.view(player).public
        assert len(set(legal)) == len(legal)
        assert accepted(game, player, consentacle_texts(game, player)) == set(legal)
        assert bool(accepted(game, player, ["stop"])) == (not game.is_over)
        phase = public.phase if player in game.to_act else None
        suggestion = f"suggest {game.view(0).hand[0]} {game.view(1).hand[0]}"
        may_suggest = (phase, public.mode) == ("play", "practice")
        assert bool(accepted(game, player, [suggestion])) == may_suggest
        for step in STEPS[1:]:
            caps = accepted(game, player, [f"go {step}={cap}" for cap in range(-1, 11)])
            most = getattr(public.effects[player], step) if phase == "confirm" else -1
            assert len(caps) == most + 1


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


@settings(max_examples=60)
@given(consentacle_games(), seeds)
def test_cards_and_tokens_are_conserved(start, seed):
    for game in wander(start, seed):
        state = game._state
        for p in (0, 1):
            cards = state.hands[p] + state.decks[p] + state.public.discards[p]
            assert Counter(cards) == Counter(start.setup.decks[p])
            assert Counter(state.public.shown[p]) <= Counter(state.hands[p])
    trust, made = [4, 5], 0  # All that came from the tray, less all that went back.
    for event in game.view(None).log:
        step = event.words[0] if event.kind == "step" else None
        if event.kind in ("withdraw", "reveal", "use"):
            trust[event.player] -= event.amounts[0]
        made += event.amounts[0] if event.kind == "paid" else 0
        for p, amount in enumerate(event.amounts if step else ()):
            trust[p] += amount * (step == "build") - sum(event.amounts) * (step == "create")
            trust[1 - p] += amount * (step == "more")
            made += amount * (step == "create") - (step == "more" and amount > 0)
    view = game.view(None)
    assert [view.trust[p] + view.pool[p] for p in (0, 1)] == trust
    assert view.pool[2] + sum(game.scores) == made
    assert min(*view.trust, *view.pool, *game.scores) >= 0


@settings(max_examples=30)
@given(any_games, seeds)
def test_replay_and_pickle_give_the_same_game(start, seed):
    *earlier, game = wander(start, seed)
    texts = [(player, f"  {move}  ".upper()) for player, move in game.history]
    for twin in (play_all(game.setup.start(), texts), pickle.loads(pickle.dumps(game))):
        assert twin == game
        assert hash(twin) == hash(game)
        for player in [None, *range(game.players)]:
            view = twin.view(player)
            assert view == game.view(player)
            assert json.loads(json.dumps(view.to_dict())) == game.view(player).to_dict()
            assert all(view.tell(event).endswith(".") for event in view.log)
    assert game not in earlier
    assert start == start.setup.start()


@settings(max_examples=40)
@given(any_games, seeds)
def test_a_decision_never_comes_back(start, seed):
    *_, game = games = list(wander(start, seed))
    asked = [(p, g.view(p).decision) for g, (p, _) in zip(games, game.history, strict=False)]
    assert len(set(asked)) == len(asked)


def test_a_partners_answer_leaves_the_decision_as_it_is():
    game = consentacle.new_game()
    assert game.play(1, "yes").view(0).decision == game.view(0).decision


def test_a_game_is_immutable():
    with pytest.raises(AttributeError):
        consentacle.new_game().setup = None
