"""A class's results: the files that its pupils handed in, as a table and a picture."""

import csv as csv_format
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tentacles_nb.core.errors import SetupError
from tentacles_nb.course.class_picture import class_page, class_picture
from tentacles_nb.course.model import OWN
from tentacles_nb.course.pupils import Outcome, Pupil, by_page, hardest, joined, outcomes
from tentacles_nb.course.results_file import Handed, printable, read_results
from tentacles_nb.files.sheets import as_name
from tentacles_nb.files.writing import FilePath, was_moved_aside, write

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_FILES = 5000
MOST_EXERCISES = 2000
TABLE, PAGE = "results.csv", "results.html"  # What the command writes beside the files.
Row = dict[str, str | int | None]


@dataclass(frozen=True, repr=False)
class Results:
    """A row for each pupil, and for each file that holds no results. All is self-reported."""

    files: Sequence[Handed]

    @cached_property
    def pupils(self) -> list[Pupil]:
        return joined(self.files)

    @property
    def problems(self) -> dict[str, str]:
        """What is odd about a file, by its name."""
        notes = {each.file: each.notes for each in self.files}
        for pupil in self.pupils:
            notes[pupil.files[-1].file] += _joining(pupil)
        return {file: " ".join(these) for file, these in notes.items() if these}

    def hardest(self) -> list[Outcome]:
        """The exercises that anybody struggled with, the hardest first."""
        return hardest(outcomes(self.pupils))

    def rows(self, each_exercise: bool = True) -> list[Row]:
        """Stars in all, on each page and, if asked, for each exercise; and where they are stuck."""
        met = sorted({id for pupil in self.pupils for id in (*pupil.stars, *pupil.work)})
        columns = by_page(sorted({id.partition("/")[0] for id in met}))
        columns |= {id: [id] for id in met if f"/{OWN}" in id}
        if each_exercise:
            columns |= {id: [id] for id in (*(id for ids in columns.values() for id in ids), *met)}
        titles = {each.id: each.title for each in outcomes(self.pupils)}
        rows: list[Row] = [
            {
                "name": pupil.name,
                "stars": sum(pupil.stars.values()),
                **{key: sum(pupil.stars.get(id, 0) for id in ids) for key, ids in columns.items()},
                "tries": sum(work.tries for work in pupil.work.values()),
                "hints": sum(work.help == "hint" for work in pupil.work.values()),
                "solutions": sum(work.help == "solution" for work in pupil.work.values()),
                "stuck on": "; ".join(titles[id] for id in pupil.stuck),
                "saved": pupil.files[-1].saved,
                "file": ", ".join(each.file for each in pupil.files),
                "note": " ".join([*(n for f in pupil.files for n in f.notes), *_joining(pupil)]),
            }
            for pupil in self.pupils
        ]
        numbers = dict.fromkeys(["stars", *columns, "tries", "hints", "solutions"])
        blank: Row = {"name": "", **numbers, "stuck on": "", "saved": ""}
        unread = [each for each in self.files if each.stars is None]
        return rows + [{**blank, "file": f.file, "note": " ".join(f.notes)} for f in unread]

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

    def page(self) -> str:
        """The picture of the class, as an HTML file."""
        return class_page(class_picture(self.pupils, self.problems))

    def __repr__(self) -> str:
        width = max(len(each.name) for each in self.files)
        lines = []
        for row in self.rows(each_exercise=False):
            stars = "" if row["stars"] is None else row["stars"]
            stuck = f"Stuck on {row['stuck on']}. " if row["stuck on"] else ""
            lines.append(f"{row['name']:{width}}  {stars:>3}  {row['file']}  {stuck}{row['note']}")
        return "\n".join(map(str.rstrip, lines))

    def _repr_html_(self) -> str:
        return str(class_picture(self.pupils, self.problems))


def _joining(pupil: Pupil) -> tuple[str, ...]:
    """Two pupils may share a name, so files that differ are never joined without a word."""
    *earlier, last = pupil.files
    others = [each.file for each in earlier if (each.stars, each.work) != (last.stars, last.work)]
    more = f" and {len(others) - 3} more" * (len(others) > 3)
    return (f"It is joined with {', '.join(others[:3])}{more}, by its name.",) * bool(others)


def results(folder: FilePath, csv: FilePath | None = None) -> Results:
    """Every file in a folder and its subfolders, by name. With `csv`, that file is written too."""
    home = Path(folder).expanduser()
    if not home.is_dir():
        raise SetupError(f"There is no folder {home}.")
    written = [
        Path(each).expanduser().resolve() for each in (home / TABLE, home / PAGE, csv) if each
    ]
    handed, ids = [], set[str]()
    for path in home.rglob("*"):
        inside, real = path.relative_to(home), path.resolve()
        litter = any(part.startswith((".", "__MACOSX")) for part in inside.parts)
        is_ours = any(real == each or was_moved_aside(real, each) for each in written)
        if not (litter or is_ours or path.is_dir()):
            handed.append(file := read_results(path, printable(inside.as_posix())))
            ids.update(file.stars or (), file.work)
        if len(handed) > MOST_FILES:
            raise SetupError(f"{home} has more than the limit of {MOST_FILES:,} files.")
        if len(ids) > MOST_EXERCISES:
            raise SetupError(
                f"{inside} goes past the limit of {MOST_EXERCISES:,} exercises in all."
            )
    if not handed:
        raise SetupError(f"There are no files in {home}.")
    handed.sort(key=lambda each: (each.stars is None, each.name.casefold(), each.saved, each.file))
    found = Results(handed)
    if csv:
        found.to_csv(csv)
    return found
