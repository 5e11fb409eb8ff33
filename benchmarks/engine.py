"""Moves a second on the readable engine, and whether a long history slows a move down."""

import random
import time

from tentacles_nb import consentacle, reef
from tentacles_nb.core.protocol import play_all

ROUNDS = 7


def seconds(game, moves):
    start = time.process_time()
    play_all(game, moves)
    return time.process_time() - start


def random_game(game, rng):
    while not game.is_over:
        player = rng.choice(game.to_act)
        moves = [m for m in game.legal_moves(player) if m.kind not in ("no", "withdraw")]
        game = game.play(player, rng.choice(moves))
    return game


def report(engine, endless, loop):
    """`loop` is moves that bring `endless` back to where it was."""
    rng = random.Random(0)
    games = [random_game(engine.new_game(seed=seed), rng) for seed in range(60)]
    scripts = [(g.setup.start(), [(p, str(move)) for p, move in g.history]) for g in games]
    best = min(sum(seconds(*script) for script in scripts) for _ in range(ROUNDS))
    speed = sum(game.moves_made for game in games) / best

    early = play_all(endless, loop * (10 // len(loop)))
    late = play_all(endless, loop * (10_000 // len(loop)))
    timings = [
        [sum(seconds(game, loop * 4) for _ in range(200)) for game in (early, late)]
        for _ in range(ROUNDS)
    ]
    soon, later = map(min, zip(*timings, strict=True))
    print(f"{endless.name}: {speed:,.0f} moves a second (target 50,000)")
    print(f"{endless.name}: move 10,000 takes {later / soon:.2f}x as long as move 10 (target 1)")


if __name__ == "__main__":
    swaps = [(p, move) for p in (0, 1) for move in ("swap red a1 b1", "pass")]
    report(reef, reef.new_game(seed=0, patience=None), swaps)
    opening = [(p, answer) for answer in ("yes", "keep") for p in (0, 1)]
    start = play_all(consentacle.new_game(deal=(["gaze"] * 19,) * 2), opening)
    report(consentacle, start, [(0, "play gaze"), (1, "play gaze"), (0, "withdraw")])
