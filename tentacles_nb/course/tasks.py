"""A task whose answer is a number or a function, and how that is checked. It needs no screen."""

import re
import reprlib
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from tentacles_nb.core.checks import native
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import View
from tentacles_nb.core.words import counted, quoted

Function = Callable[..., Any]
CASES = 30
SLACK = 1e-9  # For the last digits of a float.
NOT_BEGUN = "Not begun. In a notebook, put your code in place of the dots, and run the cell."
NO_RETURN = "It gives back nothing. It must `return` its answer: printing is not enough."
_NUMBER = re.compile(r"([+-]?\d{0,12}\.?\d{1,20})(?:/(\d{0,12}\.?\d{1,12}))?(%?)")


class Case(NamedTuple):
    arguments: tuple[object, ...]
    answer: object


class Result(NamedTuple):
    passed: bool
    message: str
    case: tuple[object, ...] = ()  # The arguments on which a function went wrong.


class Shortfall(Exception):
    """Ends a check, and says why."""

    def __init__(self, message: str, case: tuple[object, ...] = ()) -> None:
        super().__init__(message)
        self.result = Result(False, message, case)


@dataclass(frozen=True, eq=False, repr=False)
class WrittenTask:
    """docs/teaching.md describes the fields. A number task has an `answer`, and no `cases`."""

    game: str
    name: str
    title: str
    task: str
    hint: str = ""
    solution: str | Function = ""  # Shown on request.
    praise: str = ""
    answer: float | None = None
    view: View | None = None  # The position that a number is asked about.
    cases: Callable[[Random], Sequence[Case]] | None = None
    trial: Callable[[Function, Random], str] | None = None  # In place of cases: raises Shortfall.
    tolerance: float = 0
    mistakes: Sequence[tuple[float | Function, str]] = ()  # Wrong answers, and what to say.
    lesson: str = ""

    def __repr__(self) -> str:
        return f"<Task {self.id}: {self.title}>"

    @property
    def id(self) -> str:
        return f"{self.game}/{self.name}"

    def check(self, answer: object, rng: Random | None = None) -> Result:
        """A function meets fresh cases each time, unless `rng` is seeded."""
        try:
            if self.answer is not None:
                told = self._check_number(answer, self.answer)
            elif not callable(answer):
                raise Shortfall(
                    f"The check needs the function itself, and got {spelt(answer)}. "
                    "Give its name, with no brackets after it."
                )
            else:
                told = (self.trial or self._check_function)(answer, rng or Random())
        except Shortfall as shortfall:
            return shortfall.result
        return Result(True, f"{told} {self.praise}".strip())

    def _check_number(self, given: object, answer: float) -> str:
        number = read_number(given)
        if number is None:
            raise Shortfall("Give a number, such as 2.5, 3/8 or 40%.")
        if agree(number, answer, self.tolerance):
            return "Right!"
        known = (why for wrong, why in self.mistakes if agree(number, wrong, self.tolerance))
        raise Shortfall(f"Not {number:.4g}. {next(known, self._slip(number, answer))}".strip())

    def _check_function(self, function: Function, rng: Random) -> str:
        assert self.cases
        cases = self.cases(rng)
        results = [call(function, *case.arguments) for case in cases]
        if all(result is None for result in results):
            raise Shortfall(NOT_BEGUN if is_stub(function) else NO_RETURN)
        tried = list(zip(cases, results, strict=True))
        wrong = [(case, got) for case, got in tried if not agree(got, case.answer, self.tolerance)]
        if not wrong:
            return f"Right in all {counted(len(cases), 'case')}!"
        (arguments, answer), got = wrong[0]
        why = self._slip(got, answer)
        if cases[1:] and len(set(map(spelt, results))) == 1:
            why = "It gives the same whatever it is given, and each case needs its own answer."
        for mistake, words in self.mistakes:
            assert callable(mistake)
            if all(agree(r, call(mistake, *case.arguments), self.tolerance) for case, r in tried):
                why = words
                break
        about = "about " * (self.tolerance > 0.01)
        raise Shortfall(
            f"Wrong in {len(wrong)} of {counted(len(cases), 'case')}. {_call(function, arguments)} "
            f"gave {spelt(got)}, and should give {about}{spelt(answer)}. {why}".strip(),
            arguments,
        )

    def _slip(self, got: object, answer: object) -> str:
        """What can be said of a wrong answer without knowing the task."""
        if got is None:
            return "Does every way through it end in return?"
        if isinstance(answer, Counter) and isinstance(got, Iterable):
            size = len(list(got))
            return f"It has {size}, and there are {answer.total()}." * (size != answer.total())
        wanted, number = _real(answer), _real(got)
        if wanted is None:
            return ""
        if number is None:
            return f"It should be a number, not a {type(got).__name__}."
        if wanted and agree(number / 100, wanted, self.tolerance):
            return "That is 100 times too much: a chance runs from 0 to 1."
        if abs(number - wanted) <= abs(wanted) / 50:
            return "It is close. Did you round too soon, or leave out something small?"
        return f"That is too {'high' if number > wanted else 'low'}."


