"""Bots for Reef Friends.

All but `random` and `search` are a `Style` or a `Tactics`. Their policies are written in the part
of Python that numba understands, so the fast engine compiles these very functions.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeVar

from tentacles_nb.core.checks import awaited, sequence, whole_number
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.shuffle import pick
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.reef.bots import policy, tactics
from tentacles_nb.reef.bots.codes import NO_LIMIT, decode_move
from tentacles_nb.reef.bots.sight import keen_sight_of, styled_sight_of
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

__all__ = ["STYLES", "Style", "Tactics"]

OPTIONAL_MOVES = ("peek", "trade", "swap", "add", "call")


class Style(NamedTuple):
    """A bot that peeks, builds its best chain and offers. The same view gives the same move."""

    enough: int = 12  # It offers once it can count on this many pearls; at 0, straight away.
    keeps: int = 0  # Tentacles that it holds back for the finale.
    peeks: int = NO_LIMIT  # The most peeks that it takes in a game.
    spoils: bool = False  # Whether it breaks up its rivals' chains while it holds back.
    memory: int | None = None  # How many face-down critters it can hold in mind (H6).
    never: tuple[str, ...] = ()  # Those of OPTIONAL_MOVES that it goes without.

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        style = checked(self)
        return decode_move(policy.choose(styled_sight_of(view, style), style), view.public.grid)


class Tactics(NamedTuple):
    """A bot that hoards, hides, spoils and stalls, and builds and offers within one turn.

    The defaults are `strong`. Pearls are for two players and the house deck, and are scaled to any
    other table. The same view gives the same move.
    """

    enough: int = 19  # The pearls that it wants from a chain when each side has three tentacles.
    per_tentacle: int = 3  # So many more for each further tentacle, its own or a rival's.
    opening: int = 20  # What it wants instead while the scores are level.
    closing: int = 5  # And what it wants with two tentacles left, so long as that overtakes.
    cushion: int = 3  # So many more while it is ahead.
    waits: int = 5  # And while the scores are level, but a rival's time runs out first.
    choosy: int = 7  # Tenths of a pearl more for each turn that R22 leaves it.
    hand: int = 4  # Tenths of its hand's pearls that count toward all that.
    snatches: int = 3  # And pearls that count for a colour that a rival holds too.
    draws: bool = False  # Whether it would sooner share the win than break a level score.
    steps: int = 40  # How hard it looks for a plan.
    # How keen it is on each other use of a tentacle; at 0, not at all.
    peeks: int = 165
    hoards: int = 65  # Trading rich critters into its hand.
    hides: int = 26  # Trading at spots that a rival knows.
    builds: int = 9  # Gathering its best colour, while it is behind.
    spoils: int = 12  # Scattering its rivals' colours, while it can afford to wait.
    grabs: int = 7  # Tenths of an opening bonus by which it lowers its wants, to be first to it.
    # With an oyster (H7) it has other wants, which fall as that fills.
    dawdles: int = 63  # While the scores are level.
    ripens: int = 13  # Otherwise, for each tentacle that it would have left.
    pries: int = 25  # In place of `grabs`. Over 10, because what it leaves may go to a rival.
    risks: int = 10  # Pearls by which it discounts each tentacle in a rival's finale.
    memory: int | None = None  # How many face-down critters it can hold in mind (H6).
    never: tuple[str, ...] = ()  # Those of OPTIONAL_MOVES that it goes without.

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        habits = checked(self)
        return decode_move(tactics.choose(keen_sight_of(view, habits), habits), view.public.grid)


B = TypeVar("B", bound=NamedTuple)


def checked(bot: B) -> B:
    """The same bot, with each field in the range that Python and the kernels agree on."""
    most = 1_000_000 if isinstance(bot, Tactics) else None  # Its weights get multiplied.

    def field(name: str, value: object) -> object:
        what, default = f"A bot's {name}", bot._field_defaults[name]
        if value is default:
            return value
        if name == "never":
            kinds = tuple(value.split()) if isinstance(value, str) else sequence(value, what)
            if odd := [kind for kind in kinds if kind not in OPTIONAL_MOVES]:
                cause = f"A bot can go without {listed(OPTIONAL_MOVES, 'or')}"
                raise SetupError(f"{cause}, not {quoted(odd[0])}.")
            return kinds
        if isinstance(default, bool):
            return bool(value)
        return min(whole_number(value, what, 0, most), NO_LIMIT)

    return bot._make(map(field, bot._fields, bot))


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Move:
        awaited(view, "pass")
        return pick(view.legal_moves(), self.rng)


def _styled(style: Style | Tactics) -> Callable[[Random], Bot]:
    return lambda rng: style


def _search(rng: Random) -> Bot:
    from tentacles_nb.reef.fast.search import SearchBot  # It loads numba.

    return SearchBot(rng)


STYLES: dict[str, Style | Tactics] = {
    "greedy": Style(),
    "grabber": Style(enough=0),
    "waiter": Style(keeps=4),
    "gentle": Style(enough=4, peeks=2),
    "builder": Style(enough=24),
    "planner": Tactics(hoards=0, hides=0),
    "strong": Tactics(),
}

BOTS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    **{name: _styled(style) for name, style in STYLES.items()},
    "search": _search,
}
