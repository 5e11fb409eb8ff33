"""Simulation on the readable engine, for bots that no kernel knows."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tentacles_nb.analysis.engines import redeal_of
from tentacles_nb.analysis.protocol import (
    Columns,
    CompiledSimulator,
    Halt,
    never_halt,
    redeal_stream,
)
from tentacles_nb.bots.own import seated
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Keywords, View
from tentacles_nb.core.shuffle import stream
from tentacles_nb.games import get

MOST_MOVES = 100_000
# The column that keeps each game's moves, since a user's bot may never play them again.
TRANSCRIPT = "transcript"
UNFINISHED = "unfinished"  # A fact of the runs that have `max_moves`.


class ReadableSimulator(NamedTuple):
    name: str
    bots: Sequence[object]
    options: Keywords
    talk: Sequence[str] = ()  # The kinds of move after which another player is asked.
    dealer: CompiledSimulator | None = None  # For deals that match another run's.
    max_moves: int | None = None
    position: View | None = None

    def play(self, seed: int, games: range, halt: Halt) -> Columns:
        scores, moves, transcripts, unfinished = [], [], [], []
        for index in games:
            start = self.start(seed, index)
            game = self._played(start, seed, index, halt)
            made = game.history[start.moves_made :]
            scores.append(game.scores)
            moves.append(len(made))
            unfinished.append(not game.is_over)
            transcripts.append(transcript_of(f"{player} {move}" for player, move in made))
        return {
            "scores": np.array(scores, np.int32),
            "moves": np.array(moves, np.int32),
            TRANSCRIPT: np.array(transcripts, object),
            **({UNFINISHED: np.array(unfinished, bool)} if self.max_moves else {}),
        }

    def game(self, seed: int, index: int) -> Game:
        return self._played(self.start(seed, index), seed, index, never_halt())

    def _played(self, game: Game, seed: int, index: int, halt: Halt) -> Game:
        first, speaker = game.moves_made, None
        choosers = [
            seated(self.name, bot, seed_for(seed, index, f"seat {seat}")).choose
            for seat, bot in enumerate(self.bots)
        ]
        while game.to_act and not halt[0] and game.moves_made - first != self.max_moves:
            player = game.to_act[-1 if game.to_act[0] == speaker else 0]
            if game.moves_made >= MOST_MOVES and not self.max_moves:
                raise SetupError(f"These bots haven't ended game {index} in {MOST_MOVES:,} moves.")
            try:
                view = game.view(player)
                game = game.play(player, move := choosers[player](view))
            except Exception as error:
                who = f"{bot_name(self.bots[player])}, in seat {player}"
                error.add_note(f"The bot was {who}, at move {game.moves_made} of game {index}.")
                raise
            speaker = player if self.talk and view.check(move).kind in self.talk else None
        return game

    def start(self, seed: int, index: int) -> Game:
        if self.dealer:
            return self.dealer.deal(seed, index)
        if self.position:
            return redeal_of(self.name)(self.position, redeal_stream(seed, index))
        return get(self.name).new_game(seed=seed_for(seed, index, "deal"), **self.options)


def transcript_of(lines: Iterable[str]) -> bytes:
    """Each line is a player's number and their move."""
    return zlib.compress("\n".join(lines).encode())


def moves_in(transcript: bytes) -> list[tuple[int, str]]:
    lines = (line.split(" ", 1) for line in zlib.decompress(transcript).decode().splitlines())
    return [(int(player), move) for player, move in lines]


def seed_for(seed: int, index: int, purpose: str) -> int:
    return int(stream(seed, f"{purpose} of game {index}").random() * 2**53)


def bot_name(bot: object) -> str:
    return bot if isinstance(bot, str) else str(getattr(bot, "__name__", type(bot).__name__))
