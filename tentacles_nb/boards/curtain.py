"""Whose side a screen shows, and the curtain between people who share it."""

from collections.abc import Sequence
from typing import Any

from tentacles_nb.boards.design import BoardDesign, events_at
from tentacles_nb.core.protocol import Event, Game


class Curtain:
    """`held` are the seats that the screen plays. With none, it shows a spectator's view."""

    def __init__(self, design: BoardDesign[Any, Any, Any], held: Sequence[int]) -> None:
        self.design, self.held = design, tuple(held)
        self.viewer: int | None = None
        self.awaited: int | None = None  # Who should take the device next.

    @property
    def is_down(self) -> bool:
        return self.awaited is not None and self.viewer is None

    def follow(self, game: Game) -> None:
        due = [player for player in game.to_act if player in self.held]
        self.awaited = None
        if len(self.held) < 2:
            self.viewer = self.held[0] if self.held else None
        elif self.viewer in due:
            pass
        elif not self.design.is_private(game.view(None)):
            self.viewer = due[0] if due else self.viewer
        elif due or game.is_over or self.viewer is not None:
            self.awaited = due[0] if due else None
            if not self.is_looking(game):
                self.viewer = None

    def hand_over(self) -> None:
        """Hide the side that is showing, or else show the next player's."""
        self.viewer, self.awaited = (self.awaited, None) if self.is_down else (None, self.awaited)

    def latest(self, game: Game) -> tuple[Event, ...]:
        """The events of the latest move, as the viewer witnessed them."""
        return events_at(game.view(self.viewer), game.moves_made)

    def is_looking(self, game: Game) -> bool:
        """Whether the latest move showed the viewer something that they must take in."""
        return any(e.player == self.viewer and self.design.lingers(e) for e in self.latest(game))
