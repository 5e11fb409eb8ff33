"""Every bot against (or beside) every other, with the seats alternated."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations
from math import comb, inf
from numbers import Real

from tentacles_nb.analysis.simulation.batches import cores
from tentacles_nb.analysis.simulation.readable import bot_name
from tentacles_nb.analysis.simulation.simulating import Setting, game_count
from tentacles_nb.analysis.tournaments.results import Seatings, Tournament
from tentacles_nb.bots.folder import BotFile
from tentacles_nb.bots.own import checked_bot
from tentacles_nb.core.checks import sequence, true_or_false, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.shuffle import fixed_seed, stream
from tentacles_nb.core.words import quoted
from tentacles_nb.games import get

SECONDS = 1.0


def tournament(
    game: str,
    bots: Iterable[object] | Mapping[str, object],
    games: int = 1000,
    seed: int | None = 0,
    *,
    max_moves: int | None = None,
    forfeit: bool = False,
    seconds: float | None = None,
    allow_print: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Tournament:
    """Each pair of bots plays `games` games, half in each seating. A dict gives the bots names.

    With `forfeit=True` each bot plays in a process of its own, which is no
    sandbox. One that fails, prints, or takes over `seconds` (1) for a move loses that game, and
    the rest go on. The other arguments are those of `simulate`.
    """
    listed = list(bots.values()) if isinstance(bots, Mapping) else sequence(bots, "bots")
    names = [str(name) for name in bots] if isinstance(bots, Mapping) else map(bot_name, listed)
    entrants = dict(zip(names, listed, strict=True))
    if len(entrants) < len(listed):
        raise SetupError('Two bots have the same name. Name them in a dict: {"mine": bot, ...}.')
    if len(entrants) < 2:
        raise SetupError("A tournament needs two bots or more.")
    if "position" in options:
        raise SetupError("A tournament plays whole games. To go on from a position, use simulate.")
    spec = get(game)
    entrants |= {n: checked_bot(game, b) for n, b in entrants.items() if not isinstance(b, BotFile)}
    shared = Setting.checked(spec, ["random"] * 2, {**options, "max_moves": max_moves})
    games, seed = game_count(games, comb(len(entrants), 2), fewest=2), fixed_seed(seed)
    if true_or_false(forfeit, "forfeit"):
        from tentacles_nb.analysis.tournaments.contest import Contest

        _check_forfeits(game, seconds, executor)
        at_once = cores() if threads is None else whole_number(threads, "threads", 1, 60)
        contest = Contest(shared, entrants, float(seconds or SECONDS), bool(allow_print), at_once)
        with closing(contest):
            if len(playing := contest.load()) < 2:
                why = " ".join(f"{file}: {why}" for file, why in contest.left_out.items())
                raise SetupError(f"A tournament needs two bots or more. {why}")
            with progress_bar(games * comb(len(playing), 2), progress) as advance:
                return contest.play(_seatings(playing, games, seed), advance)
    if seconds is not None or any(isinstance(bot, BotFile) for bot in listed):
        raise SetupError("A time limit, and bots from a folder, need forfeit=True.")
    runs = {}
    with progress_bar(games * comb(len(entrants), 2), progress) as advance:
        for seats, (share, deals) in _seatings(list(entrants), games, seed).items():
            setting = shared._replace(bots=[entrants[name] for name in seats])
            runs[seats] = setting.play(share, deals, threads, executor, advance)
    return Tournament(spec.name, runs)


def _seatings(names: Sequence[str], games: int, seed: int) -> Seatings:
    """Deals of its own for each seating, since the intervals take games as independent."""
    return {
        seats: (share, int(stream(seed, repr(seats)).random() * 2**53))
        for a, b in combinations(names, 2)
        for seats, share in (((a, b), games - games // 2), ((b, a), games // 2))
    }


def _check_forfeits(game: str, seconds: object, executor: Executor | None) -> None:
    if (spec := get(game)).cooperative:
        raise SetupError(f"Nobody wins or loses {spec.title}, so nobody can forfeit it.")
    if executor is not None:
        raise SetupError("With forfeit=True the games have workers of their own, not an executor.")
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < inf):
        raise SetupError(f"seconds must be a number above 0, not {quoted(seconds)}.")
