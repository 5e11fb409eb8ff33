"""The puzzle page. Its answers were worked out beforehand, so it needs no numba."""

from math import ceil

from tentacles_nb.boards.asking import Reply
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.coach.adviser import adviser_of
from tentacles_nb.coach.one_move import OneMove
from tentacles_nb.coach.puzzles import puzzles
from tentacles_nb.core.protocol import Move
from tentacles_nb.core.words import counted
from tentacles_nb.screens.controls import button, fold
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
        self.puzzle, self.latest = self.puzzles[self.number], None
        return self.match_at(self.puzzle.position(), self.puzzle.player)

    def press_puzzle(self, number: str) -> None:
        self.lay(self._set_up(int(number)))
        self.session.store(self.puzzle.id)

    def press_next(self) -> None:
        self.press_puzzle(str(self.number + 1))

    def restore(self, stored: str) -> None:
        self.lay(self._set_up(next((n for n, p in enumerate(self.puzzles) if p.id == stored), 0)))

    def press_nudge(self) -> None:
        self.answer(Reply("A nudge", self.puzzle.kind.nudge, "hint"))

    def press_answer(self) -> None:
        self.shown = not self.solved
        self.explain(self.view.check(self.puzzle.answers[0]), "The answer", "hint")

    def judge(self, move: Move) -> None:
        kind = self.puzzle.kind
        if str(move) in self.puzzle.answers:
            self.solved = not self.shown
            self.explain(move, "Yes!", "praise")
        elif move in kind.moves(self.view):
            answers = [self.view.check(answer) for answer in self.puzzle.answers]
            self.turn_down(move, answers, self.puzzle.upshot(self.view, move))
        else:
            words = f"You may do that in a game, but this puzzle asks: {kind.question}"
            self.answer(Reply("Not this time.", words))

    def explain(self, move: Move, headline: str, tone: str) -> None:
        kind, margin = self.puzzle.kind, adviser_of(self.spec.name).amount(self.puzzle.margin)
        beside = f"The next best is {'' if kind.tally else 'about '}{margin} worse."
        if ties := len(self.puzzle.answers) - 1:
            beside = f"It ties with {counted(ties, 'other move')}. {beside}"
        words = f"{self.words(move)}. {kind.tell(self.view, move)} {beside}"
        self.answer(Reply(headline, words, tone), move)

    def stamp(self) -> str:
        return str(self.number)

    def attempt_name(self) -> str:
        return f"puzzle {self.number}"

    def spoken(self) -> str:
        if self.latest or self.remark:
            return super().spoken()
        return f"{self._title()}. {self.puzzle.kind.question}"

    def _title(self) -> str:
        return f"Puzzle {self.number + 1} of {len(self.puzzles)}"

    @property
    def _grade_size(self) -> int:
        return ceil(len(self.puzzles) / len(GRADES))

    def question(self) -> object:
        puzzle, grade = self.puzzle, GRADES[self.number // self._grade_size]
        stars = h("tn-stars", for_=puzzle.id, earned=3 * self.solved, shown=int(self.shown))
        done = h("i", "✓ Solved", data_done=puzzle.id, cls="tn-coach-solved")
        top = h("div", h("b", self._title()), h("span", grade), done, cls="tn-heading")
        return [stars, top, h("div", puzzle.kind.question)]

    def tools(self) -> object:
        is_open = not (self.solved or self.shown)
        return [
            is_open and button("Nudge me", "nudge"),
            is_open and button("Answer", "answer", "tn-link", aria_label="Show the answer"),
            button("Next puzzle", "next", "tn-button tn-coach-next", primary=not is_open),
        ]

    def beside(self) -> object:
        numbers = [
            button(n + 1, f"puzzle:{n}", "", picked=n == self.number, data_done=puzzle.id)
            for n, puzzle in enumerate(self.puzzles)
        ]
        tally = h("span", data_solved=" ".join(puzzle.id for puzzle in self.puzzles))
        about = "Tries are free, but a shown answer doesn't count."
        if not self.puzzle.kind.tally:
            about += f" {adviser_of(self.spec.name).assumption(self.view)}"
        size = self._grade_size
        grades = [
            [h("span", grade, cls="tn-muted"), numbers[n * size : (n + 1) * size]]
            for n, grade in enumerate(GRADES)
        ]
        listed = h("div", grades, cls="tn-coach-list", data_group=True)
        return [h("p", about, cls="tn-muted"), h("div", fold("All puzzles", tally, listed))]
