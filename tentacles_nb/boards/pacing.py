"""Plays a match's bots, slowly enough to follow, for as long as some screen shows it."""

import asyncio
from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING

from tentacles_nb.boards.design import design_of
from tentacles_nb.bots.shipped import SlowBot
from tentacles_nb.core.protocol import Bot, Game, Move, View
from tentacles_nb.screens.screen import Screen
from tentacles_nb.screens.visit import is_watched

if TYPE_CHECKING:
    from tentacles_nb.boards.match import Match

PACE = 0.9


class Pacer:
    def __init__(self, match: "Match") -> None:
        self.match = match
        self._screens: list[Screen] = []
        self._task: asyncio.Task[None] | None = None
        self._playing = False
        self._free_at = 0.0

    @property
    def busy(self) -> bool:
        return self._playing or bool(self._task and not self._task.done())

    def rest(self, seconds: float) -> None:
        """Leave the screens as they are for this long."""
        self._free_at = monotonic() + seconds

    def wake(self, screen: Screen) -> None:
        """Let any bot that is due make its move."""
        if screen not in self._screens:
            self._screens.append(screen)
        if self.busy or not any(self._due(self.match.game)):
            return
        if is_watched():
            self._task = asyncio.create_task(self._play_in_time())
        else:
            self._play_at_once()

    def leave(self, screen: Screen) -> None:
        if screen in self._screens:
            self._screens.remove(screen)
        if self._task and not self._screens:
            self._task.cancel()
            self._task = None

    def _due(self, game: Game) -> Iterator[tuple[Bot, View]]:
        bots = self.match.bots
        return ((bots[player], game.view(player)) for player in game.to_act if player in bots)

    def _goes_now(self, game: Game, move: Move) -> bool:
        people_to_act = any(player not in self.match.bots for player in game.to_act)
        return not (people_to_act and design_of(game.name).can_wait(move))

    def _play(self, view: View, move: Move) -> None:
        assert view.player is not None
        self.match.play(view.player, move, view.decision)

    def _play_at_once(self) -> None:
        self._playing, game = True, None
        try:
            while game is not self.match.game:
                for bot, view in self._due(game := self.match.game):
                    if self._goes_now(game, move := view.check(bot.choose(view))):
                        self._play(view, move)
                        break
        finally:
            self._playing = False

    async def _play_in_time(self) -> None:
        game = None
        try:
            while game is not self.match.game:
                for bot, view in self._due(game := self.match.game):
                    if self._goes_now(game, move := view.check(await self._ask(bot, view))):
                        await asyncio.sleep(max(0, self._free_at - monotonic()))
                        if game is self.match.game:
                            self._play(view, move)
                        break
        except Exception:
            for screen in self._screens:
                with screen.session.guarded():
                    raise

    async def _ask(self, bot: Bot, view: View) -> Move | str:
        if isinstance(bot, SlowBot):
            return await self._screens[0].visit.work(bot.choose, view)
        return await asyncio.to_thread(bot.choose, view)  # It may have a state, so it stays here.
