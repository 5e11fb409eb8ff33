"""A class's results: the files that its students handed in, as a table."""

import csv as csv_format
import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import GameError, RecordError, SetupError
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.course.catalogue import steps, tasks
from tentacles_nb.course.model import OWN
from tentacles_nb.course.pages import pages
from tentacles_nb.files import text
from tentacles_nb.files.sheets import as_name
from tentacles_nb.files.writing import FilePath, was_moved_aside, write
from tentacles_nb.screens.html import h

if TYPE_CHECKING:
    from pandas import DataFrame

RESULTS_FORMAT = 1
MOST_FILES = 5000
MOST_IDS = 1000
_WANTED = "Results are the JSON file that the page for handing in downloads."
Row = dict[str, str | int | None]


class Handed(NamedTuple):
    """One file. If it can't be read, `stars` is None and `notes` says why."""

    file: str
    name: str = ""
    saved: str = ""
    stars: Mapping[str, int] | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Results:
    """A row for every file. The stars are as the students report them."""

    files: Sequence[Handed]

    @property
    def problems(self) -> dict[str, str]:
        """What is odd about a file, by its name."""
        return {each.file: " ".join(each.notes) for each in self.files if each.notes}

    def rows(self, each_exercise: bool = True) -> list[Row]:
        """Stars in all, on each page and, if asked, for each exercise."""
        earned = sorted({id for each in self.files for id in each.stars or ()})
        columns = _pages(earned)
        if each_exercise:
            ids = [*(id for ids in columns.values() for id in ids), *earned]
            columns |= {id: [id] for id in ids}
        return [
            {
                "name": name,
                "stars": None if stars is None else sum(stars.values()),
                **{
                    title: None if stars is None else sum(stars.get(id, 0) for id in ids)
                    for title, ids in columns.items()
                },
                "saved": saved,
                "file": file,
                "note": " ".join(notes),
            }
            for file, name, saved, stars, notes in self.files
        ]

    def to_frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.rows())

    def to_csv(self, path: FilePath) -> None:
        rows, out = self.rows(), io.StringIO()
        writer = csv_format.writer(out)
        writer.writerow(map(as_name, rows[0]))
        for row in rows:
            writer.writerow(
                as_name(cell) if isinstance(cell, str) and key != "saved" else cell
                for key, cell in row.items()
            )
        write(path, out.getvalue().encode("utf-8-sig"))  # So Excel knows UTF-8.

    def __repr__(self) -> str:
        width = max(len(each.name) for each in self.files)
        return "\n".join(
            f"{row['name']:{width}}  {'' if row['stars'] is None else row['stars']:>3}  "
            f"{row['file']}  {row['note']}".rstrip()
            for row in self.rows(each_exercise=False)
        )

    def _repr_html_(self) -> str:
        rows = self.rows(each_exercise=False)
        shown = [key for key in rows[0] if key in ("name", "stars") or any(r[key] for r in rows)]
        body = [h("tr", [h("td", row[key]) for key in shown]) for row in rows]
        head = h("thead", h("tr", [h("th", key) for key in shown]))
        return str(h("table", head, h("tbody", body), cls="mathjax_ignore tex2jax_ignore"))


def results(folder: FilePath, csv: FilePath | None = None) -> Results:
    """Every file in a folder and its subfolders, by name. With `csv`, that file is written too."""
    home = Path(folder).expanduser()
    if not home.is_dir():
        raise SetupError(f"There is no folder {home}.")
    target, handed = Path(csv).expanduser().resolve() if csv else None, []
    for path in home.rglob("*"):
        inside = path.relative_to(home)
        litter = any(part.startswith((".", "__MACOSX")) for part in inside.parts)
        table = target and (path.resolve() == target or was_moved_aside(path.resolve(), target))
        if not (litter or table or path.is_dir()):
            handed.append(_read(path, _printable(inside.as_posix())))
        if len(handed) > MOST_FILES:
            raise SetupError(f"{home} has more than the limit of {MOST_FILES:,} files.")
    if not handed:
        raise SetupError(f"There are no files in {home}.")
    handed.sort(key=lambda each: (each.stars is None, each.name.casefold(), each.saved, each.file))
    found = Results(_with_twins_noted(handed))
    if csv:
        found.to_csv(csv)
    return found


