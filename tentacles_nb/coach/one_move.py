"""A table at which one move is asked for. Tries are judged, and never played."""

from collections.abc import Sequence

from tentacles_nb.boards.match import Match
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.coach.adviser import adviser_of, instruction
from tentacles_nb.core.protocol import Game, Move


class OneMove(Presenter):
    assets: tuple[str, ...] = ("coach/coach.css",)
    style = "tn-asked"

    def match_at(self, game: Game, player: int, names: Sequence[str] | None = None) -> Match:
        return Match(game, names=names, held=[player], after_move=self._tried, trial=True)

    def _tried(self, move: Move) -> None:
        if why := adviser_of(self.spec.name).unjudged(self.view, move):
            self.remark_on(why)
        else:
            self.judge(move)

    def judge(self, move: Move) -> None:
        raise NotImplementedError

    def words(self, move: Move) -> str:
        return instruction(self.view, move, self.match.names)

    def turn_down(self, move: Move, answers: Sequence[Move], upshot: str) -> None:
        """Say how near a wrong move came, and what it leads to."""
        near = [adviser_of(self.spec.name).near_miss(self.view, move, answer) for answer in answers]
        # The nearer the miss, the more there is to say of it.
        opening = max(near, key=len) or f"{self.words(move)}."
        self.remark_on(f"{opening} {upshot} Try again.")

    def point_at(self, move: Move, words: str, tone: str = "note") -> None:
        self.mark([move])
        self.remark_on(words, tone)
