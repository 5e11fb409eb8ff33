"""The fast engine's entry points: whole games from a deck, and rollouts from a position."""

from collections.abc import Sequence

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, Struct, Structs, helper, kernel
from tentacles_nb.compiled.splitmix import GAP, below, reseed, shuffle_like
from tentacles_nb.core.numbers import wide
from tentacles_nb.reef.bots import Style, Tactics, policy, tactics
from tentacles_nb.reef.bots.sight import NO_LIMIT, Sight, nearby
from tentacles_nb.reef.fast.engine import (
    POSITION,
    SIGHT,
    fill_keen_sight,
    fill_sight,
    lay_out,
    lead,
    play,
    random_move,
)
from tentacles_nb.reef.fast.prospects import ENDGAME, prospects, tentacles
from tentacles_nb.reef.fast.turns import note_turns
from tentacles_nb.reef.public import Options

RANDOM, STYLE, TACTICS = range(3)
SEAT = np.dtype(
    [(name, np.int64) for name in dict.fromkeys(("kind", *Style._fields, *Tactics._fields))]
)
FACTS = ("ended_by", "finalist", "finale_offers", "finale_pearls")


def seats_of(bots: Sequence[Style | Tactics | None]) -> Structs:
    """A record for each bot, where None is `random`."""
    seats = np.zeros(len(bots), SEAT)
    for seat, bot in zip(seats, bots, strict=True):
        if bot is not None:
            seat["kind"] = STYLE if isinstance(bot, Style) else TACTICS
            for name, value in bot._asdict().items():
                seat[name] = value
    return seats


def blank(options: Options, typical: int) -> tuple[Structs, Structs]:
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
    positions["typical"] = typical
    sights["near"][0, : 4 * size] = nearby(options.cols, options.rows)
    return positions, sights


@helper
def choose(p: Struct, s: Sight, seat: Struct) -> int:
    if seat.kind == RANDOM:
        return random_move(p, s)
    if seat.kind == TACTICS:
        fill_keen_sight(p, s)
        return tactics.choose(s, seat)
    fill_sight(p, s)
    s.enough, s.keeps, s.peeks, s.spoils = seat.enough, seat.keeps, seat.peeks, seat.spoils
    return policy.choose(s)


@helper
def _play_out(p: Struct, s: Sight, seats: Structs, trace: Numbers) -> int:
    """Play to the end, noting as many moves as `trace` has room for; returns their number."""
    moves = 0
    while not p.ended_by:
        move = choose(p, s, seats[p.turn])
        if moves < len(trace):
            trace[moves] = move
        play(p, move)
        moves += 1
    return moves


@kernel
def play_games(
    positions: Structs,
    sights: Structs,
    deck: Numbers,
    like: int,
    seats: Structs,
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
            noted = note_turns(p, start + row, trace, wide(results[row, 0]), turns, noted)


@kernel
def roll_out(
    worlds: Structs,
    positions: Structs,
    sights: Structs,
    casts: Structs,
    lines: Numbers,
    offers: int,
    prize: float,
    leads: Numbers,
) -> None:
    """`leads[n, w]` is the mover's final lead after line `n` in world `w`.

    A line is moves, then NO_MOVE. The worlds take turns at `casts`. Each later turn is played by a
    bot drawn from the cast's first row for the mover, and its second for a rival; a world draws the
    same bots after every line. Once there have been so many `offers`, the lead is estimated, unless
    the end is near. In a game that is played out, the winner gets the `prize` on top.
    """
    p, s = positions[0], sights[0]
    for world in range(len(worlds)):
        cast = world % len(casts)
        for index in range(len(lines)):
            positions[0] = worlds[world]
            player, turns, drawn = p.turn, 0, below(p.rng, casts.shape[2])
            horizon = tentacles(p) - offers
            for step in range(lines.shape[1]):
                if lines[index, step] != policy.NO_MOVE:
                    play(p, lines[index, step])
            while not p.ended_by:
                if turns != p.turns:
                    turns, drawn = p.turns, below(p.rng, casts.shape[2])
                    if turns >= p.players and ENDGAME < tentacles(p) <= horizon:
                        break
                play(p, choose(p, s, casts[cast, int(p.turn != player), drawn]))
            leads[index, world] = lead(p, player)
            if p.ended_by:
                leads[index, world] += prize * np.sign(leads[index, world])
            else:
                leads[index, world] += prospects(p, player) - prospects(p, 1 - player)
