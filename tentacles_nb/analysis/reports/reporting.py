"""`report`: plays a plan's pieces, on threads or on an executor."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

import numpy as np

from tentacles_nb.analysis.protocol import Columns, Halt
from tentacles_nb.analysis.reports.designs import Piece
from tentacles_nb.analysis.reports.findings import Report
from tentacles_nb.analysis.reports.pieces import play_piece
from tentacles_nb.analysis.reports.plans import Plan
from tentacles_nb.analysis.simulation import batches
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.protocol import Keywords


def report(
    game: str,
    games: int = 2000,
    seed: int | None = 0,
    *,
    beside: Keywords | None = None,
    levels: Iterable[str] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Report:
    """What a design is like to play. Its `cards` and options go to the game's `new_game`.

    `beside` holds the options of a second design, which is played on matching deals: `{}` is the
    printed game. `levels` are names of bots, weakest first. Each figure is from `games` games.
    """
    plan = Plan(game, options, beside, levels, games, seed)
    pieces, played = plan.pieces, {}
    work = partial(_play, pieces)
    here = partial(batches.play_in_threads, work, threads=batches.thread_count(threads))
    results = batches.play_anywhere(work, len(pieces), executor, here, "pieces of the report")
    total = sum(len(piece.games) for piece in pieces)
    with closing(results), progress_bar(total, progress) as advance:
        for batch in results:
            for number, columns in zip(batch.games, batch.columns["played"], strict=True):
                played[pieces[number]] = columns
                advance(len(pieces[number].games))
    return plan.report(played)


def _play(pieces: Sequence[Piece], numbers: range, halt: Halt) -> Columns:
    if not numbers:  # The call in which the kernels compile.
        play_piece(pieces[0]._replace(games=range(0)))
    return {"played": np.array([play_piece(pieces[n]) for n in numbers if not halt[0]], object)}
