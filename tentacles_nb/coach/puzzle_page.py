"""The puzzle page. Its answers were worked out beforehand, so it needs no numba."""

from math import ceil

from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.coach.one_move import OneMove
from tentacles_nb.coach.puzzles import puzzles
from tentacles_nb.core.protocol import Move
from tentacles_nb.core.words import counted
from tentacles_nb.screens.controls import button
from tentacles_nb.screens.html import PROGRESS, h
from tentacles_nb.screens.session import shown

GRADES = ("Easier", "Middling", "Harder")


def puzzle_panel(game: str) -> Board:
    """A widget with this game's puzzles."""
    return shown(Board(PuzzlePage(game)))


class PuzzlePage(OneMove):
    """The browser keeps which puzzles were solved, and which were given away."""

    assets = (*OneMove.assets, PROGRESS)

    def __init__(self, game: str) -> None:
        self.puzzles = puzzles(game)
        super().__init__(self._set_up(0))
        self.label = f"<{self.spec.title} puzzles>"
        self.storage_key = f"tentacles-nb.puzzle.1.{self.spec.name}"

    def _set_up(self, number: int) -> Match:
        self.number, self.solved, self.shown = number % len(self.puzzles), False, False
        self.puzzle = self.puzzles[self.number]
        return self.match_at(self.puzzle.position(), self.puzzle.player)

    def press_puzzle(self, number: str) -> None:
        self.lay(self._set_up(int(number)))
        self.session.store(self.puzzle.id)

    def press_next(self) -> None:
        self.press_puzzle(str(self.number + 1))

    def restore(self, stored: str) -> None:
        self.lay(self._set_up(next((n for n, p in enumerate(self.puzzles) if p.id == stored), 0)))

    def press_nudge(self) -> None:
        self.remark_on(self.puzzle.kind.nudge)

    def press_answer(self) -> None:
        self.shown = not self.solved
        self.explain(self.view.check(self.puzzle.answers[0]), "The answer:", "note")

    def judge(self, move: Move) -> None:
        kind = self.puzzle.kind
        if str(move) in self.puzzle.answers:
            self.solved = not self.shown
            self.explain(move, "Yes!", "praise")
        elif move in kind.moves(self.view):
            answers = [self.view.check(answer) for answer in self.puzzle.answers]
            self.turn_down(move, answers, self.puzzle.upshot(self.view, move))
        else:
            self.remark_on(f"You may do that in a game, but this puzzle asks: {kind.question}")

    def explain(self, move: Move, opening: str, tone: str) -> None:
        kind, margin = self.puzzle.kind, adviser_of(self.spec.name).amount(self.puzzle.margin)
        beside = f"The next best is {'' if kind.tally else 'about '}{margin} worse."
        if ties := len(self.puzzle.answers) - 1:
            beside = f"It ties with {counted(ties, 'other move')}. {beside}"
        self.point_at(
            move, f"{opening} {self.words(move)}. {kind.tell(self.view, move)} {beside}", tone
        )

    def stamp(self) -> str:
        return str(self.number)

    def spoken(self) -> str:
        return super().spoken() if self.remark else self._question()

    def _question(self) -> str:
        return f"Puzzle {self.number + 1} of {len(self.puzzles)}. {self.puzzle.kind.question}"

    def above(self) -> object:
        stars = h("tn-stars", for_=self.puzzle.id, earned=3 * self.solved, shown=int(self.shown))
        return [stars, h("div", self._question(), cls="tn-task")]

    def tools(self) -> object:
        return [
            button("Nudge me", "nudge"),
            button("Answer", "answer", aria_label="Show the answer"),
            button("Next puzzle", "next", primary=self.solved or self.shown),
        ]

    def beside(self) -> object:
        numbers = [
            button(n + 1, f"puzzle:{n}", picked=n == self.number, data_done=puzzle.id)
            for n, puzzle in enumerate(self.puzzles)
        ]
        tally = h("b", data_solved=" ".join(puzzle.id for puzzle in self.puzzles))
        about = "Make your move on the board. Tries are free, but a shown answer doesn't count."
        if not self.puzzle.kind.tally:
            about += f" {adviser_of(self.spec.name).assumption(self.view)}"
        size = ceil(len(numbers) / len(GRADES))
        grades = [
            [h("span", grade, cls="tn-muted"), numbers[n * size : (n + 1) * size]]
            for n, grade in enumerate(GRADES)
        ]
        listed = h("div", grades, cls="tn-coach-list", data_group=True)
        parts = tally, listed, h("p", about, cls="tn-muted")
        return h("div", parts, cls="tn-coach", role="group", aria_label="Puzzles")
