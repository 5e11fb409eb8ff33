"""A table at which one move is asked for. Tries are judged, and never played."""

from collections.abc import Sequence

from tentacles_nb.boards.asking import COLUMN, Asking, Reply
from tentacles_nb.boards.match import Match
from tentacles_nb.coach.adviser import adviser_of, instruction
from tentacles_nb.core.protocol import Game, Move


class OneMove(Asking):
    assets: tuple[str, ...] = (COLUMN, "coach/coach.css")
    latest: Reply | None = None  # It stays until the next try.

    def match_at(self, game: Game, player: int, names: Sequence[str] | None = None) -> Match:
        return Match(game, names=names, held=[player], after_move=self._tried, trial=True)

    def _tried(self, move: Move) -> None:
        if why := adviser_of(self.spec.name).unjudged(self.view, move):
            self.answer(Reply("That is always your choice.", why))
        else:
            self.judge(move)

    def judge(self, move: Move) -> None:
        raise NotImplementedError

    def words(self, move: Move) -> str:
        return instruction(self.view, move, self.match.names)

    def answer(self, reply: Reply, move: Move | None = None) -> None:
        """Reply, and point at a move if there is one."""
        self.latest, self.remark = reply, None
        self.mark([move] if move else [])

    def turn_down(self, move: Move, answers: Sequence[Move], upshot: str) -> None:
        """Say how near a wrong move came, and what it leads to."""
        near = [adviser_of(self.spec.name).near_miss(self.view, move, answer) for answer in answers]
        # The nearer the miss, the more there is to say of it.
        opening = max(near, key=len) or f"Your try: {self.words(move)}."
        self.answer(Reply("That isn't the best. Try again.", f"{opening} {upshot}", "refusal"))

    def reply(self) -> Reply | None:
        return self.latest

    def prompt(self) -> str:
        is_solved = self.latest and self.latest.tone == "praise"
        is_idle = self.overlay.picks == self.design.no_picks
        return (
            "Solved. You can still try other moves." if is_solved and is_idle else super().prompt()
        )

    def spoken(self) -> str:
        if self.latest and not self.remark and self.overlay.picks == self.design.no_picks:
            return f"{self.latest.headline} {self.latest.text}"
        return super().spoken()
