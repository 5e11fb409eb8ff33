"""Reef Friends for `simulate` and the coach: a `FastEngine`."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tentacles_nb.analysis.pairing import lined_up
from tentacles_nb.analysis.protocol import Columns, FastEngine, Halt, Integers, redeal_stream
from tentacles_nb.bots.shipped import name_and_memory
from tentacles_nb.compiled.compiling import Numbers
from tentacles_nb.compiled.splitmix import GAP
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.reef.bots import STYLES, Style, Tactics, checked
from tentacles_nb.reef.bots.codes import (
    NO_LIMIT,
    critter_code,
    decode_critter,
    decode_move,
    encode_move,
)
from tentacles_nb.reef.cards import Critter, house_cards
from tentacles_nb.reef.fast import advice, turns
from tentacles_nb.reef.fast.kernels import FACTS, play_games
from tentacles_nb.reef.fast.packing import Policy, public_facts, seats_of, sights_of
from tentacles_nb.reef.fast.redeal import redeal, retell
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.view import View

_NO_TRACE, _NO_TURNS = np.zeros(0, np.int64), np.zeros((0, 0), np.int32)


class Simulator:
    """Its games are over too soon to need halting."""

    def __init__(
        self,
        bots: Sequence[Policy],
        setup: Setup,
        deck: Sequence[Critter | None],
        like: int,
        position: View | None,
        max_moves: int | None,
    ) -> None:
        """Games like `setup`, from the `deck` as `play_games` takes it, or else from a position."""
        self.setup, self.like, self.position, self.max_moves = setup, like, position, max_moves
        self.deck = [critter_code(critter) if critter else GAP for critter in deck]
        self.bots, self.opening = bots, setup.start().view(None)
        self.before = position.moves_made if position else 0

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        results, _ = self._run(seed, games)
        facts = {name: results[:, column] for column, name in enumerate(("moves", *FACTS))}
        cut_off = {} if self.max_moves is None else {"unfinished": facts["ended_by"] == 0}
        return {"scores": results[:, len(facts) :], **facts, **cut_off}

    def turns(self, seed: int, moves: Integers, games: range, halt: Halt) -> Columns:
        made = moves[games.start : games.stop] + self.before
        rows = np.zeros((made.sum() + len(games), turns.SCORES + len(self.bots)), np.int32)
        self._run(seed, games, np.zeros(made.max(initial=0), np.int64), rows)
        return turns.named(rows)

    def deal(self, seed: int, index: int) -> Game:
        if self.position:
            return redeal(self.position, redeal_stream(seed, index))
        _, deck = self._run(seed, range(index, index + 1))
        deal = deck[: len(self.setup.deal)].tolist()
        return self.setup._replace(deal=tuple(map(decode_critter, deal))).start()

    def game(self, seed: int, index: int) -> Game:
        game, alone = self.deal(seed, index), range(index, index + 1)
        trace = np.zeros(self.before + self._run(seed, alone)[0][0, 0], np.int64)
        self._run(seed, alone, trace)
        grid = game.view(None).public.grid
        for code in trace[self.before :].tolist():
            game = game.play(game.to_act[0], decode_move(code, grid))
        return game

    def _deals(self, seed: int, games: range) -> tuple[Numbers, Numbers]:
        """The decks and the histories."""
        if not (self.position and games):
            return np.array([self.deck], np.int16), np.zeros((1, 0), np.int64)
        decks = np.empty((len(games), len(self.deck)), np.int16)
        histories = np.empty((len(games), self.before), np.int64)
        grid = self.position.public.grid
        for row, index in enumerate(games):
            setup, history = retell(self.position, redeal_stream(seed, index))
            decks[row] = [critter_code(critter) for critter in setup.deal]
            histories[row] = [encode_move(move, grid) for _, move in history]
        return decks, histories

    def _run(
        self, seed: int, games: range, trace: Numbers = _NO_TRACE, rows: Numbers = _NO_TURNS
    ) -> tuple[Numbers, Numbers]:
        decks, histories = self._deals(seed, games)
        results = np.empty((len(games), 1 + len(FACTS) + len(self.bots)), np.int32)
        positions = public_facts(self.opening).repeat(2)
        sights, seats = sights_of(self.opening, self.bots), seats_of(self.bots)
        limit = NO_LIMIT if self.max_moves is None else min(self.max_moves, NO_LIMIT)
        given = (positions, sights, seats, decks, self.like, histories, limit)
        play_games(*given, seed, games.start, results, trace, rows)
        return results, positions["deck"][1]


def policies(bots: Sequence[object]) -> list[Policy] | None:
    """None unless the kernels know every one of these bots."""
    found: list[Policy] = []
    for bot in bots:
        if isinstance(bot, str):
            name, memory = name_and_memory("reef", bot)
            if name not in (*STYLES, "random"):
                return None
            found.append(STYLES[name]._replace(memory=memory) if name in STYLES else None)
        elif type(bot) is Style or type(bot) is Tactics:  # A subclass may choose in its own way.
            found.append(checked(bot))
        else:
            return None
    return found


def compiled(
    bots: Sequence[object],
    options: Keywords,
    like: Keywords | None = None,
    *,
    position: View | None = None,
    max_moves: int | None = None,
) -> Simulator | None:
    setup = retell(position, Random(0))[0] if position else new_game(**options).setup
    known = policies(bots)
    if known is None or len(setup.deal) > MOST_CARDS:
        return None
    deck: Sequence[Critter | None] = setup.deal
    pattern = []
    if not position and options.get("deal") is None:
        cards = (options if like is None else like).get("cards") or house_cards()
        pattern = sorted(cards.critters)
        deck = lined_up(pattern, sorted(setup.deal), lambda critter: critter[1:])
    return Simulator(known, setup, deck, len(pattern), position, max_moves)


class ReefEngine(FastEngine[View]):
    BUDGET = advice.BUDGET
    compiled = staticmethod(compiled)
    turns_of = staticmethod(turns.turns_of)
    rank_moves = staticmethod(advice.rank_moves)
    heat = staticmethod(advice.heat)

    def warm(self) -> None:
        simulator = compiled(["random"] * 2, {})
        assert simulator
        simulator.deal(0, 0)
        advice.rank_moves(new_game(seed=0).view(0), budget=1)


ENGINE = ReefEngine()
