"""Reef Friends for Gymnasium: many games, and their bots, stepped by one kernel."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from tentacles_nb.adapters.episodes import DEAL, WAIT, Compiler, Episodes, Integers, Terms, offsets
from tentacles_nb.compiled.compiling import Numbers, Struct, Structs, helper, vector_kernel
from tentacles_nb.compiled.splitmix import reseed, shuffle
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.reef.bots.codes import (
    ADD,
    DONE,
    KINDS,
    NO_COLOUR,
    NO_LIMIT,
    critter_code,
    decode_critter,
    decode_move,
    encode_move,
    move_code,
    move_parts,
)
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.encoding import Encoding
from tentacles_nb.reef.fast.engine import lay_out, play, random_move
from tentacles_nb.reef.fast.kernels import choose, clear_memories, show_move
from tentacles_nb.reef.fast.layout import POSITION, RANDOM
from tentacles_nb.reef.fast.observing import mark_legal, observe
from tentacles_nb.reef.fast.packing import Policy, public_facts, seats_of, sights_of
from tentacles_nb.reef.fast.simulation import policies
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Grid


class ReefEpisodes(Episodes):
    def __init__(self, terms: Terms, setup: Setup, bots: Sequence[Policy]) -> None:
        super().__init__(terms)
        encoding, size, start = terms.encoding, terms.size, setup.start().view(None)
        assert isinstance(encoding, Encoding)
        self.setup, grid = setup, start.public.grid
        shuffled = terms.options.get("deal") is None
        deck = np.array([critter_code(c) for c in (start.deck if shuffled else setup.deal)])
        kinds = np.zeros(deck.max() + 1, np.int64)
        kinds[[critter_code(critter) for critter in encoding.cards]] = range(len(encoding.cards))
        # The bots in their seats, for each seat that the learner may have.
        seatings = [[*bots[cut:], None, *bots[:cut]] for cut in range(len(bots), -1, -1)]
        sights = np.stack([sights_of(start, seating) for seating in seatings])
        seats = np.stack([seats_of(seating) for seating in seatings])
        self.rules = (public_facts(start), deck, shuffled, sights, seats, terms.max_moves)
        self.numbering = (_codes(encoding, grid), kinds, *offsets(encoding))
        self.positions = np.zeros(size, POSITION)
        self.histories = np.zeros((size, terms.max_moves), np.int32)
        self.scored = np.zeros((size, len(encoding.cards)), np.int64)
        self.memories = np.zeros((size, start.players, len(grid.spots) + 1), np.int64)

    def advance(self, seed: int, actions: Integers) -> None:
        games = (self.positions, self.histories, self.scored, self.memories)
        results = (self.scores, self.observations, self.masks)
        _advance(*self.rules, *self.numbering, seed, actions, self.progress, *games, *results)

    def game(self, row: int) -> Game:
        deck = self.positions["deck"][row, : len(self.setup.deal)].tolist()
        game = self.setup._replace(deal=tuple(map(decode_critter, deck))).start()
        grid = game.view(None).public.grid
        for code in self.histories[row, : self.progress["moves"][row]].tolist():
            game = game.play(game.to_act[0], decode_move(code, grid))
        return game


def compiled(terms: Terms) -> Episodes | None:
    setup, bots = new_game(**terms.options).setup, policies(terms.opponents)
    if bots is None or len(setup.deal) > MOST_CARDS:
        return None
    return ReefEpisodes(terms, setup, bots)


def _codes(encoding: Encoding, grid: Grid) -> Numbers:
    """The move of each action. Each axis of a block has its own bits of a move's code."""

    def bits(kind: str, value: object) -> int:
        if isinstance(value, Critter):
            return move_code(0, 0, 0, critter_code(value))
        if isinstance(value, tuple):
            _, _, place, other = move_parts(encode_move(Move(kind, None, value), grid))
            return move_code(0, 0, place, other * (kind in ("peek", "swap")))
        return move_code(0, COLOURS.index(str(value)) if value else NO_COLOUR, 0, 0)

    codes = []
    for kind, block in encoding.blocks.items():
        axes = [
            np.array([bits(kind, value) for value in axis], np.int64)
            for axis in block.axes or [(None,)]
        ]
        codes.append(KINDS.index(kind) | reduce(np.bitwise_or.outer, axes).ravel())
    return np.concatenate(codes)


@vector_kernel
def _advance(
    opening: Structs,
    deck: Numbers,
    shuffled: bool,
    sights_by_seat: Structs,
    bots_by_seat: Structs,
    max_moves: int,
    codes: Numbers,
    kinds: Numbers,
    parts: Structs,
    blocks: Structs,
    seed: int,
    actions: Numbers,
    progress: Structs,
    positions: Structs,
    histories: Numbers,
    scored: Numbers,
    memories: Numbers,
    scores: Numbers,
    observations: Numbers,
    masks: Numbers,
) -> None:
    for row in range(len(actions)):
        p, game, action = positions[row], progress[row], actions[row]
        sights, bots = sights_by_seat[game.seat], bots_by_seat[game.seat]
        if action == WAIT:
            continue
        _exchange_memories(sights, memories[row])
        if action == DEAL:
            for card in range(len(deck)):
                p.deck[card] = deck[card]
            reseed(p.rng, seed, game.number, 0)
            shuffle(p.rng, p.deck, 0, len(deck) * shuffled)
            lay_out(opening[0], p)
            clear_memories(p, sights)
            for kind in range(scored.shape[1]):
                scored[row, kind] = 0
            game.moves = 0
        while not p.ended_by and game.moves < max_moves and (action >= 0 or p.turn != game.seat):
            if action >= 0:
                move, action = codes[action], WAIT
            elif bots[p.turn].kind == RANDOM:
                move = random_move(p, sights[p.turn])
            else:
                move = choose(p, sights[p.turn], bots[p.turn])
            _count_scored(p, move, kinds, scored[row])
            show_move(p, sights, move)
            play(p, move)
            histories[row, game.moves] = move
            game.moves += 1
        _exchange_memories(sights, memories[row])
        game.over, mask = p.ended_by > 0, masks[row]
        for player in range(p.players):
            scores[row, player] = p.pearls[player]
        observe(p, game.seat, kinds, scored[row], parts[0], observations[row])
        for index in range(len(mask)):
            mask[index] = 0
        if p.turn == game.seat and not game.over:
            mark_legal(p, sights[0], kinds, blocks[0], mask)


@helper
def _count_scored(p: Struct, move: int, kinds: Numbers, scored: Numbers) -> None:
    kind, _, _, critter = move_parts(move)
    if kind == ADD:
        scored[kinds[critter]] += 1
    for link in range(p.length if kind == DONE else 0):
        scored[kinds[p.reef[p.chain[link]]]] += 1


@helper
def _exchange_memories(sights: Structs, memories: Numbers) -> None:
    """The games share their bots' sights, so each keeps what its bots remember between steps."""
    for player in range(len(sights)):
        s = sights[player]
        if s.memory < NO_LIMIT:
            s.clock, memories[player, s.size] = memories[player, s.size], s.clock
            for place in range(s.size):
                s.when[place], memories[player, place] = memories[player, place], s.when[place]


COMPILED: Compiler = compiled
