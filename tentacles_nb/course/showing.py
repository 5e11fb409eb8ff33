"""From whatever names an exercise to a live board."""

import os
from collections.abc import Mapping
from dataclasses import fields

from tentacles_nb import games
from tentacles_nb.boards.board import Board
from tentacles_nb.core.errors import SetupError
from tentacles_nb.course.catalogue import exercises, find, tasks
from tentacles_nb.course.exercise_page import ExercisePage
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.task_page import TaskBoard
from tentacles_nb.course.tasks import WrittenTask
from tentacles_nb.screens.session import shown

Source = str | os.PathLike[str] | Mapping[str, object] | Exercise


def exercise(id: Source, name: str | None = None) -> Board | TaskBoard:
    """A live board for an id such as "reef/make-an-offer", or for an exercise of your own.

    That is a dict, an `Exercise`, or the path of a TOML file, with a `name` if it holds several.
    """
    found = _shipped(id) or _own(id, name)
    return (
        TaskBoard(found).shown
        if isinstance(found, WrittenTask)
        else shown(Board(ExercisePage(found)))
    )


def _shipped(id: Source) -> Exercise | WrittenTask | None:
    if isinstance(id, Exercise):
        return id if id in exercises() else None
    if isinstance(id, Mapping | os.PathLike) or str(id).lower().endswith(".toml"):
        return None
    try:
        return find(id)
    except SetupError:
        game = str(id).partition("/")[0]
        for task in tasks(game) if game in games.NAMES else ():
            if task.id == id:
                return task
        raise


def _own(id: Source, name: str | None) -> Exercise | WrittenTask:
    from tentacles_nb.course import authoring  # Our own lessons have no use for it.

    if isinstance(id, Exercise):
        blank = Exercise()
        names = [each.name for each in fields(id) if each.name != "lesson"]
        id = {key: getattr(id, key) for key in names if getattr(id, key) != getattr(blank, key)}
    if isinstance(id, Mapping):
        return authoring.read(id)
    from tentacles_nb.course.exercise_files import read_file

    return read_file(id, name)
