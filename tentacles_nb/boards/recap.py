"""All that has happened since a player's last turn, as that player was allowed to see it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from tentacles_nb.boards.bar import bar
from tentacles_nb.boards.design import BoardDesign, Overlay, events_at
from tentacles_nb.core.protocol import Game, View, rewind
from tentacles_nb.screens.screen import Frame

BEAT = 1.5  # Seconds for each move.
TITLE = "Since your last turn"


def views_of(game: Game, player: int | None, start: int, end: int) -> list[View]:
    """The player's view after `start` moves, and after each move up to the `end`th."""
    games = [rewind(game, start)]
    for mover, move in game.history[start:end]:
        games.append(games[-1].play(mover, move))
    return [each.view(player) for each in games]


def frames(
    design: BoardDesign[Any, Any, Any], views: Sequence[View], start: int, now: Overlay[Any, Any]
) -> Iterator[Frame]:
    """The table at each of these views, with nothing on it that belongs to the present."""
    plain: Overlay[Any, Any] = Overlay(
        now.names, design.no_picks, now.roles, now.remember, anchored=now.anchored, tools=now.tools
    )
    yield Frame(design.draw(views[0], plain, bar(TITLE, "", "recap")), (), BEAT / 2)
    for move, (before, view) in enumerate(pairwise(views), start + 1):
        events = events_at(view, move)
        overlay = plain._replace(fresh=events)
        for shown, caption, motions, seconds in design.lead_in(before, view, overlay):
            yield Frame(design.draw(shown, overlay, bar(TITLE, caption, "recap")), motions, seconds)
        told = " ".join(view.tell(event, now.names) for event in design.headline(events))
        table = design.draw(view, overlay, bar(TITLE, told, "recap"))
        yield Frame(table, design.motions(view, events), BEAT / design.tempo(view))
