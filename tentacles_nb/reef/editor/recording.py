"""Playing an exercise's solution. The rivals keep still, as they will for a pupil."""

from contextlib import suppress
from dataclasses import replace

from tentacles_nb.boards.asking import Asking, Reply
from tentacles_nb.boards.match import Match
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import Move, rewind
from tentacles_nb.core.words import counted
from tentacles_nb.course import script
from tentacles_nb.reef.editor.desk import LONGEST_SOLUTION, Desk
from tentacles_nb.reef.editor.wording import Wording
from tentacles_nb.screens.controls import button

ASKED = "Play the solution of your exercise."


class Recording(Asking):
    way_back = "Back to the solution"

    def __init__(self, desk: Desk) -> None:
        self.desk, self._blank = desk, replace(desk.sketch, moves="").bare
        game = self._blank.start
        with suppress(GameError):  # The position may have changed since it was played.
            game = script.run(game, desk.sketch.moves)
        super().__init__(Match(game, held=[0], after_move=self._answer))
        self.match.first_move, self._lack = 0, ""
        self.moved()

    def _answer(self, _: Move) -> None:
        while reply := self._blank.reply(self.match.game):
            self.match.play(*reply)

    def moved(self) -> None:
        self._lack = ""
        self.desk.sketch.moves = "; ".join(str(move) for _, move in self.match.game.history)
        if hasattr(self, "session"):
            self.session.store(self.desk.dumps())

    def press_undo(self) -> None:
        if (at := self.match.latest_move_of(0)) is not None:
            self.match.replace(rewind(self.match.game, at))

    def press_again(self) -> None:
        self.match.replace(self._blank.start)

    def press_finish(self) -> None:
        if self._blank.count(self.match.game) > LONGEST_SOLUTION:
            self._lack = f"A solution has {LONGEST_SOLUTION} moves at most."
        elif self._blank.facts(self.match.game)["offering"] != "none":
            self._lack = "First close the offer, with Done."
        elif not self.desk.sketch.goals():
            self._lack = "First make an offer, a peek, a swap or a trade."
        else:
            self.session.open_screen(Wording(self.desk))

    def question(self) -> object:
        return f"{ASKED} So far: {counted(self._blank.count(self.match.game), 'move')}."

    def reply(self) -> Reply | None:
        return Reply("Not yet.", self._lack, "refusal") if self._lack else None

    def attempt_name(self) -> str:
        return "solution"

    def tools(self) -> object:
        has_begun = self.match.game.moves_made > 0
        return [
            button("Undo", "undo", lit=has_begun, data_repeat=True),
            button("Start again", "again", lit=has_begun),
            button("That is the solution", "finish", primary=True, lit=has_begun),
        ]
