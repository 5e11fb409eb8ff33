"""Find the few moves of a game that cost most, by what their player knew at the time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.coach import judging
from tentacles_nb.coach.adviser import adviser_of, paragraph
from tentacles_nb.coach.judging import Comparison
from tentacles_nb.core.checks import seat
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, Move, View, play_all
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
    for step in result.steps():
        step.result = step.call()
    return result


@dataclass
class Step:
    """A slow call that a review needs made. It pickles, so any process can make it."""

    part_done: float
    call: Callable[[], Any]
    result: Any = None


def _decisions(game: Game, player: int) -> tuple[list[int], list[int]]:
    """The standing after each number of moves, and the numbers of the moves to judge."""
    adviser, position = adviser_of(game.name), game.setup.start()
    standings, moments = [adviser.standing(position.scores, player)], []
    for mover, move in game.history:
        if mover == player:
            view = position.view(mover)
            if not adviser.unjudged(view, move) and adviser.has_choice(view):
                moments.append(position.moves_made)
        position = position.play(mover, move)
        standings.append(adviser.standing(position.scores, player))
    return standings, moments


def _second_look(view: View, move: Move) -> Comparison | None:
    best = judging.advise(view, judging.CHOOSE)[0].move
    return None if best == move else judging.compare(view, best, move)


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

    def steps(self) -> Iterator[Step]:
        """Whoever drives it fills in each step's result before asking for the next."""
        yield (replay := Step(0, partial(_decisions, self.game, self.player)))
        self.standings, moments = replay.result
        suspects: list[tuple[float, Decision]] = []
        position, history = self.game.setup.start(), self.game.history
        for done, at in enumerate(moments):
            if self.hurried:
                break
            position = play_all(position, history[position.moves_made : at])
            decision = Decision(position, view := position.view(self.player), history[at][1])
            advise = partial(judging.advise, view, judging.GLANCE, GLANCE_EFFORT, [decision.move])
            yield (glance := Step(0.6 * done / len(moments), advise))
            ranked: list[Advice] = glance.result
            played = next(advice for advice in ranked if advice.move == decision.move)
            self.forecasts[at] = ranked[0].value
            loss = ranked[0].value - played.value
            if loss >= self.adviser.slack / 2:
                suspects.append((loss - played.error, decision))
        suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:MOST_SUSPECTS]
        confirmed = []
        for done, (_, (position, view, move)) in enumerate(suspects):
            look = Step(0.6 + 0.4 * done / len(suspects), partial(_second_look, view, move))
            yield look
            if look.result and look.result.is_costly:
                confirmed.append(Mistake(position, view, look.result))
        worst: dict[str, Mistake] = {}  # A signal and the card that it announced are one mistake.
        for mistake in sorted(confirmed, key=lambda mistake: -mistake.loss):
            worst.setdefault(self.adviser.moment(mistake.view), mistake)
        chosen = list(worst.values())[:MOST_MISTAKES]
        self.mistakes = sorted(chosen, key=lambda mistake: mistake.position.moves_made)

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
