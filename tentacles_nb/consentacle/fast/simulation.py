"""Consentacle for `simulate` and the coach: a `FastEngine`."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.pairing import lined_up
from tentacles_nb.analysis.protocol import (
    Columns,
    FastEngine,
    Halt,
    Integers,
    never_halt,
    redeal_stream,
)
from tentacles_nb.compiled.compiling import Numbers, Struct, Structs
from tentacles_nb.compiled.splitmix import GAP
from tentacles_nb.consentacle.bots.codes import encode_move, number
from tentacles_nb.consentacle.cards import HAND, ROLES, house_cards
from tentacles_nb.consentacle.fast import advice, layout, turns
from tentacles_nb.consentacle.fast.bot import Habits, Search, new_mind
from tentacles_nb.consentacle.fast.hindsight import hindsight
from tentacles_nb.consentacle.fast.kernels import FACTS, play_games
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_setup, replay, unpack_game
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.consentacle.game import Game, Setup, new_game, wishes
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.protocol import Keywords, play_all

_WIDTHS = {"scores": np.int32, "withdrawals": np.int16}  # The other facts fit in a byte.
_NO_TRACE, _NO_TURNS = np.zeros((0, 4), np.int64), np.zeros((0, 0, 0), np.int32)
_NO_LIMIT = 1 << 30
_LONGEST_TURN = 64  # Moves. A bot withdraws once a turn at most, and repeats no ability.


class Simulator(NamedTuple):
    setup: Setup
    shuffled: bool
    both_signal: bool
    opening: bytes  # A POSITION.
    desires: Numbers
    minds: Structs
    max_moves: int | None
    position: View | None = None  # Each game is then a redeal of it, with a simulator of its own.
    history: tuple[tuple[int, Move], ...] | None = None  # Of such a redeal.

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        return _joined([each._run(seed, span, halt)[0] for each, span in self._parts(seed, games)])

    def turns(self, seed: int, moves: Integers, games: range, halt: Halt) -> Columns:
        rows = np.zeros((len(games), self._turn_count(), len(turns.COLUMNS)), np.int32)
        for each, span in self._parts(seed, games):
            each._run(seed, span, halt, rows=rows[span.start - games.start :])
        return turns.named(rows, games, self.setup)

    def _turn_count(self) -> int:
        return min(map(len, self.setup.decks)) - HAND + 1

    def deal(self, seed: int, index: int) -> Game:
        if self.position:
            return redeal(self.position, redeal_stream(seed, index))
        # Only a redraw shows how a redraw is shuffled.
        minds = np.repeat(Habits(HAND + 1).mind(self.setup.start().view(None)), 2)
        return self._replace(minds=minds, max_moves=None).game(seed, index).setup.start()

    def game(self, seed: int, index: int) -> Game:
        if self.position:
            return self._redealt(seed, index).game(seed, index)
        before = len(self.history or ())
        trace = np.zeros((before + _LONGEST_TURN * self._turn_count(), 4), np.int64)
        columns, dealt, pos = self._run(seed, range(index, index + 1), never_halt(), trace)
        made = trace[before : before + columns["moves"][0]]
        if self.history is None:
            return unpack_game(self.setup, pos, dealt, made)
        return replay(play_all(self.setup.start(), self.history), made)

    def _parts(self, seed: int, games: range) -> list[tuple["Simulator", range]]:
        if not (self.position and games):
            return [(self, games)]
        return [(self._redealt(seed, index), range(index, index + 1)) for index in games]

    def _redealt(self, seed: int, index: int) -> "Simulator":
        game = self.deal(seed, index)
        opening = pack_setup(game.setup).tobytes()
        return self._replace(setup=game.setup, opening=opening, position=None, history=game.history)

    def _past(self) -> tuple[Numbers, Numbers]:
        """The history and the redraws, as `play_games` takes them."""
        setup, cards = self.setup, self.setup.cards
        history = [
            (player, *encode_move(move, cards, setup.mode, setup.extensions[player]))
            for player, move in self.history or ()
        ]
        redraws = np.zeros((0 if self.history is None else 2, MOST_CARDS), np.int16)
        for row, deck, rest in zip(redraws, setup.decks, setup.redraws, strict=False):
            names = deck[HAND : 2 * HAND] + rest
            row[: len(names)] = [number(cards.card, name) for name in names]
        return np.array(history, np.int64).reshape(-1, 4), redraws

    def _run(
        self,
        seed: int,
        games: range,
        halt: Halt,
        trace: Numbers = _NO_TRACE,
        rows: Numbers = _NO_TURNS,
    ) -> tuple[Columns, Numbers, Struct]:
        facts = np.zeros((len(games), len(FACTS), 2), np.int32)
        moves = np.zeros((len(games), 2), np.int32)
        positions = np.zeros(layout.POSITIONS, layout.POSITION)
        dealt = np.zeros((2, 2, MOST_CARDS), np.int16)
        # Copies: threads share this object, and an unpickled array may be read-only.
        opening = np.frombuffer(self.opening, layout.POSITION).copy()
        rules, desires, minds = pack_rules(self.setup.cards), self.desires.copy(), self.minds.copy()
        game = (rules, opening, self.shuffled, self.both_signal, desires, positions, minds)
        limit = _NO_LIMIT if self.max_moves is None else min(self.max_moves, _NO_LIMIT)
        outputs = (facts, moves, trace, dealt, rows)
        play_games(*game, *self._past(), limit, seed, games.start, *outputs, halt)
        columns = {n: facts[:, i].astype(_WIDTHS.get(n, np.int8)) for i, n in enumerate(FACTS)}
        cut_off = {} if self.max_moves is None else {"unfinished": moves[:, 1] > 0}
        return {**columns, "moves": moves[:, 0], **cut_off}, dealt, positions[0]


def _joined(parts: list[Columns]) -> Columns:
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def compiled(
    bots: Sequence[object],
    options: Keywords,
    like: Keywords | None = None,
    *,
    position: View | None = None,
    max_moves: int | None = None,
) -> Simulator | None:
    options = dict(options)
    both_signal = options.pop("both_signal", False)
    setup = (redeal(position, Random(0)) if position else new_game(**options)).setup
    if max(map(len, setup.decks)) > MOST_CARDS:
        return None
    cards, view = setup.cards, setup.start().view(None)
    minds = [_mind(bot, view) for bot in bots]
    if any(mind is None for mind in minds):
        return None
    opening, random_deal = pack_setup(setup), not position and options.get("deal") is None
    desires = np.zeros((2, 1 + len(cards.desires)), np.int64)
    for player in BOTH:
        if random_deal:
            model = (options if like is None else like).get("cards") or house_cards()
            names = lined_up(model.deck(player), cards.deck(player), lambda name: name)
            kinds = [number(cards.card, name) if name else GAP for name in names]
            opening[0]["cards"][player, : len(kinds)] = kinds
            opening[0]["like"][player] = len(model.deck(player))
        drawn = wishes(options.get("desires"))[player] is True
        offered = [
            index
            for index, desire in enumerate(cards.desires)
            if desire.role == ROLES[player] and (drawn or desire.name == setup.desires[player])
        ]
        if not position:  # Each redeal has its own.
            desires[player, : 1 + len(offered)] = [len(offered), *offered]
    seats = np.array([mind[0] for mind in minds if mind is not None], layout.MIND)
    packed = opening.tobytes(), desires, seats
    return Simulator(setup, random_deal, both_signal, *packed, max_moves, position)


def _mind(bot: object, view: View) -> Structs | None:
    if isinstance(bot, str):
        if bot == "search":
            return Search().mind(view)
        return new_mind(layout.RANDOM if bot == "random" else layout.GREEDY, bot == "planner")
    # A subclass may choose in a way of its own.
    return bot.mind(view) if type(bot) is Search or type(bot) is Habits else None


class ConsentacleEngine(FastEngine[View]):
    BUDGET = advice.BUDGET
    compiled = staticmethod(compiled)
    turns_of = staticmethod(turns.turns_of)
    rank_moves = staticmethod(advice.rank_moves)
    hindsight = staticmethod(hindsight)

    def warm(self) -> None:
        simulator = compiled(["random"] * 2, {})
        assert simulator
        hindsight(simulator.game(0, 0), budget=100)
        Search().choose(new_game().view(0))


ENGINE = ConsentacleEngine()
