"""Checks on the options of a new game."""

from collections.abc import Iterable

from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import View
from tentacles_nb.core.words import quoted


def native(value: object) -> object:
    """Python's own value for one of numpy's, and an int for a float such as 1e4."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def whole_number(
    value: object, what: str, low: int, high: int | None, error: type[GameError] = SetupError
) -> int:
    """`value` as an int from `low` to `high`."""
    value = native(value)
    if isinstance(value, int) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise error(f"{what} must be a whole number {span}, not {quoted(value)}.")


def true_or_false(value: object, what: str, error: type[GameError] = SetupError) -> bool:
    value = native(value)
    if not (isinstance(value, int) and value in (0, 1)):
        raise error(f"{what} must be True or False, not {quoted(value)}.")
    return bool(value)


def sequence(value: object, what: str, error: type[GameError] = SetupError) -> tuple[object, ...]:
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise error(f"{what} must be a list, not {quoted(value)}.")
    return tuple(value)


def a_view(view: View) -> None:
    if not hasattr(view, "public"):
        raise SetupError(f"This takes a view, such as game.view(0), not {quoted(view)}.")


def awaited(view: View, any_move: str) -> None:
    """For a bot: unless this player has a move, raise the rules' own reason why not."""
    a_view(view)
    if view.player not in view.to_act:
        view.check(any_move)


def seat(player: object, players: int) -> int:
    if type(player) is int and 0 <= player < players:  # The usual case, on every move.
        return player
    return whole_number(player, "The player", 0, players - 1)
