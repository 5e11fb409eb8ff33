"""The parts of a notebook that asks a question: a guess, the answer in words, and sliders."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from tentacles_nb.core.errors import GameError
from tentacles_nb.games import get
from tentacles_nb.screens.controls import alert, button, radios, row, slider, tick
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields, Fixed, Screen
from tentacles_nb.screens.session import Session, shown

__all__ = ["Guess", "say", "sliders", "with_levels"]
ASSETS = ("studio/questions.css",)
GUESS_ASSETS = (*ASSETS, "studio/guess.js")


class _Saved(Fixed):
    """Its script does all that it does, so the app needs only its saved HTML."""

    def saved(self) -> dict[str, object]:
        return {"html": str(self.draw()), "assets": self.assets}


class _Guess(Session):
    def __init__(self, question: str, options: Sequence[float | str], unit: str) -> None:
        self.question, self.options, self.unit = question, options, unit
        self.key = f"tentacles-nb.guess.1.{zlib.crc32(question.encode()):x}"
        chosen = None if isinstance(options[0], str) else len(options) // 2
        asking = h(
            "form",
            _control("guess", question, options, chosen, self.words),
            row(
                button("That's my guess", None, primary=True, data_guess_does="guess"),
                button("Skip", None, data_guess_does="skip"),
            ),
        )
        again = h(
            "form", h("p", question), row(button("Guess again", None, data_guess_does="again"))
        )
        html = h(
            "div",
            asking,
            again,
            h("p", "The rest of the page waits for your guess.", role="status"),
            cls="tn-study",
            data_guess=self.key,
            data_options=json.dumps([*map(self.words, options)]),
            data_unguessed=True,
        )
        super().__init__(_Saved(f"Your guess: {question}", html, *GUESS_ASSETS))

    def verdict(self, answer: float | str, *, at_least: bool = False) -> Session:
        """With `at_least`, the answer is a lower bound, so no guess above it is called wrong."""
        words = f"{'at least ' * at_least}{self.words(answer)}"
        told = join("The answer: ", h("b", words), ".")
        remarks = {self.words(each): self._remark(each, answer, at_least) for each in self.options}
        html = h(
            "div",
            h("details", h("summary", self.question), h("p", told)),
            h("p", self.question, " ", told, h("span"), cls="tn-answer", hidden=True),
            cls="tn-study",
            data_verdict=self.key,
            data_remarks=json.dumps(remarks),
        )
        return shown(Session(_Saved(f"The answer: {words}.", html, *GUESS_ASSETS)))

    def words(self, value: float | str) -> str:
        if isinstance(value, str):
            return value
        return f"{round(float(value), 1):g}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def _remark(self, value: float | str, answer: float | str, at_least: bool) -> str:
        if isinstance(value, str) or isinstance(answer, str):
            return "Well guessed!" * (value == answer)
        if abs(value - answer) <= abs(float(self.options[-1]) - float(self.options[0])) / 10:
            return "Well guessed!"
        if value > answer and at_least:
            return "You may be right: the true figure can be higher."
        return f"That was too {'high' if value > answer else 'low'}."


def Guess(question: str, options: Iterable[float | str], unit: str = "") -> _Guess:
    """A question for the reader: a slider over numbers, or a choice among words.

    The rest of the page is hidden until they guess or skip, and the browser keeps what they did.
    Further down, show its `verdict(answer)`.
    """
    return shown(_Guess(question, list(options), unit))


class _Sentence(str):
    def _repr_html_(self) -> str:
        return h("p", str(self), style="max-width: 46rem")

    def __repr__(self) -> str:
        return str(self)


def say(words: str) -> str:
    """Show computed words as a paragraph of the page."""
    return _Sentence(words)


def with_levels(game: str, values: Mapping[Any, Any] | Sequence[str]) -> dict[Any, Any]:
    """A plot's values or a slider's options, with each bot's level on the form beside its name."""
    ladder = get(game).ladder

    def both(word: re.Match[str]) -> str:
        level = ladder.get(word[0], word[0])
        return word[0] if level.lower() == word[0].lower() else f"{word[0]} ({level})"

    named = values if isinstance(values, Mapping) else {name: name for name in values}
    return {
        re.sub(r"\w+", both, label) if isinstance(label, str) else label: (
            with_levels(game, value) if isinstance(value, Mapping) else value
        )
        for label, value in named.items()
    }


def sliders(answer: Callable[..., Any], **controls: tuple[Any, ...]) -> Session:
    """Show `answer(**values)`, a plot, a sentence or a tuple of them, as the controls change.

    A control is `(label, options, start)`, a slider for numbers and a choice for words, or
    `(label, True or False)` for a switch. Options may be `{words: value}`.
    """
    return shown(Session(_Sliders(answer, controls)))


class _Sliders(Screen):
    assets = ASSETS

    def __init__(
        self, answer: Callable[..., object], controls: Mapping[str, tuple[Any, ...]]
    ) -> None:
        super().__init__()
        self.answer = lru_cache(maxsize=16)(answer)
        self.labels = {name: label for name, (label, *_) in controls.items()}
        self.values = {name: control[-1] for name, control in controls.items()}
        self.choices = {
            name: rest[0] if isinstance(rest[0], Mapping) else {value: value for value in rest[0]}
            for name, (_, *rest) in controls.items()
            if rest[1:]
        }

    def __str__(self) -> str:
        return "\n".join(map(str, self._parts()))

    def saved(self) -> dict[str, object]:
        return {"html": str(self.draw()), "assets": self.assets, "slow": True}

    def edit(self, fields: Fields) -> None:
        for name, field in fields.items():
            named = self.choices.get(name)
            self.values[name] = list(named.values())[int(field)] if named else bool(field)

    def _parts(self) -> tuple[object, ...]:
        answer = self.answer(**self.values)
        return answer if isinstance(answer, tuple) else (answer,)

    def _control(self, name: str) -> Markup:
        label, value, named = self.labels[name], self.values[name], self.choices.get(name)
        if not named:
            return tick(name, label, value)
        return _control(name, label, list(named), list(named.values()).index(value), str)

    def draw(self) -> Markup:
        from tentacles_nb.analysis.plots import Plot

        try:
            parts = [p.html() if isinstance(p, Plot) else h("p", p) for p in self._parts()]
        except GameError as error:
            parts = [alert(str(error))]
        form = h("form", map(self._control, self.labels))
        return h("div", form, h("div", parts, aria_live="polite"), cls="tn-study")

    def still(self) -> dict[str, str]:
        from tentacles_nb.analysis.plots import Plot

        plots = [part for part in self._parts() if isinstance(part, Plot)]
        return {"image/png": b64encode(plots[0].png()).decode()} if plots else {}


def _control(
    name: str,
    label: str,
    options: Sequence[float | str],
    chosen: int | None,
    words: Callable[[float | str], str],
) -> Markup:
    named = list(map(words, options))
    if isinstance(options[0], str):
        return radios(name, label, named, chosen)
    return slider(name, label, named, chosen or 0)
