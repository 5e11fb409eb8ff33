"""Reef Friends for `simulate` and the coach: a `FastEngine`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.compiling import Numbers
from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.reef.bots import STYLES, Style
from tentacles_nb.reef.bots.sight import NO_LIMIT, critter_code, decode_critter, decode_move
from tentacles_nb.reef.fast.advice import BUDGET, heat, rank_moves
from tentacles_nb.reef.fast.kernels import FACTS, RANDOM, blank, play_games
from tentacles_nb.reef.game import Game, Setup, new_game
from tentacles_nb.reef.public import Options

__all__ = ["BUDGET", "compiled", "heat", "hindsight", "rank_moves", "warm"]

hindsight = None


class Simulator(NamedTuple):
    options: Options
    deck: Numbers
    shuffled: bool
    seats: Numbers

    def play(self, seed: int, start: int, stop: int) -> Columns:
        results, _ = self._run(seed, start, stop, np.zeros(0, np.int64))
        facts = {name: results[:, column] for column, name in enumerate(("moves", *FACTS))}
        return {"scores": results[:, len(facts) :], **facts}

    def game(self, seed: int, index: int) -> Game:
        trace = np.zeros(self.play(seed, index, index + 1)["moves"][0], np.int64)
        _, deal = self._run(seed, index, index + 1, trace)
        game = Setup(self.options, tuple(map(decode_critter, deal.tolist()))).start()
        grid = game.view(None).public.grid
        for code in trace.tolist():
            game = game.play(game.to_act[0], decode_move(code, grid))
        return game

    def _run(self, seed: int, start: int, stop: int, trace: Numbers) -> tuple[Numbers, Numbers]:
        positions, sights = blank(self.options)
        results = np.empty((stop - start, 1 + len(FACTS) + self.options.players), np.int32)
        # Copies, because an unpickled array may be read-only, which numba compiles for afresh.
        deck, seats = self.deck.copy(), self.seats.copy()
        play_games(positions, sights, deck, self.shuffled, seats, seed, start, results, trace)
        return results, positions["deck"][0, : len(deck)]


def compiled(bots: Sequence[object], options: Keywords) -> Simulator | None:
    seats = [_seat(bot) for bot in bots]
    setup, shuffled = new_game(**options).setup, options.get("deal") is None
    if None in seats or len(setup.deal) > MOST_CARDS:
        return None
    deck = [critter_code(critter) for critter in (sorted(setup.deal) if shuffled else setup.deal)]
    return Simulator(setup.options, np.array(deck, np.int16), shuffled, np.array(seats, np.int64))


def _seat(bot: object) -> tuple[int, ...] | None:
    if isinstance(bot, str):
        return {"random": RANDOM, **STYLES}.get(bot)
    if type(bot) is not Style:  # A subclass may choose in a way of its own.
        return None
    numbers = [
        min(whole_number(getattr(bot, name), f"A style's {name}", 0, None), NO_LIMIT)
        for name in ("enough", "keeps", "peeks")
    ]
    return (*numbers, bool(bot.spoils))


def warm() -> None:
    simulator = compiled(["random"] * 2, {})
    assert simulator
    simulator.play(0, 0, 1)
    rank_moves(new_game(seed=0).view(0), budget=1)
