"""The fast engine's entry points: whole games from a deck, and rollouts from a position."""

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, Struct, Structs, helper, vector_kernel
from tentacles_nb.compiled.splitmix import GAP, below, reseed, shuffle_like
from tentacles_nb.reef.bots import memory, policy, tactics
from tentacles_nb.reef.bots.codes import NO_LIMIT, NO_MOVE, Sight
from tentacles_nb.reef.fast.engine import (
    fill_sight,
    lay_out,
    lead,
    play,
    random_move,
)
from tentacles_nb.reef.fast.layout import RANDOM, TACTICS
from tentacles_nb.reef.fast.prospects import ENDGAME, prospects, tentacles
from tentacles_nb.reef.fast.turns import note_turns

FACTS = ("ended_by", "finalist", "finale_offers", "finale_pearls")


@helper
def choose(p: Struct, s: Sight, seat: Struct) -> int:
    fill_sight(p, s)
    return tactics.choose(s, seat) if seat.kind == TACTICS else policy.choose(s, seat)


@helper
def clear_memories(p: Struct, sights: Structs) -> bool:
    """For a game that has just been laid out. Says whether any of its bots forgets."""
    forgetful = False
    for player in range(p.players):
        s = sights[player]
        if s.memory < NO_LIMIT:
            forgetful, s.clock = True, 0
            for place in range(p.size):
                s.when[place] = 0
            for place in range(p.size):
                if p.seen[place] >> player & 1:
                    memory.learn(s, place, place)
    return forgetful


@helper
def show_move(p: Struct, sights: Structs, move: int) -> None:
    """To the bots that forget, before it is played."""
    for player in range(p.players):
        if sights[player].memory < NO_LIMIT:
            memory.witness(sights[player], move, player == p.turn)


@vector_kernel
def play_games(
    positions: Structs,
    sights: Structs,
    seats: Structs,
    decks: Numbers,
    like: int,
    histories: Numbers,
    max_moves: int,
    seed: int,
    start: int,
    results: Numbers,
    trace: Numbers,
    turns: Numbers,
) -> None:
    """A row of `results` for each game from number `start`: its moves, FACTS, then the scores.

    `positions` are the opening's public facts, and room for a game. The games take turns at the
    `decks` and at the `histories`, which are the moves made before the bots take over. A deck is
    shuffled as one of `like` cards is; at 0, not at all. `trace` gets as many moves as it has room
    for. `turns` is filled if it has rows, and then `trace` must have room for the longest game.
    """
    opening, p, noted = positions[0], positions[1], 0
    given = histories.shape[1]
    for row in range(len(results)):
        deal, size, moves = row % len(decks), 0, 0
        for card in range(decks.shape[1]):
            p.deck[card] = decks[deal, card]
            size += p.deck[card] != GAP
        reseed(p.rng, seed, start + row, 0)
        shuffle_like(p.rng, p.deck, 0, size if like else 0, like)
        lay_out(opening, p)
        forgetful = clear_memories(p, sights)
        while not p.ended_by and moves - given < max_moves:
            if moves < given:
                move = histories[deal, moves]
            elif seats[p.turn].kind == RANDOM:
                move = random_move(p, sights[p.turn])
            else:
                move = choose(p, sights[p.turn], seats[p.turn])
            if moves < len(trace):
                trace[moves] = move
            if forgetful:
                show_move(p, sights, move)
            play(p, move)
            moves += 1
        results[row, 0], results[row, 1] = moves - given, p.ended_by
        results[row, 2] = p.turn if p.finale else -1
        results[row, 3], results[row, 4] = p.finale_offers, p.finale_pearls
        for player in range(p.players):
            results[row, 5 + player] = p.pearls[player]
        if len(turns):
            lay_out(opening, p)
            noted = note_turns(p, start + row, trace, moves, turns, noted)


@vector_kernel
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
                if lines[index, step] != NO_MOVE:
                    play(p, lines[index, step])
            while not p.ended_by:
                if turns != p.turns:
                    turns, drawn = p.turns, below(p.rng, casts.shape[2])
                    if turns >= p.players and ENDGAME < tentacles(p) <= horizon:
                        break
                fill_sight(p, s)
                play(p, tactics.choose(s, casts[cast, int(p.turn != player), drawn]))
            leads[index, world] = lead(p, player)
            if p.ended_by:
                leads[index, world] += prize * np.sign(leads[index, world])
            else:
                leads[index, world] += prospects(p, player) - prospects(p, 1 - player)
