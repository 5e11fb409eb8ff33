"""A board on which one move is asked for. Tries are judged, and never played."""

from collections.abc import Callable, Sequence
from typing import Any

from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.coach.adviser import voice_for
from tentacles_nb.core.protocol import Game


class Challenge(Match):
    def __init__(
        self,
        game: Game,
        player: int,
        on_try: Callable[[Any], None],
        names: Sequence[str] | None = None,
        log: bool = False,
    ) -> None:
        super().__init__(game, names=names)
        self.held, self.on_try = (player,), on_try
        self.view, self.voice = game.view(player), voice_for(game.name)
        self.board = Board(self, tools=False, log=log, ending=False)

    def play(self, player: int, move: Any, decision: str | None = None) -> None:
        move = self.view.check(move)
        self.update(self.game)  # Clears the clicks that made the move.
        if why := self.voice.unjudged(self.view, move):
            self.board.say(why)
        else:
            self.on_try(move)

    def words(self, move: Any) -> str:
        return self.voice.say(move, self.view, self.names)

    def point_at(self, move: Any, words: str, tone: str = "note") -> None:
        self.board.mark([move])
        self.board.say(words, tone)
