"""The fast engine's entry points: whole games from a deck, and rollouts from a position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis.compiling import helper, kernel
from tentacles_nb.analysis.splitmix import reseed, shuffle
from tentacles_nb.reef.bots import policy
from tentacles_nb.reef.bots.sight import NO_LIMIT, nearby
from tentacles_nb.reef.fast.engine import SIGHT, TABLE, lay_out, lead, look, play, random_move
from tentacles_nb.reef.public import Options

# A seat is a row of the fields of a Style, or this.
RANDOM = (-1, 0, 0, 0)
FACTS = ("ended_by", "finalist", "finale_offers", "finale_pearls")
Array = NDArray[Any]


def blank(options: Options) -> tuple[Array, Array]:
    """A table with no cards yet, and a sight for its bots. Each is an array of one record."""
    tables, sights = np.zeros(1, TABLE), np.zeros(1, SIGHT)
    size = options.cols * options.rows
    tables["players"], tables["size"], tables["has_finale"] = options.players, size, options.finale
    tables["trade_face_up"] = options.trade_face_up
    tables["wild_from_hand"] = options.wild_from_hand
    tables["patience"] = min(options.patience or NO_LIMIT, NO_LIMIT)
    sights["near"][0, : 4 * size] = nearby(options.cols, options.rows)
    return tables, sights


@helper
def _play_out(t: Any, s: Any, seats: Array, trace: Array) -> int:
    """Play to the end, noting as many moves as `trace` has room for; returns their number."""
    moves = 0
    while not t.ended_by:
        if seats[t.turn, 0] < 0:
            move = random_move(t, s)
        else:
            look(t, s)
            s.enough, s.keeps = seats[t.turn, 0], seats[t.turn, 1]
            s.peeks, s.spoils = seats[t.turn, 2], seats[t.turn, 3]
            move = policy.choose(s)
        if moves < len(trace):
            trace[moves] = move
        play(t, move)
        moves += 1
    return moves


@kernel
def play_games(
    tables: Array,
    sights: Array,
    deck: Array,
    shuffled: bool,
    seats: Array,
    seed: int,
    start: int,
    results: Array,
    trace: Array,
) -> None:
    """A row of `results` for each game from number `start`: its moves, FACTS, then the scores."""
    t, s = tables[0], sights[0]
    t.deck_size = len(deck)
    for row in range(len(results)):
        for card in range(len(deck)):
            t.deck[card] = deck[card]
        reseed(t.rng, seed, start + row, 0)
        shuffle(t.rng, t.deck, 0, len(deck) if shuffled else 0)
        lay_out(t)
        results[row, 0] = _play_out(t, s, seats, trace)
        results[row, 1], results[row, 2] = t.ended_by, t.turn if t.finale else -1
        results[row, 3], results[row, 4] = t.finale_offers, t.finale_pearls
        for player in range(t.players):
            results[row, 5 + player] = t.pearls[player]


@kernel
def roll_out(
    worlds: Array, tables: Array, sights: Array, seats: Array, moves: Array, leads: Array
) -> None:
    """`leads[m, w]` is the mover's final lead after move `m` in world `w`, with `seats[w]`."""
    t, s = tables[0], sights[0]
    for world in range(len(worlds)):
        for index in range(len(moves)):
            tables[0] = worlds[world]
            player = t.turn
            play(t, moves[index])
            _play_out(t, s, seats[world], moves[:0])
            leads[index, world] = lead(t, player)
