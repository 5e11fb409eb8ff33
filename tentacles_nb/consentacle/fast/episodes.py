"""Consentacle for Gymnasium: many games, and their bots, stepped by one kernel."""

import numpy as np

from tentacles_nb.adapters.episodes import DEAL, WAIT, Compiler, Episodes, Integers, Terms, offsets
from tentacles_nb.analysis.protocol import Halt, never_halt
from tentacles_nb.compiled.compiling import Numbers, Structs, kernel
from tentacles_nb.compiled.splitmix import reseed
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.bots.codes import number
from tentacles_nb.consentacle.encoding import Encoding
from tentacles_nb.consentacle.fast import layout, simulation
from tentacles_nb.consentacle.fast.engine import apply
from tentacles_nb.consentacle.fast.kernels import SEAT_STREAM, bot_move, deal_to
from tentacles_nb.consentacle.fast.layout import copy_position
from tentacles_nb.consentacle.fast.observing import mark_legal, move_of, observe
from tentacles_nb.consentacle.fast.packing import pack_rules, unpack_game
from tentacles_nb.consentacle.game import Game, Setup
from tentacles_nb.consentacle.moves import EXAMPLES


class ConsentacleEpisodes(Episodes):
    def __init__(self, terms: Terms, simulator: simulation.Simulator) -> None:
        super().__init__(terms)
        encoding, size = terms.encoding, terms.size
        assert isinstance(encoding, Encoding)
        self.setup = setup = simulator.setup
        opening = np.frombuffer(simulator.opening, layout.POSITION).copy()
        deals = (opening, simulator.shuffled, simulator.desires)
        self.rules = (pack_rules(setup.cards), *deals, simulator.minds, terms.max_moves)
        self.numbering = (_moves(encoding, setup), *offsets(encoding))
        self.positions = np.zeros(size, layout.POSITION)
        self.scratch = np.zeros(layout.POSITIONS, layout.POSITION)
        self.histories = np.zeros((size, terms.max_moves, 4), np.int64)
        self.dealt = np.zeros((size, 2, 2, max(map(len, setup.decks))), np.int16)

    def advance(self, seed: int, actions: Integers) -> None:
        _advance(
            *self.rules,
            *self.numbering,
            seed,
            actions,
            self.progress,
            self.positions,
            self.scratch,
            self.histories,
            self.dealt,
            self.scores,
            self.observations,
            self.masks,
            never_halt(),
        )

    def game(self, row: int) -> Game:
        pos, history = self.positions[row], self.histories[row, : self.progress["moves"][row]]
        return unpack_game(self.setup, pos, self.dealt[row], history)


def compiled(terms: Terms) -> Episodes | None:
    simulator = simulation.compiled([*terms.opponents] * 2, terms.options)
    return ConsentacleEpisodes(terms, simulator) if simulator else None


def _moves(encoding: Encoding, setup: Setup) -> Numbers:
    """The code of each action, as `observing.move_of` takes it."""
    blocks = []
    for kind, block in encoding.blocks.items():
        moves = np.zeros((block.stop - block.start, 3), np.int64)
        moves[:, 0] = number(EXAMPLES, kind)
        if kind == "use":
            for row, (name, places) in zip(moves, block.axes[0], strict=True):
                row[1:] = number(setup.cards.extension, name), sum(1 << at for at in places)
        else:  # A card, a signal or an amount is its own place on the axis.
            for column, places in enumerate(np.indices(block.shape), 1):
                moves[:, column] = places.ravel()
        blocks.append(moves)
    return np.concatenate(blocks)


@kernel
def _advance(
    rulebook: Structs,
    opening: Structs,
    shuffled: bool,
    desires: Numbers,
    minds: Structs,
    max_moves: int,
    moves: Numbers,
    parts: Structs,
    blocks: Structs,
    seed: int,
    actions: Numbers,
    progress: Structs,
    positions: Structs,
    scratch: Structs,
    histories: Numbers,
    dealt: Numbers,
    scores: Numbers,
    observations: Numbers,
    masks: Numbers,
    halt: Halt,
) -> None:
    rules, mind = rulebook[0], minds[0]
    for row in range(len(actions)):
        pos, game, action = positions[row], progress[row], actions[row]
        player = game.seat
        if action == WAIT:
            continue
        if action == DEAL:
            copy_position(opening[0], pos)
            pos.seed, pos.index, game.moves, player = seed, game.number, 0, 0
            for each in range(2):
                deal_to(opening[0], shuffled, desires, pos, mind, each)
                for place in range(pos.size[each]):
                    dealt[row, 0, each, place] = pos.cards[each, place]
        # The games share one mind, so each step has random numbers of its own.
        reseed(mind.rng, seed, game.number, SEAT_STREAM + 2 + game.moves)
        mind.seed = (seed + game.number) % (1 << 31) << 16
        while pos.phase != codes.OVER and game.moves < max_moves:
            if action >= 0:
                (kind, a, b), action = move_of(rules, pos, player, moves[action]), WAIT
            elif player != game.seat:
                kind, a, b = bot_move(rules, pos, scratch, mind, player, halt)
            else:
                break
            if kind == codes.NO:
                pos.phase = codes.OVER
            else:
                apply(rules, pos, mind.rng, player, kind, a, b)
            for place in range(pos.size[player] if kind == codes.REDRAW else 0):
                dealt[row, 1, player, place] = pos.cards[player, place]
            noted = histories[row, game.moves]
            noted[0], noted[1], noted[2], noted[3] = player, kind, a, b
            game.moves += 1
            player = 1 - player if pos.awaited[1 - player] else player
        game.over, mask = pos.phase == codes.OVER, masks[row]
        scores[row, 0], scores[row, 1] = pos.kept[0], pos.kept[1]
        observe(rules, pos, game.seat, parts[0], observations[row])
        for index in range(len(mask)):
            mask[index] = 0
        if player == game.seat and not game.over:
            mark_legal(rules, pos, player, moves, blocks[0], mask)


COMPILED: Compiler = compiled
