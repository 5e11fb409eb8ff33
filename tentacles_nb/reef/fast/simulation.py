"""Reef Friends for `simulate` and the coach: a `FastEngine`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.pairing import lined_up
from tentacles_nb.analysis.protocol import Columns, FastEngine, Halt, Integers
from tentacles_nb.compiled.compiling import Numbers, Structs
from tentacles_nb.compiled.splitmix import GAP
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.reef.bots import STYLES, Style, Tactics
from tentacles_nb.reef.bots.sight import (
    NO_LIMIT,
    critter_code,
    decode_critter,
    decode_move,
    typical_pearls,
)
from tentacles_nb.reef.cards import Critter, house_cards
from tentacles_nb.reef.fast import advice, turns
from tentacles_nb.reef.fast.kernels import FACTS, blank, play_games, seats_of
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.public import Options
from tentacles_nb.reef.view import View

_MOST = {Style: None, Tactics: 1_000_000}  # The weights of a Tactics get multiplied.
_NO_TRACE, _NO_TURNS = np.zeros(0, np.int64), np.zeros((0, 0), np.int32)


class Simulator(NamedTuple):
    """Its games are over too soon to need halting."""

    options: Options
    deck: Numbers
    like: int
    typical: int
    seats: Structs

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        results, _ = self._run(seed, games)
        facts = {name: results[:, column] for column, name in enumerate(("moves", *FACTS))}
        return {"scores": results[:, len(facts) :], **facts}

    def turns(self, seed: int, moves: Integers, games: range, halt: Halt) -> Columns:
        made = moves[games.start : games.stop]
        rows = np.zeros((made.sum(), turns.SCORES + self.options.players), np.int32)
        self._run(seed, games, np.zeros(made.max(initial=0), np.int64), rows)
        return turns.named(rows)

    def deal(self, seed: int, index: int) -> Game:
        _, deal = self._run(seed, range(index, index + 1))
        return Setup(self.options, tuple(map(decode_critter, deal.tolist()))).start()

    def game(self, seed: int, index: int) -> Game:
        game, alone = self.deal(seed, index), range(index, index + 1)
        trace = np.zeros(self._run(seed, alone)[0][0, 0], np.int64)
        self._run(seed, alone, trace)
        grid = game.view(None).public.grid
        for code in trace.tolist():
            game = game.play(game.to_act[0], decode_move(code, grid))
        return game

    def _run(
        self, seed: int, games: range, trace: Numbers = _NO_TRACE, rows: Numbers = _NO_TURNS
    ) -> tuple[Numbers, Numbers]:
        positions, sights = blank(self.options, self.typical)
        results = np.empty((len(games), 1 + len(FACTS) + self.options.players), np.int32)
        # Copies, because an unpickled array may be read-only, which numba compiles for afresh.
        given = (positions, sights, self.deck.copy(), self.like, self.seats.copy())
        play_games(*given, seed, games.start, results, trace, rows)
        return results, positions["deck"][0, : positions["deck_size"][0]]


def compiled(
    bots: Sequence[object], options: Keywords, like: Keywords | None = None
) -> Simulator | None:
    named = [STYLES.get(bot, bot) if isinstance(bot, str) else bot for bot in bots]
    # A subclass may choose in a way of its own.
    known = [b for b in named if (b == "random" if isinstance(b, str) else type(b) in _MOST)]
    seats = [_checked(bot) if isinstance(bot, Style | Tactics) else None for bot in known]
    setup = new_game(**options).setup
    if len(known) < len(bots) or len(setup.deal) > MOST_CARDS:
        return None
    deck: Sequence[Critter | None] = setup.deal
    pattern = []
    if options.get("deal") is None:
        pattern = sorted(
            ((options if like is None else like).get("cards") or house_cards()).critters
        )
        deck = lined_up(pattern, sorted(setup.deal), lambda critter: critter[1:])
    codes = np.array([critter_code(critter) if critter else GAP for critter in deck], np.int16)
    return Simulator(
        setup.options, codes, len(pattern), typical_pearls(setup.deal), seats_of(seats)
    )


def _checked(bot: Style | Tactics) -> Style | Tactics:
    fields = [
        bool(value)
        if isinstance(bot._field_defaults[name], bool)
        else min(whole_number(value, f"A style's {name}", 0, _MOST[type(bot)]), NO_LIMIT)
        for name, value in bot._asdict().items()
    ]
    return type(bot)._make(fields)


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
