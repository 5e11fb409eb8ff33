"""Whether an exercise's goal can still be met, found by playing ahead on the real engine."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush

from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.script import Facts

# Moves to try. Past its budget, a search gives the learner the benefit of the doubt.
BUDGET = 20_000  # More than any of our own exercises needs.
OWN_BUDGET = 2_000  # A teacher's may be on a reef so large that no budget settles it.
GLANCE = 25  # A few milliseconds, which a click can spare.


def way_on(exercise: Exercise, game: Game, budget: int = BUDGET) -> Game | None:
    """A later game that meets the goal, or None if there is none. The learner is to move.

    If the budget can't settle it, the answer is the same game.
    """
    made = exercise.made(game)
    if made == exercise.solution[: len(made)]:
        return play_all(game, exercise.solution[len(made) :])
    return search(exercise, game, budget)


def search(
    exercise: Exercise, game: Game, budget: int, needs: Callable[[Game], int] = lambda _: 1
) -> Game | None:
    """As `way_on`, but with no thought of the solution. A game `needs` at least so many moves."""
    goal, lookahead = script.conditions(exercise.goal), exercise.syllabus.lookahead
    rising = {"made", "moves", "turns", *lookahead.rising}
    seen: set[Hashable] = set()
    queue: list[tuple[int, int, Game]] = []

    def consider(game: Game, facts: Facts) -> None:
        turns, moves = script.number(facts, "turns"), script.number(facts, "moves")
        if game.is_over or exercise.is_spent(facts) or moves + needs(game) > goal.most("moves"):
            return
        if any(each.fact in rising and each.outgrown(facts) for each in goal):
            return
        # Of a list that only grows, all that matters is whether it has a thing yet.
        past = [
            each.holds(facts)
            if each.fact in rising and each.test in script.MEMBERSHIP
            else facts[each.fact]
            for each in goal
        ]
        if (key := (lookahead.key(game), turns, *past)) not in seen:
            seen.add(key)
            promise = lookahead.promise(game, facts, goal, exercise.turns == turns + 1)
            if promise is not None:
                heappush(queue, (-promise, len(seen), game))

    consider(game, exercise.facts(game))
    tried = 0
    while queue:
        *_, best = heappop(queue)
        for move in lookahead.moves(best.view(exercise.player), goal):
            after, facts = _answered(exercise, best.play(exercise.player, move))
            if exercise.is_met(facts):
                return after
            if (tried := tried + 1) > budget:
                return game
            consider(after, facts)
    return None


def _answered(exercise: Exercise, game: Game) -> tuple[Game, Facts]:
    """The game and its facts once the others have replied, or the try has ended."""
    while True:
        facts = exercise.facts(game)
        if exercise.is_met(facts) or exercise.is_spent(facts):
            return game, facts
        if not (reply := exercise.reply(game)):
            return game, facts
        game = game.play(*reply)
