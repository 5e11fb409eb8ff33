"""Plays a match's bots, slowly enough to follow."""

import asyncio
from collections.abc import Callable
from time import monotonic

from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import Game, Move
from tentacles_nb.screens.screen import Screen, in_notebook

PACE = 0.9


class Pacer:
    def __init__(self, match: Match, can_wait: Callable[[Move], bool], pace: float) -> None:
        self.match, self.can_wait, self.pace = match, can_wait, pace
        self.busy = False
        self._free_at = 0.0

    def rest(self, seconds: float, tempo: float) -> None:
        """Leave the screen as it is for this long, and a beat more."""
        self._free_at = monotonic() + (seconds + self.pace / tempo if self.pace else 0)

    def due(self, game: Game) -> list[int]:
        return [player for player in game.to_act if player in self.match.bots]

    async def play(self) -> None:
        try:
            while self.due(game := self.match.game):
                # A bot may think for a second, and the page must answer meanwhile.
                choice = await asyncio.to_thread(self._choose, game)
                if choice:
                    await asyncio.sleep(max(0, self._free_at - monotonic()))
                if game is self.match.game and choice:
                    self.match.play(*choice)
                if game is self.match.game:
                    break
        finally:
            self.busy = False

    def wake(self, screen: Screen) -> None:
        """Let any bot that is due make its move. Outside a notebook nobody is watching."""
        if self.busy or not self.due(self.match.game):
            return None
        self.busy = True
        if in_notebook():
            return screen.run(self.play())
        try:
            while choice := self._choose(self.match.game):
                self.match.play(*choice)
        finally:
            self.busy = False
        return None

    def _choose(self, game: Game) -> tuple[int, Move, str] | None:
        people_to_act = any(player not in self.match.bots for player in game.to_act)
        for player in self.due(game):
            view = game.view(player)
            move = view.check(self.match.bots[player].choose(view))
            if not (people_to_act and self.can_wait(move)):
                return player, move, view.decision
        return None
