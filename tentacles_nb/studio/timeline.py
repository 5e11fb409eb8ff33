"""Every moment of a game, and its log as one player or an all-seeing onlooker would tell it."""

from collections.abc import Iterable
from functools import cache
from typing import Self

from tentacles_nb.core.protocol import Event, Game, play_all

MOST_KEPT = 500


class Timeline:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._history = game.history
        # A long game keeps every nth position, so any move is near one and memory stays bounded.
        self._stride = len(self._history) // MOST_KEPT + 1
        self._kept = [game.setup.start()]
        self.events = cache(self._events)

    def prepared(self) -> Self:
        """Do all the slow work now. A long game's takes seconds."""
        self.at(len(self._history))
        for player in (None, *range(self.game.players)):
            self.events(player, False)
        self.events(None, True)
        return self

    def at(self, moves: int) -> Game:
        """The game after this many moves."""
        stride = self._stride
        while (start := (len(self._kept) - 1) * stride) + stride <= moves:
            self._kept.append(play_all(self._kept[-1], self._history[start : start + stride]))
        return play_all(self._kept[moves // stride], self._history[moves - moves % stride : moves])

    def _events(self, player: int | None, everything: bool) -> list[list[Event]]:
        """What was witnessed at each move, the deal first."""
        if not everything:
            return self._by_move(self.game.view(player).log)
        own = [self._by_move(self.game.view(p).log) for p in range(self.game.players)]
        deals = [event for p, log in enumerate(own) for event in log[0] if event.player == p]
        # After the deal all witness the same events, and the one who acted sees the most of each.
        later = [
            [versions[versions[0].player or 0] for versions in zip(*moment, strict=True)]
            for moment in zip(*[log[1:] for log in own], strict=True)
        ]
        return [deals, *later]

    def _by_move(self, log: Iterable[Event]) -> list[list[Event]]:
        moments: list[list[Event]] = [[] for _ in range(len(self._history) + 1)]
        for event in log:
            moments[event.at].append(event)
        return moments
