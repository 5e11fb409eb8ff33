"""Scripted and random play, for any game."""

import random

import pytest
from hypothesis import strategies as st

from tentacles_nb import IllegalMove


def moves(game, script):
    """Play "0 peek red a1 b1; 1 pass". Without a number, the first player awaited moves."""
    for line in filter(None, map(str.strip, script.split(";"))):
        player, move = (int(line[0]), line[1:]) if line[0].isdigit() else (game.to_act[0], line)
        game = game.play(player, move)
    return game


def refusal(game, script):
    with pytest.raises(IllegalMove) as caught:
        moves(game, script)
    return caught.value


def wander(game, seed, most=160):
    """The positions of a random game. Each kind of move is about as likely as any other."""
    rng = random.Random(seed)
    yield game
    for _ in range(most):
        if game.is_over:
            return
        player = rng.choice(game.to_act)
        legal = game.legal_moves(player)
        kinds = sorted({move.kind for move in legal})
        rare = {"no": 0.01, "withdraw": 0.15, "call": 0.3, "done": 0.4, "pass": 0.3}
        (kind,) = rng.choices(kinds, [rare.get(kind, 1) for kind in kinds])
        game = game.play(player, rng.choice([move for move in legal if move.kind == kind]))
        yield game


def accepted(game, player, texts):
    found = set()
    for text in texts:
        try:
            found.add(game.play(player, text).history[-1][1])
        except IllegalMove as error:
            assert error.rule[0] in "RC"
            assert error.reason.endswith(".")
    return found


seeds = st.integers(0, 10**6)
