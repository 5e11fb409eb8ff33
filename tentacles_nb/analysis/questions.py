"""The parts of a notebook that asks a question: a guess, the answer in words, and sliders."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from tentacles_nb.boards.controls import alert, button, radios, slider, tick
from tentacles_nb.boards.html import h, join
from tentacles_nb.boards.screen import Fields, Screen
from tentacles_nb.boards.surface import Surface
from tentacles_nb.core.errors import GameError

# In the app a guess is answered by a kernel that has loaded neither numpy nor matplotlib.
if TYPE_CHECKING:
    from tentacles_nb.analysis.estimates import Estimate

__all__ = ["Guess", "say", "sliders"]
ASSETS = ("analysis/questions.css",)


class Guess(Surface):
    """A question for the reader: a slider over numbers, or a choice among words.

    Show it, and later show `verdict(answer)`, which follows the guess whenever that is made.
    """

    def __init__(self, question: str, options: Iterable[float | str], unit: str = "") -> None:
        self._guess = _Guess(question, list(options), unit)
        super().__init__(self._guess)

    def verdict(self, answer: "Estimate | float | str") -> Surface:
        from tentacles_nb.analysis.estimates import Estimate

        self._guess.verdict = _Verdict(
            self._guess, answer.value if isinstance(answer, Estimate) else answer
        )
        return Surface(self._guess.verdict)


class _Guess(Screen):
    assets = ASSETS

    def __init__(self, question: str, options: Sequence[float | str], unit: str) -> None:
        super().__init__()
        self.question, self.options, self.unit = question, options, unit
        self.label = f"Your guess: {question}"
        self.chosen = None if isinstance(options[0], str) else len(options) // 2
        self.value: float | str | None = None
        self.verdict: _Verdict | None = None
        self._told = ""

    def edit(self, fields: Fields) -> None:
        self.chosen = int(fields["guess"]) if "guess" in fields else None

    def press_guess(self) -> None:
        self._told = "Choose an answer first."
        if self.chosen is not None:
            self.value = self.options[self.chosen]
            self._told = f"You guessed {self.words(self.value)}. Read on to see."
        if self.verdict:
            self.verdict.changed()

    def words(self, value: float | str) -> str:
        if isinstance(value, str):
            return value
        return f"{round(value, 1):g}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def draw(self) -> Markup:
        control = _control("guess", self.question, self.options, self.chosen, self.words)
        form = h("form", control, button("That's my guess", "guess", primary=True))
        return h("div", form, h("p", self._told, role="status"), cls="tn-study")


class _Verdict(Screen):
    assets = ASSETS

    def __init__(self, guess: _Guess, answer: float | str) -> None:
        super().__init__()
        self.guess, self.answer = guess, answer
        self.label = f"The answer: {guess.words(answer)}."

    def draw(self) -> Markup:
        guess, value = self.guess, self.guess.value
        answer = join("The answer: ", h("b", guess.words(self.answer)), ".")
        if value is None:
            folded = h("details", h("summary", guess.question), h("p", answer))
            return h("div", folded, cls="tn-study")
        remark = "Well guessed!"
        if isinstance(value, str) or isinstance(self.answer, str):
            remark *= value == self.answer
        elif (
            abs(value - self.answer) > abs(float(guess.options[-1]) - float(guess.options[0])) / 10
        ):
            remark = f"That was too {'high' if value > self.answer else 'low'}."
        told = h("p", guess.question, " ", answer, f" You guessed {guess.words(value)}. {remark}")
        return h("div", told, cls="tn-study", role="status")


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
        return next((part.still() for part in self._parts() if isinstance(part, Screen)), {})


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
