"""All that the page holds, and the browser keeps: the work in hand, and the lesson so far."""

import json
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import LONGEST_NAME
from tentacles_nb.course.authoring import LONGEST_TEXT
from tentacles_nb.reef.editor.draft import Draft
from tentacles_nb.reef.editor.exercises import WORDS, Sketch, slug

STORAGE_KEY = "tentacles-nb.position.1.reef"
MOST_EXERCISES, LONGEST_SOLUTION = 30, 100


@dataclass
class Desk:
    sketch: Sketch = field(default_factory=Sketch)
    title: str = "My lesson"
    lesson: list[Sketch] = field(default_factory=list)

    news = ""  # Of the exercise that was just added.

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, stored: str) -> Self:
        """Anything else gives a clear desk."""
        try:
            data = json.loads(stored)
            lesson = [_sketch(each) for each in data["lesson"][:MOST_EXERCISES]]
            return cls(_sketch(data["sketch"]), str(data["title"])[:LONGEST_NAME], lesson)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return cls()

    def twin(self) -> int | None:
        """Where the lesson has an exercise with the title of the one in hand."""
        names = [slug(each.words["title"]) for each in self.lesson]
        name = slug(self.sketch.words.get("title", ""))
        return names.index(name) if name in names else None

    def add(self) -> None:
        """Put the exercise in hand into the lesson, in place of its twin."""
        at = self.twin()
        if at is not None:
            self.lesson[at] = self.sketch
        elif len(self.lesson) == MOST_EXERCISES:
            raise SetupError(f"A lesson made here holds {MOST_EXERCISES} exercises at most.")
        else:
            self.lesson.append(self.sketch)
        self.news = f"“{self.sketch.words['title']}” is in your lesson. You can set up another."
        self.sketch = Sketch(deepcopy(self.sketch.draft))


def _sketch(data: Mapping[str, Any]) -> Sketch:
    moves = ";".join(data["moves"].split(";")[: 6 * LONGEST_SOLUTION])
    words = {name: str(data["words"].get(name, ""))[:LONGEST_TEXT] for name in WORDS}
    return Sketch(Draft.from_data(data["draft"]), moves, words, list(map(str, data["asked"][:10])))
