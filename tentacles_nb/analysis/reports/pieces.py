"""Plays a piece of a report."""

import numpy as np

from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.protocol import Columns, never_halt
from tentacles_nb.analysis.reports.designs import Piece
from tentacles_nb.analysis.reports.measures import report_part
from tentacles_nb.core.errors import SetupError


def play_piece(piece: Piece) -> Columns:
    """A row for each of its games. The result depends on the piece alone, so it can be kept."""
    trial, halt = piece.trial, never_halt()
    design, part = trial.design, report_part(trial.design.game)
    bot = part.with_habit(trial.bot, trial.habit) if trial.habit else trial.bot
    bots = [trial.rivals or bot] * design.start().players
    bots[piece.seat] = bot
    simulator = fast_of(design.game).compiled(bots, design.keywords, {"cards": piece.like})
    if simulator is None:
        raise SetupError("This game is too large for the fast engine, which a report needs.")
    played = simulator.play(piece.seed, piece.games, halt)
    if trial.by_turn and piece.games:
        # A simulator looks each game's moves up by its number.
        moves = np.pad(played["moves"], (piece.games.start, 0))
        played |= part.of_turns(simulator.turns(piece.seed, moves, piece.games, halt), piece.games)
    return played | {"seat": np.full(len(piece.games), piece.seat, np.int8)}
