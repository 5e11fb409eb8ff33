"""Positions drawn at random, on which a learner's function is checked."""

from random import Random
from typing import Any

from tentacles_nb.consentacle import View, new_game
from tentacles_nb.course.script import run


def fresh_view(
    rng: Random, turns: int = 4, at_least: int = 0, before: str = "", **options: Any
) -> View:
    """Kit's view at the start of a turn, after up to this many turns of any cards."""
    game = run(new_game(seed=rng.getrandbits(32), **options), f"yes; yes; keep; keep; {before}")
    wanted = rng.randint(at_least, turns)
    while len(game.view(0).public.played) < wanted:
        player = game.to_act[0]
        moves = [move for move in game.legal_moves(player) if move.kind in ("play", "go", "split")]
        game = game.play(player, rng.choice(moves))
    return game.view(0)
