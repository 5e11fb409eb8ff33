"""The parts of a notebook that asks a question: a guess, the answer in words, and sliders."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from tentacles_nb.analysis.estimates import Estimate
from tentacles_nb.analysis.panel import Panel
from tentacles_nb.analysis.plots import Plot
from tentacles_nb.boards.html import h, join

__all__ = ["Guess", "say", "sliders"]


class Guess:
    """A question for the reader: a slider over numbers, or a choice among words.

    Show it, and later show `verdict(answer)`, which follows the guess whenever that is made.
    """

    def __init__(self, question: str, options: Iterable[Any], unit: str = "") -> None:
        self.question, self.options, self.unit = question, list(options), unit
        self.value: Any = None
        self._answer: Any = None
        self._verdict: Panel | None = None
        start = None if isinstance(self.options[0], str) else self.options[len(self.options) // 2]
        control = _control("guess", question, self.options, start, self._words)
        form = join(control, h("button", "That's my guess"))
        self._panel = Panel(f"Your guess: {question}", form=form, on_input=self._take)

    def verdict(self, answer: Estimate | float | str) -> Panel:
        self._answer = answer.value if isinstance(answer, Estimate) else answer
        self._verdict = Panel(f"The answer: {self._words(self._answer)}.", self._judged())
        return self._verdict

    def _take(self, inputs: Mapping[str, str]) -> Markup:
        if "guess" not in inputs:
            return h("p", "Choose an answer first.")
        self.value = self.options[int(inputs["guess"])]
        if self._verdict:
            self._verdict.content = self._judged()
        return h("p", f"You guessed {self._words(self.value)}. Read on to see.")

    def _judged(self) -> Markup:
        answer = join("The answer: ", h("b", self._words(self._answer)), ".")
        if self.value is None:
            return h("details", h("summary", self.question), h("p", answer))
        if isinstance(self._answer, str):
            remark = "Well guessed!" if self.value == self._answer else ""
        elif abs(self.value - self._answer) <= (max(self.options) - min(self.options)) / 10:
            remark = "Well guessed!"
        else:
            remark = f"That was too {'high' if self.value > self._answer else 'low'}."
        return h(
            "p", self.question, " ", answer, f" You guessed {self._words(self.value)}. {remark}"
        )

    def _words(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        return f"{round(value, 1):g}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._panel._repr_mimebundle_(**options)


class _Sentence(str):
    def _repr_html_(self) -> str:
        return h("p", str(self), style="max-width: 46rem")

    def __repr__(self) -> str:
        return str(self)


def say(words: str) -> str:
    """Show computed words as a paragraph of the page."""
    return _Sentence(words)


def sliders(answer: Callable[..., Any], **controls: tuple[Any, ...]) -> Panel:
    """Show `answer(**values)`, a plot, a sentence or a tuple of them, as the controls change.

    A control is `(label, options, start)`, a slider for numbers and a choice for words, or
    `(label, True or False)` for a switch. Options may be `{words: value}`.
    """
    remembered = lru_cache(maxsize=16)(lambda **values: _parts(answer(**values)))
    form, start, choices = [], {}, {}
    for name, (label, *rest) in controls.items():
        start[name] = rest[-1]
        if len(rest) == 1:
            form.append(h("label", h("input", type="checkbox", name=name, checked=rest[0]), label))
            continue
        named = rest[0] if isinstance(rest[0], Mapping) else {value: value for value in rest[0]}
        choices[name] = list(named.values())
        form.append(_control(name, label, list(named), list(named)[choices[name].index(rest[1])]))

    def on_input(inputs: Mapping[str, str]) -> Markup:
        values = {
            name: choices[name][int(inputs[name])] if name in choices else name in inputs
            for name in controls
        }
        return _html(remembered(**values))

    first = remembered(**start)
    png = next((part.png for part in first if isinstance(part, Plot)), None)
    return Panel("\n".join(map(str, first)), _html(first), join(form), png, on_input)


def _parts(answer: Any) -> tuple[Any, ...]:
    return answer if isinstance(answer, tuple) else (answer,)


def _html(parts: tuple[Any, ...]) -> Markup:
    return join(part.html() if isinstance(part, Plot) else h("p", part) for part in parts)


def _control(
    name: str, label: str, options: list[Any], start: Any, words: Callable[[Any], str] = str
) -> Markup:
    """Its value is an index into the options."""
    if isinstance(options[0], str):
        buttons = [
            h("label", h("input", type="radio", name=name, value=i, checked=text == start), text)
            for i, text in enumerate(options)
        ]
        return h("fieldset", h("legend", label), buttons)
    slider = h(
        "input",
        type="range",
        name=name,
        max=len(options) - 1,
        value=options.index(start),
        aria_label=label,
        aria_valuetext=words(start),
        data_words=json.dumps([words(option) for option in options]),
    )
    return h("label", label, " " if label.endswith("?") else ": ", h("b", words(start)), slider)
