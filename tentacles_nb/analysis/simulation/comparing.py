"""Several settings of one game, played on matching deals."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice, product
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from tentacles_nb.analysis.estimates import Estimate, mean
from tentacles_nb.analysis.simulation.runs import Run
from tentacles_nb.analysis.simulation.simulating import Setting, game_count
from tentacles_nb.core.checks import seat
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.options import PerPlayer
from tentacles_nb.core.progress import progress_bar
from tentacles_nb.core.protocol import Keywords
from tentacles_nb.core.shuffle import fixed_seed
from tentacles_nb.core.spec import GameSpec
from tentacles_nb.core.words import quoted
from tentacles_nb.games import get

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_SETTINGS = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Two runs on matching deals. Each estimate is of b less a, game by game."""

    a: Run
    b: Run

    def total(self) -> Estimate:
        return mean(self.b.totals() - self.a.totals())

    def score(self, player: int) -> Estimate:
        player = seat(player, min(len(self.a.bots), len(self.b.bots)))
        return mean(self.b.scores[:, player] - self.a.scores[:, player])

    def win_rate(self, player: int) -> Estimate:
        return mean(self.b.wins(player) - self.a.wins(player))

    def __repr__(self) -> str:
        spec = get(self.a.name)
        lines = [f"{spec.title}, {len(self.a):,} matching deals: b less a"]
        for player in range(min(len(self.a.bots), len(self.b.bots))):
            wins = "" if spec.cooperative else f", wins {self.win_rate(player):+.1%}"
            lines.append(f"  {player}  scores {self.score(player):+.2f}{wins}")
        return "\n".join([*lines, f"  together {self.total():+.2f}"])


def compare(
    game: str,
    bots: Iterable[object] = ("random", "random"),
    games: int = 10_000,
    seed: int | None = 0,
    *,
    a: Keywords | None = None,
    b: Keywords | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> Comparison:
    """Play the same deals two ways. `a` and `b` hold what differs: options of the game, or `bots`.

    The other arguments are those of `simulate`, and serve for both.
    """
    for name, side in (("a", a), ("b", b)):
        if side is not None and not isinstance(side, Mapping):
            raise SetupError(f"{name} must be a dict, such as dict(cards=x), not {quoted(side)}.")
    shared = _rereadable({"bots": bots, **options})
    settings = [_setting(get(game), {**shared, **(side or {})}) for side in (a, b)]
    return Comparison(*_matched(settings, games, seed, threads, executor, progress))


def sweep(
    game: str,
    bots: Iterable[object] | Mapping[str, Iterable[object]] = ("random", "random"),
    games: int = 10_000,
    seed: int | None = 0,
    *,
    measures: Mapping[str, Callable[[Run], ArrayLike]] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **options: object,
) -> "DataFrame":
    """A row for each combination of the options' values, all on matching deals.

    An option takes a list of values, a dict of them by label, or one value. `bots` may be a dict
    of line-ups. Each of the `measures` makes a column, from a number for each game of a run.
    """
    from pandas import DataFrame

    spec = get(game)
    given = _rereadable({"bots": bots, **options})
    swept = {name: found for name, value in given.items() if (found := _values(spec, name, value))}
    choices = []
    for values in product(*swept.values()):
        choices.append(dict(zip(swept, values, strict=True)))
        if len(choices) > MOST_SETTINGS:
            raise SetupError(f"That is more than {MOST_SETTINGS:,} settings. Sweep fewer values.")
    settings = [
        _setting(spec, given | {name: value for name, (_, value) in choice.items()})
        for choice in choices
    ]
    rows, first = [], None
    runs = _matched(settings, games, seed, threads, executor, progress)
    for run, choice in zip(runs, choices, strict=True):
        first = first or run
        players = range(len(run.bots))
        estimates = {"total": run.total(), "change": Comparison(first, run).total()}
        estimates |= {name: mean(measure(run)) for name, measure in (measures or {}).items()}
        estimates |= {f"score_{player}": run.score(player) for player in players}
        if not spec.cooperative:
            estimates |= {f"win_rate_{player}": run.win_rate(player) for player in players}
        row = {name: label for name, (label, _) in choice.items()}
        row |= {name: estimate.value for name, estimate in estimates.items()}
        for name, estimate in estimates.items():
            row |= {f"{name}_low": estimate.low, f"{name}_high": estimate.high}
        rows.append(row)
    return DataFrame(rows)


def _values(spec: GameSpec, name: str, given: object) -> list[tuple[object, object]]:
    """Each value to sweep, after its label. There are none if the option is fixed."""
    if isinstance(given, Mapping):
        values = list(given.items())
    elif (
        name == "bots"
        or isinstance(given, str)
        or not isinstance(given, Iterable)
        or (isinstance(spec.options.get(name), PerPlayer) and not any(map(_is_list, given)))
        or (isinstance(given, tuple) and _is_one_value(spec, name, given))
    ):
        return []
    else:
        values = [
            (getattr(value, "name", value), value) for value in islice(given, MOST_SETTINGS + 1)
        ]
    if not values:
        raise SetupError(f"{name} has no values to sweep.")
    return values


def _is_one_value(spec: GameSpec, name: str, given: tuple[object, ...]) -> bool:
    """Some options are tuples themselves, such as a deal."""
    try:
        spec.check_options({name: given})
        spec.new_game(**{name: given})
    except GameError:  # It may need the other options: small cards need a small reef.
        return hasattr(given, "game") or any(type(item) in (list, tuple) for item in given)
    return True


def _is_list(value: object) -> bool:
    return value is None or isinstance(value, Iterable)


def _rereadable(options: Keywords) -> dict[str, object]:
    return {name: list(v) if isinstance(v, Iterator) else v for name, v in options.items()}


def _setting(spec: GameSpec, given: Keywords) -> Setting:
    options = dict(given)
    return Setting.checked(spec, options.pop("bots"), options)


def _matched(
    settings: Sequence[Setting],
    games: int,
    seed: int | None,
    threads: int | None,
    executor: Executor | None,
    progress: bool,
) -> Iterator[Run]:
    games, seed = game_count(games, len(settings)), fixed_seed(seed)
    with progress_bar(games * len(settings), progress) as advance:
        for setting in settings:
            yield setting.play(games, seed, threads, executor, advance, like=settings[0])
