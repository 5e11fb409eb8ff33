"""Find the few moves of a game that cost most, by what their player knew at the time."""

from collections.abc import Iterator
from typing import NamedTuple

from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of, paragraph
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.core.checks import seat
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move, View
from tentacles_nb.core.words import counted, quoted

GLANCE_EFFORT = 0.25
MOST_SUSPECTS = 8
MOST_MISTAKES = 3


class Decision(NamedTuple):
    position: Game  # Before the move.
    view: View
    move: Move


class Mistake(NamedTuple):
    position: Game  # Before the move.
    view: View
    comparison: Comparison

    @property
    def move(self) -> Move:
        return self.comparison.tried.move

    @property
    def better(self) -> Move:
        return self.comparison.best.move

    @property
    def loss(self) -> float:
        return self.comparison.loss

    @property
    def reason(self) -> str:
        """What the move led to, and then the better one."""
        best, tried, _ = self.comparison
        better = self.view.tell_move(best.move)
        return f"{tried.reason} It was better to {better}. {best.reason}"

    def __repr__(self) -> str:
        adviser = adviser_of(self.view.name)
        cost = f"{adviser.amount(self.loss)} less than {self.better}"
        return f"<{adviser.moment(self.view)}: {self.move}, {cost}>"


def review(game: Game, player: int) -> "Review":
    """The moves that cost this player most, as `.mistakes`. The game need not be over."""
    result = Review(game, player)
    for _ in result.steps():
        pass
    return result


class Review:
    """`steps` does the work a little at a time, so that a page can show it."""

    def __init__(self, game: Game, player: int) -> None:
        if not hasattr(game, "history"):
            raise SetupError(f"A review takes a game, and not {quoted(game)}.")
        self.game, self.player = game, seat(player, game.players)
        self.adviser = adviser_of(game.name)
        self.standings = [0]  # After each number of moves.
        self.forecasts: dict[int, float] = {}  # By the number of moves made.
        self.mistakes: list[Mistake] = []
        self.hurried = False  # Set it to skip the decisions not yet looked at.

    def steps(self) -> Iterator[float]:
        """Yields the part of the work that is done."""
        decisions = self._replay()
        yield 0
        suspects: list[tuple[float, Decision]] = []
        for done, decision in enumerate(decisions, 1):
            if self.hurried:
                break
            ranked = judging.advise(decision.view, judging.GLANCE, GLANCE_EFFORT, [decision.move])
            played = next(advice for advice in ranked if advice.move == decision.move)
            self.forecasts[decision.position.moves_made] = ranked[0].value
            loss = ranked[0].value - played.value
            if loss >= self.adviser.slack / 2:
                suspects.append((loss - played.error, decision))
            yield 0.6 * done / len(decisions)
        suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:MOST_SUSPECTS]
        confirmed = []
        for done, (_, decision) in enumerate(suspects, 1):
            confirmed += self._second_look(decision)
            yield 0.6 + 0.4 * done / len(suspects)
        worst: dict[str, Mistake] = {}  # A signal and the card that it announced are one mistake.
        for mistake in sorted(confirmed, key=lambda mistake: -mistake.loss):
            worst.setdefault(self.adviser.moment(mistake.view), mistake)
        chosen = list(worst.values())[:MOST_MISTAKES]
        self.mistakes = sorted(chosen, key=lambda mistake: mistake.position.moves_made)

    def _replay(self) -> list[Decision]:
        """Fill in the standings, and list what there is to judge."""
        adviser, position = self.adviser, self.game.setup.start()
        decisions, standings = [], [adviser.standing(position.scores, self.player)]
        for mover, move in self.game.history:
            if mover == self.player:
                view = position.view(mover)
                if not adviser.unjudged(view, move) and adviser.has_choice(view):
                    decisions.append(Decision(position, view, move))
            position = position.play(mover, move)
            standings.append(adviser.standing(position.scores, self.player))
        self.standings = standings
        return decisions

    def _second_look(self, decision: Decision) -> list[Mistake]:
        position, view, move = decision
        best = judging.advise(view, judging.CHOOSE)[0].move
        if best == move:
            return []
        comparison = judging.compare(view, best, move)
        return [Mistake(position, view, comparison)] if comparison.is_costly else []

    @property
    def summary(self) -> str:
        looked, found = len(self.forecasts), len(self.mistakes)
        if not looked:
            return "There is no move here for the coach to look at."
        seen = f"The coach looked at {counted(looked, 'move')}, knowing only what you knew then."
        if not found:
            return f"{seen} It found none that it could clearly better."
        return f"{seen} {'These had' if found > 1 else 'This had'} the most to gain."

    def __repr__(self) -> str:
        lines = [paragraph(self.summary)]
        for mistake in self.mistakes:
            lines += [f"  {repr(mistake)[1:-1]}", paragraph(mistake.reason, 6)]
        note = self.adviser.assumption(self.game.view(self.player))
        return "\n".join(lines + [paragraph(note)] * bool(self.mistakes))
