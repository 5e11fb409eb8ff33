"""All that has happened since a player's last turn, as that player was allowed to see it."""

from collections.abc import Iterator
from itertools import pairwise

from tentacles_nb.core.protocol import Event, Game, View, rewind

LONGEST_TAIL = 16  # No move has more events.
LONGEST_RECAP = 160  # In events. Only a finale that someone has dawdled over is longer.


def recent(view: View, count: int = LONGEST_RECAP) -> tuple[Event, ...]:
    return view.log_since(max(0, view.log_size - count))


def events_at(view: View, move: int) -> tuple[Event, ...]:
    """What the latest move, which has this number, let the view's player witness."""
    return tuple(event for event in recent(view, LONGEST_TAIL) if event.at == move)


def views_of(game: Game, player: int | None, start: int, end: int) -> list[View]:
    """The player's view after `start` moves, and after each move up to the `end`th."""
    games = [rewind(game, start)]
    for mover, move in game.history[start:end]:
        games.append(games[-1].play(mover, move))
    return [each.view(player) for each in games]


def steps(views: list[View], start: int) -> Iterator[tuple[View, View, tuple[Event, ...]]]:
    """For each move: the view before it, the view after it, and its events."""
    for move, (before, after) in enumerate(pairwise(views), start + 1):
        yield before, after, events_at(after, move)
