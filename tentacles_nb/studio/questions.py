"""The parts of a notebook that asks a question: a guess, the answer in words, and sliders."""

import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from tentacles_nb.core.errors import GameError
from tentacles_nb.screens.controls import alert, button, radios, row, slider, tick
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields, Frame, Scene, Screen
from tentacles_nb.screens.surface import Surface

__all__ = ["Guess", "say", "sliders"]
ASSETS = ("studio/questions.css",)

SKIPPED = "(skipped)"


class Guess(Surface):
    """A question for the reader: a slider over numbers, or a choice among words.

    The rest of the page is hidden until they guess or skip, and the browser keeps what they did.
    Further down, show `verdict(answer)`.
    """

    def __init__(self, question: str, options: Iterable[float | str], unit: str = "") -> None:
        self._guess = _Guess(question, list(options), unit)
        super().__init__(self._guess)

    def verdict(self, answer: float | str, *, at_least: bool = False) -> Surface:
        """With `at_least`, the answer is a lower bound, so no guess above it is called wrong."""
        # A plain float: in the app a guess is answered by a kernel that hasn't loaded numpy.
        plain = answer if isinstance(answer, str) else float(answer)
        self._guess.verdict = _Verdict(self._guess, plain, at_least)
        return Surface(self._guess.verdict)


class _Guess(Screen):
    assets = ASSETS

    def __init__(self, question: str, options: Sequence[float | str], unit: str) -> None:
        super().__init__()
        self.question, self.options, self.unit = question, options, unit
        self.label = f"Your guess: {question}"
        self.kept_as = f"tentacles-nb.guess.1.{zlib.crc32(question.encode()):x}"
        self.chosen = None if isinstance(options[0], str) else len(options) // 2
        self.value: float | str | None = None
        self.verdict: _Verdict | None = None
        self.waiting, self._fault = True, ""

    def edit(self, fields: Fields) -> None:
        if "guess" in fields:
            self.chosen, self._fault = int(fields["guess"]), ""

    def press_guess(self) -> None:
        if self.chosen is None:
            self._fault = "Choose an answer first."
        else:
            self._answer(self.words(self.options[self.chosen]))

    def press_skip(self) -> None:
        self._answer(SKIPPED)

    def press_again(self) -> None:
        self._answer("")

    def _answer(self, kept: str) -> None:
        self.surface.keep(kept)
        self.restore(kept)

    def restore(self, kept: str) -> None:
        """A guess is kept in words, so that it outlasts a change in the other options."""
        named = list(map(self.words, self.options))
        self.value, self._fault = None, ""
        if kept in named:
            self.chosen = named.index(kept)
            self.value = self.options[self.chosen]
        self.waiting = self.value is None and kept != SKIPPED
        if self.verdict:
            self.verdict.changed()

    def words(self, value: float | str) -> str:
        if isinstance(value, str):
            return value
        return f"{round(float(value), 1):g}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def draw(self) -> Scene:
        if self.waiting:
            told = self._fault or "The rest of the page waits for your guess."
            control = _control("guess", self.question, self.options, self.chosen, self.words)
            buttons = button("That's my guess", "guess", primary=True), button("Skip", "skip")
        else:
            made = (
                "You didn't guess."
                if self.value is None
                else f"You guessed {self.words(self.value)}."
            )
            told, control = f"{made} Read on to see.", h("p", self.question)
        form = h("form", control, row(buttons if self.waiting else button("Guess again", "again")))
        html = h(
            "div", form, h("p", told, role="status"), cls="tn-study", data_unguessed=self.waiting
        )
        return Scene([Frame(html)], stamp=str(self.waiting))


class _Verdict(Screen):
    assets = ASSETS

    def __init__(self, guess: _Guess, answer: float | str, at_least: bool) -> None:
        super().__init__()
        self.guess, self.answer, self.at_least = guess, answer, at_least
        self.words = f"{'at least ' * at_least}{guess.words(answer)}"
        self.label = f"The answer: {self.words}."

    def draw(self) -> Markup:
        guess, value = self.guess, self.guess.value
        answer = join("The answer: ", h("b", self.words), ".")
        if guess.waiting:
            folded = h("details", h("summary", guess.question), h("p", answer))
            return h("div", folded, cls="tn-study")
        made = value is not None and f" You guessed {guess.words(value)}. {self._remark(value)}"
        return h("div", h("p", guess.question, " ", answer, made), cls="tn-study tn-answer")

    def _remark(self, value: float | str) -> str:
        options, answer = self.guess.options, self.answer
        if isinstance(value, str) or isinstance(answer, str):
            return "Well guessed!" * (value == answer)
        if abs(value - answer) <= abs(float(options[-1]) - float(options[0])) / 10:
            return "Well guessed!"
        if value > answer and self.at_least:
            return "You may be right: the true figure can be higher."
        return f"That was too {'high' if value > answer else 'low'}."


class _Sentence(str):
    def _repr_html_(self) -> str:
        return h("p", str(self), style="max-width: 46rem")

    def __repr__(self) -> str:
        return str(self)


def say(words: str) -> str:
    """Show computed words as a paragraph of the page."""
    return _Sentence(words)


def sliders(answer: Callable[..., Any], **controls: tuple[Any, ...]) -> Surface:
    """Show `answer(**values)`, a plot, a sentence or a tuple of them, as the controls change.

    A control is `(label, options, start)`, a slider for numbers and a choice for words, or
    `(label, True or False)` for a switch. Options may be `{words: value}`.
    """
    return Surface(_Sliders(answer, controls))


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
        self.label = "\n".join(map(str, self._parts()))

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
