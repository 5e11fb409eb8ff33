"""Questions on generated positions. Each game's `quiz.py` has one maker for each topic."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import play_all
from tentacles_nb.course.attempt import recap
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.script import number
from tentacles_nb.course.syllabus import QuestionMaker, syllabus_of

TRIES = 2000


def draft(game: str, lesson: str, task: str, **fields: Any) -> Exercise:
    """A question whose point is `lesson`: a rule's id, then a sentence."""
    kind, rule = "spot" if "plan" in fields else "predict", lesson.split()[0]
    return Exercise(game, "", "quiz", "Quiz", kind, rule, task, hint="", praise=lesson, **fields)


def outcome(question: Exercise) -> int:
    """The number that a question asks for."""
    return number(question.facts(play_all(question.start, question.solution)), question.ask)


def offering(question: Exercise, options: Iterable[object]) -> Exercise:
    """The question with these answers to choose from."""
    told = recap(question, play_all(question.start, question.solution))
    why = f"{question.praise} {told}"
    return replace(question, answers={str(option): why for option in options})


def with_numbers(question: Exercise, rng: Random, *tempting: int) -> Exercise:
    """The question with four numbers: the right one, those that a slip would give, and others."""
    truth = outcome(question)
    near = [n for n in range(truth - 3, truth + 4) if n >= 0]
    rng.shuffle(near)
    return offering(question, sorted(list(dict.fromkeys([truth, *tempting, *near]))[:4]))


def questions(game: str, rng: Random) -> list[Exercise]:
    """One question on each topic."""
    return [make(maker, rng) for maker in syllabus_of(game).quiz]


def make(maker: QuestionMaker, rng: Random) -> Exercise:
    for _ in range(TRIES):
        try:
            question = maker(rng)
            if question and sum(choice.right for choice in question.choices) == 1:
                return question
        except GameError:  # The moves drawn can't be played on the cards drawn.
            continue
    raise RuntimeError(f"{maker.__name__} found no position")