def drawn(
    deal: Callable[[Random], object], answer: Function, count: int = CASES
) -> Callable[[Random], list[Case]]:
    """Cases whose arguments `deal` makes afresh."""

    def cases(rng: Random) -> list[Case]:
        dealt = [as_arguments(deal(rng)) for _ in range(count)]
        return [Case(arguments, answer(*map(_own_copy, arguments))) for arguments in dealt]

    return cases


def as_arguments(given: object) -> tuple[object, ...]:
    """A plain tuple is several arguments, and anything else is one."""
    return given if type(given) is tuple else (given,)


def call(function: Function, *arguments: object) -> Any:
    """A learner's function, on arguments that it can't spoil. Its errors become a Shortfall."""
    try:
        result = function(*map(_own_copy, arguments))
        return list(result) if hasattr(result, "__next__") else native(result)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        if not frames and isinstance(error, TypeError) and hasattr(function, "__code__"):
            needs = f"It is given {counted(len(arguments), 'argument')}"
            raise Shortfall(f"{needs}, but takes {signature(function)}.") from None
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        where = f", at `{own[-1].line}`" if own and own[-1].line else ""
        words = error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        raise Shortfall(f"{_call(function, arguments)} failed{where}. {words}", arguments) from None


def is_stub(function: Function) -> bool:
    code, blank = getattr(function, "__code__", None), (lambda: None).__code__
    return code is not None and len(code.co_code) <= len(blank.co_code) + 2


def _own_copy(argument: object) -> object:
    return copy(argument) if isinstance(argument, list | dict | set) else argument


def _call(function: Function, arguments: Sequence[object]) -> str:
    return f"{getattr(function, '__name__', 'It')}({', '.join(map(spelt, arguments))})"


def agree(got: object, wanted: object, tolerance: float = 0) -> bool:
    """Where a set or a Counter is wanted, a list of the same things in any order will do."""
    if (number := _real(wanted)) is not None:
        return (given := _real(got)) is not None and abs(given - number) <= tolerance + SLACK
    several = isinstance(got, Iterable) and not isinstance(got, str)
    if isinstance(wanted, set | frozenset | Counter):
        return several and _tally(got) == _tally(wanted)
    if isinstance(wanted, Mapping):
        keys = isinstance(got, Mapping) and set(got) == set(wanted)
        return keys and all(agree(got[key], wanted[key], tolerance) for key in wanted)  # type: ignore[index]
    if type(wanted) in (list, tuple):
        items, parts = list(got) if several else None, list(wanted)  # type: ignore[call-overload]
        return (
            items is not None
            and len(items) == len(parts)
            and all(agree(item, part, tolerance) for item, part in zip(items, parts, strict=True))
        )
    return str(got) == str(wanted)  # So a move or a card may be given as its text.


def _tally(things: Any) -> Counter[str]:
    things = things.elements() if isinstance(things, Counter) else things
    return Counter(str(tuple(thing) if type(thing) is list else thing) for thing in things)


def _real(value: object) -> float | None:
    try:
        return float(value) if isinstance(value, Real | Decimal) else None
    except OverflowError:
        return None


def read_number(given: object) -> float | None:
    """From a number, or from text such as "0,4", "2/5" or "40%"."""
    if not isinstance(given, str):
        return _real(native(given))
    found = _NUMBER.fullmatch("".join(given.split()).replace(",", ".").replace("\u2212", "-"))
    if not found or not (below := Fraction(found[2] or 1)):
        return None
    return float(Fraction(found[1]) / below / (100 if found[3] else 1))


def spelt(value: Any) -> str:
    """A value, short enough for a sentence."""
    if hasattr(value, "legal_moves"):
        return "game" if hasattr(value, "play") else "view"
    if isinstance(value, float):
        return f"{value:.4g}"
    if callable(value):
        return str(getattr(value, "__name__", "function"))
    if isinstance(value, list | Counter):
        items = sorted(value.elements(), key=str) if isinstance(value, Counter) else value
        return f"[{', '.join([*map(spelt, items[:8]), *['...'] * (len(items) > 8)])}]"
    return reprlib.repr(value) if isinstance(value, set | dict) else quoted(value)


def coded(
    page: str,
    solution: Function,
    deal: Callable[[Random], object],
    task: str,
    hint: str,
    mistakes: Mapping[Function, str],
    *,
    count: int = CASES,
    answer: Function | None = None,
    tolerance: float = 0,
) -> WrittenTask:
    """A task of the course, named after its solution. `answer` is exact where that estimates."""
    (game, lesson), name = page.split("/"), solution.__name__
    return WrittenTask(
        game,
        f"code/{name}",
        name,
        task,
        hint,
        solution,
        cases=drawn(deal, answer or solution, count),
        tolerance=tolerance,
        mistakes=list(mistakes.items()),
        lesson=lesson,
    )
