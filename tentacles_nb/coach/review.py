"""Find the few moves of a game that cost most, by what their player knew at the time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import voice_for
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.core.checks import seat
from tentacles_nb.core.protocol import Game, View

GLANCE_EFFORT = 0.25
MOST_SUSPECTS = 8
MOST_LESSONS = 3


class Decision(NamedTuple):
    game: Game  # Before the move.
    view: View
    move: Any


class Lesson(NamedTuple):
    decision: Decision
    comparison: Comparison


class Review:
    """`steps` does the work a little at a time, so that a page can show it."""

    def __init__(self, game: Game, player: int) -> None:
        self.player, self.voice = seat(player, game.players), voice_for(game.name)
        self.decisions: list[Decision] = []
        self.standings = [0]  # After each number of moves.
        self.forecasts: dict[int, float] = {}  # By the number of moves made.
        self.lessons: list[Lesson] = []
        self.hurried = False  # Set it to skip the decisions not yet looked at.
        position = game.setup.start()
        for mover, move in game.history:
            if mover == self.player:
                view = position.view(mover)
                if not self.voice.unjudged(view, move) and len(view.legal_moves()) > 1:
                    self.decisions.append(Decision(position, view, move))
            position = position.play(mover, move)
            self.standings.append(self.voice.standing(position.scores, self.player))

    def steps(self) -> Iterator[float]:
        """Yields the part of the work that is done."""
        suspects: list[tuple[float, Decision]] = []
        for done, decision in enumerate(self.decisions, 1):
            if self.hurried:
                break
            ranked = judging.rank(decision.view, judging.GLANCE, GLANCE_EFFORT, [decision.move])
            played = next(advice for advice in ranked if advice.move == decision.move)
            self.forecasts[decision.game.moves_made] = ranked[0].value
            loss = ranked[0].value - played.value
            if loss >= self.voice.slack / 2:
                suspects.append((loss - played.error, decision))
            yield 0.6 * done / len(self.decisions)
        suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:MOST_SUSPECTS]
        confirmed = []
        for done, (_, decision) in enumerate(suspects, 1):
            confirmed += self._second_look(decision)
            yield 0.6 + 0.4 * done / len(suspects)
        worst: dict[str, Lesson] = {}  # A signal and the card that it announced are one lesson.
        for lesson in sorted(confirmed, key=lambda lesson: -lesson.comparison.loss):
            worst.setdefault(self.voice.moment(lesson.decision.view), lesson)
        chosen = list(worst.values())[:MOST_LESSONS]
        self.lessons = sorted(chosen, key=lambda lesson: lesson.decision.game.moves_made)

    def _second_look(self, decision: Decision) -> list[Lesson]:
        view = decision.view
        best = judging.rank(view, judging.CHOOSE)[0].move
        if best == decision.move:
            return []
        comparison = judging.compare(view, best, decision.move)
        return [Lesson(decision, comparison)] if comparison.is_costly else []
