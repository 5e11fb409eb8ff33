"""A teacher's TOML file of exercises. Each error names the file, the exercise and the field."""

import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tentacles_nb.core import fields
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.course.authoring import read, read_prose
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.tasks import WrittenTask
from tentacles_nb.files import text
from tentacles_nb.files.toml import read_toml
from tentacles_nb.files.writing import FilePath

MOST_EXERCISES = 100
_TABLE_FIELDS = ("position", "answers", "mistakes", "successes", "options")
_A_TASK = re.compile(
    rb"""(?im)^\W*(task\W*=|kind\W*=\W*(move|target|predict|spot|number|choice))"""
)


class Part(NamedTuple):
    """One exercise of a file."""

    key: str | None  # Its table's name, unless it is the whole file.
    about: str  # The words before it.
    fields: Mapping[str, object]
    exercise: Exercise | WrittenTask


class Lesson(NamedTuple):
    title: str
    about: str
    parts: tuple[Part, ...]


def holds_exercises(data: bytes) -> bool:
    """Whether a TOML file was meant to, even if it is broken. Cards are TOML too."""
    return bool(_A_TASK.search(data.replace(b"\0", b"")))


def read_file(path: FilePath, name: str | None = None) -> Exercise | WrittenTask:
    """A file is one exercise, or has a table for each. Fields above the tables go for all."""
    file = Path(path).name
    _, tables = _tables(file, read_bytes(path))
    if None in tables or (name is None and len(tables) == 1):
        (name,) = tables
    if name not in tables:
        choice = f'Name one, as in exercise("{file}", "{next(iter(tables))}").'
        raise SetupError(f"{file} has {listed(map(quoted, tables))}. {choice}")
    with naming(file):
        return read(tables[name])


def read_lesson(file: str, data: bytes) -> Lesson:
    """All of a file. The `title` and the `about` above its tables are the lesson's own."""
    top, tables = _tables(file, data)
    with naming(file):
        if len(tables) > MOST_EXERCISES:
            raise SetupError(f"It has more than the limit of {MOST_EXERCISES} exercises.")
        parts: dict[str, Part] = {}
        for key, table in tables.items():
            found = read(table)
            if found.id in parts:
                twins = f"{quoted(parts[found.id].key)} and {quoted(key)}"
                raise SetupError(f"{twins} would share their stars. Give one another name.")
            parts[found.id] = Part(key, read_prose(_field(table, "about", "")), table, found)
        if None in tables:
            return Lesson(found.title, "", tuple(parts.values()))
        usual = found.title if len(parts) == 1 else Path(file).stem
        with naming("In title"):
            title = fields.label(_field(top, "title", usual[: fields.LONGEST_NAME]), "It")
        with naming("In about"):
            return Lesson(title, read_prose(_field(top, "about", "")), tuple(parts.values()))


def read_top(file: str, data: bytes) -> dict[str, object]:
    with naming(file):
        decoded = text.decode(data, text.MEGABYTE, SetupError, "It should be TOML.")
        top = read_toml(decoded.text)
    if notice := decoded.notice(top):
        warnings.warn(f"{file}: {notice}", UnicodeWarning, stacklevel=2)
    return top


@contextmanager
def naming(where: str) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise SetupError(f"{where}: {error}") from None


def read_bytes(path: FilePath) -> bytes:
    with naming(Path(path).name):
        return text.read_bytes(path, text.MEGABYTE)


def _tables(
    file: str, data: bytes
) -> tuple[Mapping[str, object], Mapping[str | None, Mapping[str, object]]]:
    top = read_top(file, data)
    tables = {
        key: table
        for key, table in top.items()
        if isinstance(table, Mapping)
        and (not fields.find(key, _TABLE_FIELDS) or _field(table, "task", None))
    }
    if not tables:
        return top, {None: top}
    shared = {fields.fold(key) or key: value for key, value in top.items() if key not in tables}
    shared.pop("about", None)
    return top, {key: _over({**shared, "name": key}, table) for key, table in tables.items()}


def _over(shared: Mapping[str, object], own: Mapping[str, object]) -> Mapping[str, object]:
    return {**{key: value for key, value in shared.items() if not fields.find(key, own)}, **own}


def _field(table: Mapping[str, object], name: str, usual: object) -> object:
    return table.get(fields.find(name, table) or name, usual)
