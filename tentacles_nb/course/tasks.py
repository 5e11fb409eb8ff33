"""A task whose answer is a number or a function, and how that is checked. It needs no screen."""

import dis
import reprlib
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from inspect import signature
from math import inf
from random import Random
from types import FunctionType
from typing import Any, Literal, NamedTuple

from tentacles_nb.core.browser import PATIENCE, OutOfTime, time_limit
from tentacles_nb.core.checks import native
from tentacles_nb.core.errors import GameError
from tentacles_nb.core.protocol import View
from tentacles_nb.core.words import counted, listed, quoted
from tentacles_nb.course.sums import read_number, real

Function = Callable[..., Any]
CASES = 30
SLACK = 1e-9  # For the last digits of a float.
NOT_BEGUN = "Not begun. In a notebook, put your code in place of the dots, and run the cell."
NO_RETURN = "It gives back nothing. It must `return` its answer: printing is not enough."
GAVE_UP = f"was still running after {PATIENCE} seconds, so it was stopped. Does every loop end?"
STUB = "    # Your code goes here.\n    ..."


class Case(NamedTuple):
    arguments: tuple[object, ...]
    answer: object


class Result(NamedTuple):
    passed: bool
    message: str
    case: tuple[object, ...] = ()  # The arguments on which a function went wrong.
    reason: str = ""  # The end of the message, if it is in the words of the task's author.
    wrong: str = ""  # The wrong answer in brief, and the same for all who give it.


class Shortfall(Exception):
    """Ends a check, and says why."""

    def __init__(
        self, message: str, case: tuple[object, ...] = (), reason: str = "", wrong: str = ""
    ) -> None:
        super().__init__(message)
        self.result = Result(False, f"{message} {reason}".strip(), case, reason, wrong)


@dataclass(frozen=True, eq=False, repr=False)
class WrittenTask:
    """A number has an `answer`, a choice has `options`, and a function has `cases` or a `trial`.

    docs/exercises.md describes the fields.
    """

    game: str
    name: str
    title: str
    task: str
    hint: str = ""
    solution: str | Function = ""  # Shown on request.
    praise: str = ""
    answer: float | None = None
    view: View | None = None  # The position that is asked about.
    cases: Callable[[Random], Sequence[Case]] | None = None
    trial: Callable[[Function, Random], str] | None = None  # In place of cases: raises Shortfall.
    tolerance: float = 0
    mistakes: Sequence[tuple[float | Function, str]] = ()  # Wrong answers, and what to say.
    lesson: str = ""
    options: Mapping[str, str] = field(default_factory=dict)  # Each with its reason.
    right: str = ""  # Among the options.
    starter: str = ""  # The code to begin with. It ends with the function that is to be written.

    @property
    def kind(self) -> Literal["number", "choice", "function"]:
        return "choice" if self.options else "function" if self.answer is None else "number"

    def __repr__(self) -> str:
        return f"<Task {self.id}: {self.title}>"

    @property
    def id(self) -> str:
        return f"{self.game}/{self.name}"

    def check(self, answer: object, rng: Random | None = None) -> Result:
        """A function meets fresh cases each time, unless `rng` is seeded."""
        try:
            if self.options:
                return self._check_choice(str(answer))
            if self.answer is not None:
                told = self._check_number(answer, self.answer)
            elif not callable(answer):
                raise Shortfall(
                    f"The check needs the function itself, and got {spelt(answer)}. "
                    "Give its name, with no brackets after it."
                )
            elif is_stub(answer):
                raise Shortfall(NOT_BEGUN)
            else:
                with time_limit(inf):  # Each call has a limit of its own.
                    told = (self.trial or self._check_function)(answer, rng or Random())
        except Shortfall as shortfall:
            return shortfall.result
        return Result(True, f"{told} {self.praise}".strip(), reason=self.praise)

    def _check_choice(self, option: str) -> Result:
        if option not in self.options:
            raise Shortfall(f"Choose {listed(map(quoted, self.options), 'or')}.")
        if option != self.right:
            raise Shortfall("Not that one.", reason=self.options[option], wrong=option)
        reason = f"{self.options[option]} {self.praise}".strip()
        return Result(True, f"Right! {reason}".strip(), reason=reason)

    def _check_number(self, given: object, answer: float) -> str:
        number = read_number(given)
        if number is None:
            raise Shortfall("Give a number, such as 2.5, 3/8 or 40%, or a sum such as 2/4 * 1/3.")
        if agree(number, answer, self.tolerance):
            return "Right!"
        known = (each for each in self.mistakes if agree(number, each[0], self.tolerance))
        wrong, why = next(known, (number, self._slip(number, answer)))
        raise Shortfall(f"Not {number:.4g}.", reason=why, wrong=f"{wrong:.4g}")

    def _check_function(self, function: Function, rng: Random) -> str:
        assert self.cases
        cases = self.cases(rng)
        results = [call(function, *case.arguments) for case in cases]
        if all(result is None for result in results):
            raise Shortfall(NO_RETURN, wrong="It returns nothing.")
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
            f"gave {spelt(got)}, and should give {about}{spelt(answer)}.",
            arguments,
            why,
            wrong=why or "It gives wrong answers.",
        )

    def _slip(self, got: object, answer: object) -> str:
        """What can be said of a wrong answer without knowing the task."""
        if got is None:
            return "Does every way through it end in return?"
        if isinstance(answer, Counter) and isinstance(got, Iterable):
            size = len(list(got))
            return f"It has {size}, and there are {answer.total()}." * (size != answer.total())
        wanted, number = real(answer), real(got)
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
        with time_limit():
            result = function(*map(_own_copy, arguments))
            return list(result) if hasattr(result, "__next__") else native(result)
    except OutOfTime:
        told = f"{_call(function, arguments)} {GAVE_UP}"
        raise Shortfall(told, arguments, wrong="It never ends.") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        if not frames and isinstance(error, TypeError) and hasattr(function, "__code__"):
            needs = f"It is given {counted(len(arguments), 'argument')}"
            raise Shortfall(
                f"{needs}, but takes {signature(function)}.", wrong="It takes other arguments."
            ) from None
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        where = f", at `{own[-1].line}`" if own and own[-1].line else ""
        words = error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        told = f"{_call(function, arguments)} failed{where}. {words}"
        raise Shortfall(told, arguments, wrong=f"It fails with {type(error).__name__}.") from None


def is_stub(function: Function) -> bool:
    """Whether its body does nothing at all, as dots do."""
    if not isinstance(function, FunctionType):
        return False
    steps = [each for each in dis.get_instructions(function) if each.opname != "RESUME"]
    idle = ("NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")
    return all(each.opname in idle and each.argval is None for each in steps)


def _own_copy(argument: object) -> object:
    return copy(argument) if isinstance(argument, list | dict | set) else argument


def _call(function: Function, arguments: Sequence[object]) -> str:
    return f"{getattr(function, '__name__', 'It')}({', '.join(map(spelt, arguments))})"


def agree(got: object, wanted: object, tolerance: float = 0) -> bool:
    """Where a set or a Counter is wanted, a list of the same things in any order will do."""
    if (number := real(wanted)) is not None:
        return (given := real(got)) is not None and abs(given - number) <= tolerance + SLACK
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


def starter(name: str, parameters: Iterable[str], needs: str = "") -> str:
    """A function with dots for its body, after the code that it `needs`."""
    return f"{needs}\n\n\ndef {name}({', '.join(parameters)}):\n{STUB}".lstrip()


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
    needs: str = "",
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
        starter=starter(name, signature(solution).parameters, needs),
    )
