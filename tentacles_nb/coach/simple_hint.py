"""A hint where the coach's kernels can't run: the move of the best bot in plain Python."""

from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.bots import shipped
from tentacles_nb.coach.adviser import adviser_of, instruction

SIMPLER = "This is the simpler hint: what the {} bot would do."


class SimpleHint:
    """It stands in for a HintPanel. All that it says is a remark, which goes with the position."""

    def __init__(self, board: Presenter) -> None:
        self.board, self.adviser = board, adviser_of(board.spec.name)

    def ask(self) -> None:
        board, view, spec = self.board, self.board.view, self.board.spec
        if view.player not in view.to_act:
            return board.remark_on("A hint can help when it is your move and your side is showing.")
        if yours := self.adviser.unjudged(view):
            return board.remark_on(yours)
        bot = [name for name in spec.ladder if name not in spec.slow_bots][-1]
        move = view.check(shipped.make(spec.name, bot, view.log_size).choose(view))
        if self.adviser.unjudged(view, move) or not self.adviser.may_advise(view, move):
            return board.remark_on("The simpler hint has no move to suggest here.")
        board.match.assist()
        board.mark([move])
        words = instruction(view, move, board.match.names)
        return board.remark_on(f"{words}. {SIMPLER.format(spec.ladder[bot].lower())}", "hint")

    def choose(self, choice: str) -> None:
        """It has no buttons."""

    def follow(self) -> None:
        """The board clears its remark itself."""

    def draw(self) -> None:
        """It has no panel."""
