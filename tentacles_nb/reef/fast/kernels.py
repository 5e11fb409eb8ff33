"""The fast engine's entry points: whole games from a deck, and rollouts from a position."""

import numpy as np

from tentacles_nb.analysis.compiling import Numbers, Record, Records, helper, kernel
from tentacles_nb.analysis.splitmix import GAP, reseed, shuffle_like
from tentacles_nb.reef.bots import policy
from tentacles_nb.reef.bots.sight import NO_LIMIT, Sight, nearby
from tentacles_nb.reef.fast.engine import (
    POSITION,
    SIGHT,
    fill_sight,
    lay_out,
    lead,
    play,
    random_move,
)
from tentacles_nb.reef.fast.turns import note_turns
from tentacles_nb.reef.public import Options

# A seat is a row of the fields of a Style, or this.
RANDOM = (-1, 0, 0, 0)
FACTS = ("ended_by", "finalist", "finale_offers", "finale_pearls")


def blank(options: Options) -> tuple[Records, Records]:
    """A position with no cards yet, and a sight for its bots. Each is an array of one record."""
    positions, sights = np.zeros(1, POSITION), np.zeros(1, SIGHT)
    size = options.cols * options.rows
    positions["players"], positions["size"], positions["has_finale"] = (
        options.players,
        size,
        options.finale,
    )
    positions["trade_face_up"] = options.trade_face_up
    positions["wild_from_hand"] = options.wild_from_hand
    positions["patience"] = min(options.patience or NO_LIMIT, NO_LIMIT)
    sights["near"][0, : 4 * size] = nearby(options.cols, options.rows)
    return positions, sights


@helper
def _play_out(p: Record, s: Sight, seats: Numbers, trace: Numbers) -> int:
    """Play to the end, noting as many moves as `trace` has room for; returns their number."""
    moves = 0
    while not p.ended_by:
        if seats[p.turn, 0] < 0:
            move = random_move(p, s)
        else:
            fill_sight(p, s)
            s.enough, s.keeps = seats[p.turn, 0], seats[p.turn, 1]
            s.peeks, s.spoils = seats[p.turn, 2], seats[p.turn, 3]
            move = policy.choose(s)
        if moves < len(trace):
            trace[moves] = move
        play(p, move)
        moves += 1
    return moves


@kernel
def play_games(
    positions: Records,
    sights: Records,
    deck: Numbers,
    like: int,
    seats: Numbers,
    seed: int,
    start: int,
    results: Numbers,
    trace: Numbers,
    turns: Numbers,
) -> None:
    """A row of `results` for each game from number `start`: its moves, FACTS, then the scores.

    The deck is shuffled as one of `like` cards is; at 0, not at all. `turns` is filled if it has
    rows, and then `trace` must have room for the longest game.
    """
    p, s, noted = positions[0], sights[0], 0
    p.deck_size = 0
    for card in range(len(deck)):
        p.deck_size += deck[card] != GAP
    for row in range(len(results)):
        for card in range(len(deck)):
            p.deck[card] = deck[card]
        reseed(p.rng, seed, start + row, 0)
        shuffle_like(p.rng, p.deck, 0, p.deck_size if like else 0, like)
        lay_out(p)
        results[row, 0] = _play_out(p, s, seats, trace)
        results[row, 1], results[row, 2] = p.ended_by, p.turn if p.finale else -1
        results[row, 3], results[row, 4] = p.finale_offers, p.finale_pearls
        for player in range(p.players):
            results[row, 5 + player] = p.pearls[player]
        if len(turns):
            noted = note_turns(p, start + row, trace, results[row, 0] + 0, turns, noted)


@kernel
def roll_out(
    worlds: Records,
    positions: Records,
    sights: Records,
    seats: Numbers,
    moves: Numbers,
    leads: Numbers,
) -> None:
    """`leads[m, w]` is the mover's final lead after move `m` in world `w`, with `seats[w]`."""
    p, s = positions[0], sights[0]
    for world in range(len(worlds)):
        for index in range(len(moves)):
            positions[0] = worlds[world]
            player = p.turn
            play(p, moves[index])
            _play_out(p, s, seats[world], moves[:0])
            leads[index, world] = lead(p, player)
