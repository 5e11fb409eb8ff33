"""What holds in every position of Consentacle."""

from collections import Counter
from itertools import product

from hypothesis import given, settings

from support.consentacle_play import consentacle_games
from support.engine import accepted, seeds, wander
from tentacles_nb import consentacle
from tentacles_nb.consentacle.cards import STEPS
from tentacles_nb.consentacle.moves import SIGNALS


def consentacle_texts(game, player):
    cards, hand = game.setup.cards, game.view(player).hand
    yield from ["yes", "no", "keep", "redraw", "go", "withdraw"]
    yield from [f"signal {signal}" for signals in SIGNALS.values() for signal in signals]
    yield from [f"split {a} {b}" for a, b in product(range(-1, 7), repeat=2)]
    yield from [f"play {card}" for card in cards.card]
    yield from [f"use eyes {' '.join(three)}" for three in product(set(hand), repeat=3)]
    for name in cards.extension:
        yield from [f"reveal {name}", *[f"use {name} {card}" for card in cards.card]]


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


def test_a_partners_answer_leaves_the_decision_as_it_is():
    game = consentacle.new_game()
    assert game.play(1, "yes").view(0).decision == game.view(0).decision
