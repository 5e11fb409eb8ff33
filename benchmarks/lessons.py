"""How long a lesson can hold the server's one thread, and how much it gives to the pool."""

from random import Random
from statistics import median
from time import thread_time

import tentacles_nb as tn
from tentacles_nb.course.catalogue import tasks
from tentacles_nb.screens.visit import Visit

WIDE = {
    "game": "reef",
    "kind": "move",
    "title": "A whole reef",
    "task": "Score the two crabs, and nothing else, with your first offer.",
    "position": {"reef": ["2r 3r ? ? ? ?", *["? ? ? ? ? ?"] * 3]},
    "moves": "offer red a1; share b1; done",
    "goal": "chain = 2r 3r; offers = 1",
}


class Timed(Visit):
    shows_widgets = False
    pooled = 0.0

    async def work(self, function, *arguments):
        began = thread_time()
        result = function(*arguments)
        self.pooled += thread_time() - began
        return result


def timed(act, *arguments):
    """Processor seconds on the shared thread, and in the pool."""
    visit.pooled, began = 0.0, thread_time()
    act(*arguments)
    return thread_time() - began - visit.pooled, visit.pooled


def strays(exercise, tries):
    """Random moves, which mostly leave the solution."""
    for _ in range(tries):
        board = tn.course.exercise(exercise)
        for _ in range(6):
            if not board.screen.verdict:
                moves = board.view.legal_moves()
                kind = rng.choice(sorted({move.kind for move in moves}))
                move = rng.choice([move for move in moves if move.kind == kind])
                yield timed(play, board, move)


def play(board, move):
    board.screen.match.play(board.view.player, move)
    board.draw()


def start_quiz(quiz):
    quiz.click("start")
    quiz.draw()


def show_task(task):
    tn.course.exercise(task.id).check(lambda *_: None).session.draw()


def measure():
    played = [each for each in tn.course.exercises() if not each.choices]
    coded = [task for task in tasks("reef") if task.kind == "function"]
    quizzes = [tn.course.quiz(game, seed) for game in tn.games.NAMES for seed in range(10)]
    return {
        "A move in our exercises": [each for one in played for each in strays(one, 4)],
        "A move on a teacher's reef of 6 by 4": list(strays(WIDE, 4)),
        "Starting a quiz": [timed(start_quiz, quiz) for quiz in quizzes],
        "Showing a task in code": [timed(show_task, task) for task in coded],
    }


rng = Random(0)
with (visit := Timed()).entered():
    measure()  # So that imports aren't counted.
    for name, times in measure().items():
        shared, pooled = zip(*times, strict=True)
        print(
            f"{name}: {len(times)} times. On the thread {1000 * median(shared):.1f} ms, and "
            f"{1000 * max(shared):.0f} ms at most. In the pool {1000 * max(pooled):.0f} ms at most."
        )
