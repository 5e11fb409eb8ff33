"""What a learner does at one exercise, on its way to their browser, which keeps it.

screens/progress.js records each deed once, and tells a new screen what help was taken before.
"""

import json
from secrets import token_hex
from time import time
from typing import Literal

from markupsafe import Markup

from tentacles_nb.course.model import OWN
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields

Help = Literal["hint", "solution"]
HELPS = ("", "hint", "solution")
LONGEST_ANSWER = 160
DEEDS_SHOWN = 12  # Room for those that a script makes before any browser looks.


class Effort:
    def __init__(self, id: str, title: str) -> None:
        self.id, self.title = id, title
        self.help = ""  # The most that was taken.
        self.most = 3  # The stars that can still be earned.
        self._deeds: list[dict[str, object]] = []
        self._sitting, self._count = "", 0

    def take(self, help: Help) -> None:
        self.help = max(self.help, help, key=HELPS.index)
        self.most = min(self.most, 3 - HELPS.index(help))
        self._did()

    def miss(self, answer: str, *, narrows: bool = False) -> None:
        """A wrong answer costs nothing, unless it `narrows` the choice."""
        self.most = min(self.most, 3 - narrows)
        self._did(tries=1, wrong=[answer[:LONGEST_ANSWER]])

    def solve(self, stars: int = 3, *wrong: str) -> None:
        self._did(tries=1, stars=stars, wrong=wrong)

    def _did(self, **deed: object) -> None:
        self._sitting, self._count = self._sitting or token_hex(6), self._count + 1
        deed |= {"number": self._count, "at": time(), "help": self.help, "most": self.most}
        self._deeds = [*self._deeds, deed][-DEEDS_SHOWN:]

    def recall(self, fields: Fields) -> None:
        """Take the browser's word for the help that was taken, on earlier visits too."""
        help, _, most = fields.get("effort", "").partition(":")
        if help in HELPS and most in ("1", "2", "3"):
            self.help, self.most = help, int(most)

    def saved(self) -> dict[str, object]:
        """A teacher's notebook may have no heading for it."""
        return {"stars": self.id, **({"title": self.title} if f"/{OWN}" in self.id else {})}

    def draw(self) -> Markup:
        told = {"id": self.id, "title": self.title, "sitting": self._sitting, "deeds": self._deeds}
        return h("i", hidden=True, data_deeds=json.dumps(told), data_effort=self._state)

    @property
    def _state(self) -> str:
        return f"{self.help}:{self.most}"


def clock() -> dict[str, float]:
    """A message by which a browser can tell whether a deed was done before its latest reset."""
    return {"clock": time()}
