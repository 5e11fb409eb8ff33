"""Simulation on the readable engine, for bots that no kernel knows."""

import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tentacles_nb import games
from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.bots.own import seated
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.shuffle import stream

MOST_MOVES = 100_000
# The column that keeps each game's moves, since a user's bot may never play them again.
RECORD = "record"


class ReadableSimulator(NamedTuple):
    name: str
    bots: Sequence[object]
    options: Mapping[str, object]

    def play(self, seed: int, start: int, stop: int) -> Columns:
        scores, moves, records = [], [], []
        for index in range(start, stop):
            game = self.game(seed, index)
            scores.append(game.scores)
            moves.append(game.moves_made)
            lines = "\n".join([f"{player} {move}" for player, move in game.history])
            records.append(zlib.compress(lines.encode()))
        return {
            "scores": np.array(scores, np.int32),
            "moves": np.array(moves, np.int32),
            RECORD: np.array(records, object),
        }

    def game(self, seed: int, index: int) -> Game:
        game = self._start(seed, index)
        choosers = [
            seated(self.name, bot, _seed(seed, index, f"seat {seat}")).choose
            for seat, bot in enumerate(self.bots)
        ]
        while game.to_act:
            player = game.to_act[0]
            if game.moves_made >= MOST_MOVES:
                raise SetupError(f"These bots haven't ended game {index} in {MOST_MOVES:,} moves.")
            try:
                game = game.play(player, choosers[player](game.view(player)))
            except Exception as error:
                who = f"{bot_name(self.bots[player])}, in seat {player}"
                error.add_note(f"The bot was {who}, at move {game.moves_made} of game {index}.")
                raise
        return game

    def replay(self, seed: int, index: int, record: bytes) -> Game:
        game = self._start(seed, index)
        for line in zlib.decompress(record).decode().splitlines():
            player, move = line.split(" ", 1)
            game = game.play(int(player), move)
        return game

    def _start(self, seed: int, index: int) -> Game:
        return games.get(self.name).new_game(seed=_seed(seed, index, "deal"), **self.options)


def _seed(seed: int, index: int, purpose: str) -> int:
    return int(stream(seed, f"{purpose} of game {index}").random() * 2**53)


def bot_name(bot: object) -> str:
    return bot if isinstance(bot, str) else str(getattr(bot, "__name__", type(bot).__name__))
