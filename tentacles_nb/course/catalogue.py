"""Every exercise, read from GAME/lessons/LESSON.toml."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from tentacles_nb import games
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.rules import package_data
from tentacles_nb.core.words import quoted
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.pages import ListedPage, pages
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.course.tasks import WrittenTask


def exercises(game: str | None = None) -> tuple[Exercise, ...]:
    """The exercises of one game or of both, in the order of the lessons."""
    return tuple(
        each
        for spec in ([games.get(game)] if game else games.having("lessons"))
        for each in _read(spec.name)
    )


@cache
def _read(game: str) -> tuple[Exercise, ...]:
    package = f"{games.get(game).package}.lessons"
    lessons = [page.name for page in pages(game) if page.section == "lessons"]
    return tuple(
        Exercise(game, lesson, name, **table)
        for lesson in lessons
        if files(package).joinpath(f"{lesson}.toml").is_file()
        for name, table in package_data(package, f"{lesson}.toml").items()
    )


def tasks(game: str) -> Sequence[WrittenTask]:
    """The tasks in numbers and in code, of a game's lessons and its unit."""
    return syllabus_of(game).tasks()


def titles(game: str) -> dict[str, str]:
    """Of every exercise and task, by its id."""
    named = {each.id: each.title for each in exercises(game)}
    return named | {task.id: task.title for task in tasks(game)}


def find(id: str) -> Exercise:
    """The exercise called "reef/make-an-offer", say."""
    game = str(id).partition("/")[0]
    for exercise in exercises(game) if game in games.NAMES else ():
        if exercise.id == id:
            return exercise
    raise SetupError(f"There is no exercise called {quoted(id)}. Each of exercises() has an id.")


def exercise_for(game: str, rule: str, ruling: int | None = None) -> Exercise:
    """Where to practise a rule, or one of its rulings (from 1)."""
    found = [
        exercise
        for exercise in exercises(game)
        if (rule in exercise.rules if ruling is None else (rule, ruling) in exercise.rulings)
    ]
    if not found:
        raise SetupError(f"No exercise practises {quoted(rule)} in {games.get(game).title}.")
    return min(found, key=lambda exercise: exercise.rules.index(rule))


def steps(page: ListedPage) -> tuple[str, ...]:
    """The ids of all that earns stars on a page, in order."""
    paths = syllabus_of(page.game).paths
    if page.name in paths:
        return tuple(f"{page.game}/{name}" for name in paths[page.name])
    return tuple(exercise.id for exercise in exercises(page.game) if exercise.lesson == page.name)