def _read(path: Path, file: str) -> Handed:
    try:
        if not path.is_file():
            raise RecordError("This is not a file that can be read.")
        data = text.read_bytes(path, text.MEGABYTE)
        if data.startswith(text.ZIP):
            raise RecordError("This is a zip or a document. Unpack any results that it holds.")
        decoded = text.decode(data, text.MEGABYTE, RecordError, _WANTED)
        handed = _handed(json.loads(text.parsable(decoded.text, RecordError)), file)
        notice = decoded.notice(handed.name)
        return handed._replace(notes=(*handed.notes, notice)) if notice else handed
    except GameError as error:
        return Handed(file, notes=(str(error),))
    except OSError as error:
        return Handed(file, notes=(f"It can't be read: {error.strerror}.",))
    except ValueError:
        return Handed(file, notes=(f"It is damaged, or not JSON. {_WANTED}",))


def _handed(data: object, file: str) -> Handed:
    top = {fields.fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    version, stated = fields.as_number(top.get("format")), top.get("stars")
    if isinstance(version, int) and version > RESULTS_FORMAT:
        raise RecordError(f"It has format {version}. A newer tentacles-nb may open it.")
    game = fields.find(top.get("game"), [spec.name for spec in games.ALL if not spec.notice])
    if version != RESULTS_FORMAT or not game or not isinstance(stated, dict):
        raise RecordError(f"It holds no results. {_WANTED}")
    if len(stated) > MOST_IDS:
        raise RecordError(f"It has more than the limit of {MOST_IDS:,} exercises.")
    counts = {id: fields.as_number(count) for id, count in stated.items()}
    stars = {
        _printable(id): count
        for id, count in counts.items()
        if id.startswith(f"{game}/") and type(count) is int and 0 <= count <= 3
    }
    name = _printable(str(top.get("name") or ""))[: fields.LONGEST_NAME]
    saved = str(top.get("saved") or "")
    notes = [] if name else ["It has no name."]
    if odd := [quoted(id) for id in counts if _printable(id) not in stars]:
        more = f" and {len(odd) - 3} more" * (len(odd) > 3)
        notes.append(f"Not counted, as not 0 to 3 stars of this game: {', '.join(odd[:3])}{more}.")
    return Handed(file, name, saved if _is_time(saved) else "", stars, tuple(notes))


def _is_time(words: str) -> bool:
    try:
        return bool(datetime.fromisoformat(words))
    except ValueError:
        return False


def _printable(words: str) -> str:
    return fields.tidy("".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in words))


def _with_twins_noted(handed: Sequence[Handed]) -> list[Handed]:
    named = defaultdict(list)
    for each in handed:
        named[each.name.casefold()].append(each)
    noted = []
    for each in handed:
        twins = [twin for twin in named[each.name.casefold()] if each.name and twin is not each]
        copies = [twin.file for twin in twins if twin[2:4] == each[2:4]]
        others = [twin.file for twin in twins if twin.file not in copies]
        notes = [f"The same as {listed(copies[:3])}."] * bool(copies)
        notes += [f"This name is also on {listed(others[:3])}."] * bool(others)
        noted.append(each._replace(notes=(*each.notes, *notes)))
    return noted


def _pages(earned: Sequence[str]) -> dict[str, list[str]]:
    """The ids that count towards each page of the games that were played, and a teacher's own."""
    columns: dict[str, list[str]] = {}
    for game in sorted({id.partition("/")[0] for id in earned}):
        for page in pages(game):
            ids = [*steps(page)] if page.section == "lessons" else []
            ids += [task.id for task in tasks(game) if task.lesson == page.name]
            columns |= {page.title: ids} if ids else {}
    return columns | {id: [id] for id in earned if f"/{OWN}" in id}
