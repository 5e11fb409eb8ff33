"""One results file, as hand_in.js writes it. docs/results.md describes its formats."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.errors import GameError, RecordError
from tentacles_nb.core.words import quoted
from tentacles_nb.course.effort import HELPS, LONGEST_ANSWER
from tentacles_nb.files import text

RESULTS_FORMAT = 2
MOST_IDS = 1000
MOST_TRIES = 1_000_000
WRONG_KEPT = 3
_WANTED = "Results are the JSON file that the page for handing in downloads."


class Work(NamedTuple):
    """What one exercise took."""

    title: str = ""
    tries: int = 0  # Up to the first that solved it.
    help: str = ""
    wrong: tuple[str, ...] = ()  # The last wrong answers, the latest last.


class Handed(NamedTuple):
    """One file. If it can't be read, `stars` is None and `notes` says why."""

    file: str
    name: str = ""
    saved: str = ""
    stars: Mapping[str, int] | None = None
    notes: tuple[str, ...] = ()
    work: Mapping[str, Work] = {}


def read_results(path: Path, file: str) -> Handed:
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
    top = _folded(data)
    version, stated = fields.as_number(top.get("format")), top.get("stars")
    if isinstance(version, int) and version > RESULTS_FORMAT:
        raise RecordError(f"It has format {version}. A newer tentacles-nb may open it.")
    game = fields.find(top.get("game"), [spec.name for spec in games.ALL if not spec.notice])
    worked = top.get("work") or {}
    if game and isinstance(stated, dict) and version not in (1, 2):
        raise RecordError(f"Its format is {quoted(top.get('format'))}, and should be 1 or 2.")
    if not (game and isinstance(stated, dict) and isinstance(worked, dict)):
        raise RecordError(f"It holds no results. {_WANTED}")
    if max(len(stated), len(worked)) > MOST_IDS:
        raise RecordError(f"It has more than the limit of {MOST_IDS:,} exercises.")
    counts = {_id(id): fields.as_number(count) for id, count in stated.items()}
    stars = {
        id: count
        for id, count in counts.items()
        if id.startswith(f"{game}/") and type(count) is int and 0 <= count <= 3
    }
    entries = {_id(id): _work(entry) for id, entry in worked.items()}
    work = {id: each for id, each in entries.items() if each and id.startswith(f"{game}/")}
    name = printable(str(top.get("name") or ""))[: fields.LONGEST_NAME]
    notes = [] if name else ["It has no name."]
    for why, given, kept in (
        ("Not counted, as not 0 to 3 stars of this game", counts, stars),
        ("Left out, as not the tries and help of this game", entries, work),
    ):
        if odd := [quoted(id) for id in given if id not in kept]:
            more = f" and {len(odd) - 3} more" * (len(odd) > 3)
            notes.append(f"{why}: {', '.join(odd[:3])}{more}.")
    return Handed(file, name, _time(str(top.get("saved"))), stars, tuple(notes), work)


def _work(entry: object) -> Work | None:
    given = _folded(entry)
    tries, wrong = fields.as_number(given.get("tries", 0)), given.get("wrong", [])
    help = fields.find(given.get("help", ""), HELPS)
    if not given or help is None or not isinstance(wrong, list):
        return None
    if type(tries) is not int or not 0 <= tries <= MOST_TRIES:
        return None
    title = printable(str(given.get("title") or ""))[: fields.LONGEST_NAME]
    answers = (printable(str(answer))[:LONGEST_ANSWER] for answer in wrong[-WRONG_KEPT:])
    return Work(title, tries, help, tuple(answers))


def _folded(data: object) -> dict[str | None, object]:
    return {fields.fold(key): each for key, each in data.items()} if isinstance(data, dict) else {}


def _id(typed: str) -> str:
    return printable(typed).lower()


def _time(words: str) -> str:
    """In UTC, so that times sort as text."""
    try:
        time = datetime.fromisoformat(words.strip())
        return f"{time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    except (ValueError, OverflowError):
        return ""


def printable(words: str) -> str:
    return fields.tidy("".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in words))
