"""Find the few moves of a game that cost most, by what their player knew at the time."""

from collections.abc import Iterator
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.coach import judging
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.core.checks import seat
from tentacles_nb.core.protocol import Game, Move, View

GLANCE_EFFORT = 0.25
MOST_SUSPECTS = 8
MOST_MISTAKES = 3


class Decision(NamedTuple):
    game: Game  # Before the move.
    view: View
    move: Move


class Mistake(NamedTuple):
    decision: Decision
    comparison: Comparison


class Review:
    """`steps` does the work a little at a time, so that a page can show it."""

    def __init__(self, game: Game, player: int) -> None:
        self.player, self.adviser = seat(player, game.players), games.get(game.name).coach
        self.decisions: list[Decision] = []
        self.standings = [0]  # After each number of moves.
        self.forecasts: dict[int, float] = {}  # By the number of moves made.
        self.mistakes: list[Mistake] = []
        self.hurried = False  # Set it to skip the decisions not yet looked at.
        position = game.setup.start()
        for mover, move in game.history:
            if mover == self.player:
                view = position.view(mover)
                if not self.adviser.unjudged(view, move) and len(view.legal_moves()) > 1:
                    self.decisions.append(Decision(position, view, move))
            position = position.play(mover, move)
            self.standings.append(self.adviser.standing(position.scores, self.player))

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
            if loss >= self.adviser.slack / 2:
                suspects.append((loss - played.error, decision))
            yield 0.6 * done / len(self.decisions)
        suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:MOST_SUSPECTS]
        confirmed = []
        for done, (_, decision) in enumerate(suspects, 1):
            confirmed += self._second_look(decision)
            yield 0.6 + 0.4 * done / len(suspects)
        worst: dict[str, Mistake] = {}  # A signal and the card that it announced are one mistake.
        for mistake in sorted(confirmed, key=lambda mistake: -mistake.comparison.loss):
            worst.setdefault(self.adviser.moment(mistake.decision.view), mistake)
        chosen = list(worst.values())[:MOST_MISTAKES]
        self.mistakes = sorted(chosen, key=lambda mistake: mistake.decision.game.moves_made)

    def _second_look(self, decision: Decision) -> list[Mistake]:
        view = decision.view
        best = judging.rank(view, judging.CHOOSE)[0].move
        if best == decision.move:
            return []
        comparison = judging.compare(view, best, decision.move)
        return [Mistake(decision, comparison)] if comparison.is_costly else []
