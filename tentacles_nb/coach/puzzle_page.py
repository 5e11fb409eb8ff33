"""The puzzle page. Its answers were worked out beforehand, so it needs no numba."""

from typing import Any

import ipywidgets as widgets

from tentacles_nb import games
from tentacles_nb.boards.html import h
from tentacles_nb.coach import panel
from tentacles_nb.coach.challenge import Challenge
from tentacles_nb.coach.puzzles import Puzzle, puzzles


def puzzle_panel(game: str) -> "PuzzlePanel":
    """A widget with this game's puzzles."""
    return PuzzlePanel(game)


class PuzzlePanel(widgets.VBox):  # type: ignore[misc]
    def __init__(self, game: str) -> None:
        self.puzzles = puzzles(game)
        self.solved: set[int] = set()
        self.shown: set[int] = set()
        self.surface = panel.surface(self.click)
        super().__init__(_dom_classes=["tn-board"])
        self.set_up(0)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.number]

    def set_up(self, number: int) -> None:
        self.number = number % len(self.puzzles)
        earlier: tuple[widgets.Widget, ...] = self.children[1:]  # type: ignore[has-type]
        self.challenge = Challenge(self.puzzle.position(), self.puzzle.player, self.judge)
        self.children = (self.surface, self.challenge.board)
        for board in earlier:
            board.close()
        self.draw()

    def click(self, target: str) -> None:
        kind, _, number = target.partition(":")
        challenge, puzzle = self.challenge, self.puzzle
        if kind == "puzzle" and number.isdecimal():
            self.set_up(int(number))
        elif kind == "next":
            self.set_up(self.number + 1)
        elif kind == "nudge":
            challenge.board.say(puzzle.kind.nudge)
        elif kind == "answer":
            self.shown.add(self.number)
            self.explain(challenge.view.check(puzzle.answers[0]), "The answer:", "note")

    def judge(self, move: Any) -> None:
        challenge, puzzle = self.challenge, self.puzzle
        if str(move) in puzzle.answers:
            self.solved.add(self.number)
            self.explain(move, "Yes!", "praise")
        elif move in puzzle.kind.moves(challenge.view):
            challenge.board.say(f"{challenge.words(move)}: another move does more. Try again.")
        else:
            question = puzzle.kind.question
            challenge.board.say(f"You may do that in a game, but this puzzle asks: {question}")

    def explain(self, move: Any, opening: str, tone: str) -> None:
        challenge, puzzle = self.challenge, self.puzzle
        margin = f"The next best is worth about {challenge.voice.amount(puzzle.margin)} less."
        words = f"{opening} {challenge.words(move)}. {puzzle.reason} {margin}"
        challenge.point_at(move, words, tone)
        self.draw()

    def draw(self) -> None:
        total, question = len(self.puzzles), self.puzzle.kind.question
        title = f"Puzzle {self.number + 1} of {total}"
        numbers = [
            panel.button(f"{n + 1}{' ✓' * (n in self.solved)}", f"puzzle:{n}", on=n == self.number)
            for n in range(total)
        ]
        over = self.number in self.solved | self.shown
        tally = "All solved!" if len(self.solved) == total else f"{len(self.solved)} solved"
        self.surface.show(
            panel.card(
                h("div", numbers, cls="tn-row tn-coach-list", data_group=True),
                h("div", h("b", f"{title}. {question}"), tally, cls="tn-coach-top"),
                h(
                    "div",
                    panel.button("Give me a nudge", "nudge"),
                    panel.button("Show the answer", "answer"),
                    panel.button("Next puzzle", "next", primary=over),
                    cls="tn-row",
                ),
                label="Puzzles",
            ),
            announce=f"{title}. {question}",
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        picture = self.challenge.board.picture()
        return {**super()._repr_mimebundle_(**options), "image/svg+xml": picture}

    def __repr__(self) -> str:
        return f"<{games.title(self.puzzle.game)} puzzles>"
