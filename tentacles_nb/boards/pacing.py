"""Plays a match's bots, slowly enough to follow."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic
from typing import Any

from tentacles_nb.boards.design import BoardDesign
from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import Game

Choice = tuple[int, Any, str]


class Pacer:
    def __init__(
        self,
        match: Match,
        design: BoardDesign[Any, Any],
        pace: float,
        guarded: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self.match, self.design, self.pace, self.guarded = match, design, pace, guarded
        self.paused = False
        self._free_at = 0.0
        self._busy = False
        self._task: asyncio.Task[None] | None = None

    def rest(self, seconds: float) -> None:
        """Leave the screen as it is for this long, and a beat more."""
        self._free_at = monotonic() + (seconds + self.pace if self.pace else 0)

    def wake(self) -> None:
        if self._busy or not self._due(self.match.game):
            return
        self._busy = True
        try:
            self._task = asyncio.get_running_loop().create_task(self._play_paced())
        except RuntimeError:  # Outside a notebook there is no loop, and nobody watching.
            self._play_at_once()

    def _play_at_once(self) -> None:
        try:
            while choice := self._choose(self.match.game):
                self.match.play(*choice)
        finally:
            self._busy = False

    async def _play_paced(self) -> None:
        try:
            with self.guarded():
                while self._due(game := self.match.game):
                    # A bot may think for a second, and the page must answer meanwhile.
                    choice = await asyncio.to_thread(self._choose, game)
                    if choice:
                        await asyncio.sleep(max(0, self._free_at - monotonic()))
                    if game is not self.match.game:
                        continue
                    if not choice or self.paused:
                        break
                    self.match.play(*choice)
                    if game is self.match.game:
                        break
        finally:
            self._busy = False

    def _due(self, game: Game) -> list[int]:
        return [] if self.paused else [p for p in game.to_act if p in self.match.bots]

    def _choose(self, game: Game) -> Choice | None:
        people_to_act = any(player not in self.match.bots for player in game.to_act)
        due = self._due(game)
        for player in due:
            view = game.view(player)
            move = view.check(self.match.bots[player].choose(view))
            if not (people_to_act and self.design.can_wait(move)):
                return player, move, view.decision
        return None
