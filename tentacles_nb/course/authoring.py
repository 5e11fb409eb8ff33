"""A teacher's own exercises, from their fields. Each error names its field."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from inspect import cleandoc, signature
from keyword import iskeyword
from random import Random
from types import FunctionType
from typing import Any

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.checks import seat, sequence, true_or_false, whole_number
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.course import script
from tentacles_nb.course.model import OWN, Exercise
from tentacles_nb.course.prose import Prose
from tentacles_nb.course.sums import read_number
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.course.tasks import Case, Shortfall, WrittenTask, as_arguments, drawn, starter

_COMMON = "game kind title task name about hint praise"
_ON_A_BOARD = "position teaches player"
_PLAYED = "position moves goal", "turns miss mistakes successes replies lit"
# The fields that each kind must have, and those that it may.
KINDS = {
    "move": _PLAYED,
    "target": _PLAYED,
    "predict": ("position ask answers", "moves"),
    "spot": ("position plan", ""),
    "number": ("answer", "tolerance position solution mistakes"),
    "choice": ("options answer", "position solution"),
    "function": ("", "solution cases tolerance mistakes starter"),
}
LONGEST_TEXT = 10_000
MOST_OPTIONS = 12
# What TOML's double quotes make of \frac, \times, \beta and \right.
_SWALLOWED = re.compile(r"[\f\b]|[\t\r](?=[a-z][^$\n]*\$)")


def read(data: Mapping[str, object]) -> Exercise | WrittenTask:
    return _Draft(data).finished()


def read_prose(value: object) -> Prose:
    """Words that may hold Markdown and formulas."""
    if isinstance(value, Mapping):
        raise SetupError('Give text. A key with a dot in it goes in quotes, such as "0.5".')
    if not isinstance(value, str):
        raise SetupError(f"Give text, not {quoted(value)}.")
    if len(value) > LONGEST_TEXT:
        raise SetupError(f"It goes past the limit of {LONGEST_TEXT:,} characters.")
    if _SWALLOWED.search(value):
        raise SetupError("A backslash was lost. Put text that has a formula in 'single quotes'.")
    prose = Prose(cleandoc(value).strip())
    prose.__html__()
    return prose


class _Draft:
    def __init__(self, data: Mapping[str, object]) -> None:
        self.given: dict[str, Any] = dict(data)
        title = data.get("title") or data.get("name")
        self.where = f"The exercise {quoted(title)}" if title else "The exercise"
        with self.field(""):
            self.kind = fields.choice(data.get("kind"), "kind", self.where, KINDS)
            needed, allowed = KINDS[self.kind]
            board = _ON_A_BOARD * needed.startswith("position")
            known = list(dict.fromkeys(f"{_COMMON} {needed} {allowed} {board}".split()))
            self.given = dict(fields.mapping(data, self.where, known))
        for name in f"game title task {needed}".split():
            if self.given.get(name, "") in ("", None):
                raise SetupError(f"{self.where} has no {name}.")
        with self.field("game"):
            self.spec = games.get(self.given["game"])
            if self.spec.notice:
                raise SetupError("Your own exercises are for a game that suits all ages.")
        self.name = OWN + "-".join(re.findall(r"\w+", self.words("name") or self.words("title")))
        self.name = self.name.lower()
        if self.name == OWN:
            raise SetupError(f"{self.where}, in name: It needs a letter or a digit.")
        self.prose("about")

    @contextmanager
    def field(self, name: str) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            mine = str(error).startswith(self.where)
            raise SetupError(error if mine else f"{self.where}, in {name}: {error}") from None

    def words(self, name: str) -> str:
        """A list of moves or conditions is as good as one text."""
        value = self.given.get(name, "")
        if isinstance(value, list | tuple) and name in ("moves", "goal", "replies", "teaches"):
            value = (" " if name == "teaches" else "; ").join(map(str, value))
        if not isinstance(value, str):
            raise SetupError(f"{self.where}, in {name}: Give text, not {quoted(value)}.")
        return value.strip()

    def prose(self, name: str) -> Prose:
        with self.field(name):
            return read_prose(self.given.get(name, ""))

    def reasons(self, name: str) -> dict[Any, Prose]:
        """A table of reasons, or a list of things that have none."""
        given = self.given.get(name, {})
        with self.field(name):
            if isinstance(given, list | tuple) and name in ("answers", "options"):
                given = dict.fromkeys(map(str, given), "")
            return {key: read_prose(why) for key, why in fields.mapping(given, "It").items()}

    def start(self, position: Any) -> Game:
        if getattr(position, "name", None) == self.spec.name and hasattr(position, "play"):
            game: Game = position
            return game
        given = {str(key).strip().lower(): v for key, v in fields.mapping(position, "It").items()}
        if isinstance(before := given.get("before", ""), list):
            before = "; ".join(map(str, before))
        try:
            return syllabus_of(self.spec.name).position(**{**given, "before": str(before)})
        except TypeError as error:
            raise SetupError(re.sub(".*keyword argument", "It has no field", f"{error}.")) from None

    def finished(self) -> Exercise | WrittenTask:
        return self.task() if self.kind in ("number", "choice", "function") else self.exercise()

    def exercise(self) -> Exercise:
        given = self.given
        with self.field("position"):
            start = self.start(given["position"])
        with self.field("player"):
            player = seat(fields.as_number(given.get("player", 0)), start.players)
        with self.field("turns"):
            typed = fields.as_number(given.get("turns"))
            turns = whole_number(typed, "It", 1, None) if "turns" in given else None
        with self.field("lit"):
            lit = true_or_false(given.get("lit", False), "It")
        texts: dict[str, Any] = {
            name: self.words(name) for name in ("title", "moves", "goal", "replies", "ask")
        }
        texts["task"] = self.prose("task")
        draft = Exercise(self.spec.name, "", self.name, kind=self.kind, position=start, **texts)
        draft = replace(draft, player=player, turns=turns, lit=lit)
        with self.field("moves"):
            end = script.run(start, draft.moves, player)
        with self.field("replies"):
            for line in script.parts(draft.replies):
                self._readable(start, line)
        self._choose_rule(draft, end)
        draft = replace(
            draft,
            teaches=self.teaches,
            hint=self.prose("hint") or f"Think of the rule “{self.spec.rules[self.rule].title}”.",
            praise=self.reason(self.prose("praise")),
        )
        if self.kind == "predict":
            return self._prediction(draft, end)
        return self._plan(draft) if self.kind == "spot" else self._played(draft, end)

    def _readable(self, game: Game, move: str) -> None:
        game.view(0).tell_move(move)

    def _choose_rule(self, draft: Exercise, end: Game) -> None:
        rules, events = self.spec.rules, draft.events(end.view(draft.player))
        self.teaches = self.words("teaches").upper().replace(",", " ")
        self.teaches = self.teaches or (events[0].rule if events else next(iter(rules)))
        ids = [*rules, *(f"{r.id}.{n + 1}" for r in rules.values() for n in range(len(r.rulings)))]
        for word in self.teaches.split():
            if word not in ids:
                span = f"They run from {ids[0]} to {ids[len(rules) - 1]}."
                raise SetupError(f"{self.where}, in teaches: {quoted(word)} is no rule. {span}")
        self.rule = self.teaches.split()[0].partition(".")[0]

    def reason(self, line: object) -> str:
        """With a rule's id in front: the main one, unless it has its own."""
        line = f"{str(line).strip()} "
        return line if line.split(" ")[0] in self.spec.rules else f"{self.rule} {line}"

    def _played(self, draft: Exercise, end: Game) -> Exercise:
        facts, reasons = draft.facts(draft.start), {}
        with self.field("goal"):
            script.check(draft.goal, facts)
            if draft.is_met(facts):
                raise SetupError("It is met before any move is made.")
        for name in ("mistakes", "successes"):
            with self.field(name):
                reasons[name] = {
                    str(when): self.reason(why) for when, why in self.reasons(name).items()
                }
                for when in reasons[name]:
                    script.check(when, facts)
        with self.field("position"):
            if draft.player not in draft.start.to_act:
                raise SetupError("It isn't the learner's move.")
        with self.field("moves"):
            if not draft.is_met(reached := draft.facts(end)):
                names = dict.fromkeys(each.fact for each in script.conditions(draft.goal))
                told = listed(f"{name} = {script.spelled(reached[name])}" for name in names)
                raise SetupError(f"They don't meet the goal. They end with {told}.")
            if draft.check(play_all(draft.start, draft.solution[:-1])):
                raise SetupError("They go on after the goal is met.")
            if not draft.check(end):
                raise SetupError(f"They take more than the turns allowed, {draft.turns}.")
        miss = self.reason(self.prose("miss"))
        return replace(
            draft, miss=miss, mistakes=reasons["mistakes"], successes=reasons["successes"]
        )

    def _prediction(self, draft: Exercise, end: Game) -> Exercise:
        with self.field("ask"):
            truth = script.spelled(script.fact(draft.ask, draft.facts(end)))
        answers = self.reasons("answers")
        draft = replace(draft, answers={str(key): self.reason(why) for key, why in answers.items()})
        if [choice.right for choice in draft.choices].count(True) != 1 or len(answers) < 2:
            needs = f"Give two or more, of which just one is {quoted(truth)}"
            raise SetupError(f"{self.where}, in answers: {needs}, as the rules work it out.")
        return draft

    def _plan(self, draft: Exercise) -> Exercise:
        with self.field("plan"):
            steps = [
                [s] if isinstance(s, str) else sequence(s, "A step")
                for s in sequence(self.given["plan"], "It")
            ]
            if not all(len(step) in (1, 2) for step in steps):
                raise SetupError("A step is a move, or a move and a reason.")
            plan = [(str(move), "".join(map(read_prose, why))) for move, *why in steps]
            bare = replace(draft, plan=[(move, "") for move, _ in plan])
            illegal = [choice.right for choice in bare.choices]
            if illegal.count(True) != 1:
                raise SetupError(f"Just one step must be illegal, and {illegal.count(True)} are.")
        pairs = zip(plan, illegal, strict=True)
        return replace(
            draft, plan=[(m, why if bad else self.reason(why)) for (m, why), bad in pairs]
        )

    def number(self, name: str, value: object) -> float:
        number = read_number(value)
        if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", value.strip()):
            both = f"Write {value.replace(',', '')} or {value.replace(',', '.')}."
            raise SetupError(
                f"{self.where}, in {name}: {quoted(value)} can mean two things. {both}"
            )
        if number is None or isinstance(value, bool):
            raise SetupError(f"{self.where}, in {name}: {quoted(value)} is not a number.")
        return number

    def task(self) -> WrittenTask:
        given, solution = self.given, self.given.get("solution", "")
        if self.kind != "function":
            solution = self.prose("solution")
        elif not callable(solution):
            solution = self.words("solution")
        with self.field("position"):
            view = self.start(given["position"]).view(0) if "position" in given else None
        task = WrittenTask(
            self.spec.name,
            self.name,
            self.words("title"),
            self.prose("task"),
            self.prose("hint"),
            solution,
            self.prose("praise"),
            view=view,
            tolerance=abs(self.number("tolerance", given.get("tolerance", 0))),
        )
        if self.kind == "choice":
            return self._choice(task)
        mistakes = list(self.reasons("mistakes").items())
        if self.kind == "number":
            numbers = [(self.number("mistakes", wrong), why) for wrong, why in mistakes]
            return replace(task, answer=self.number("answer", given["answer"]), mistakes=numbers)
        if not all(callable(wrong) for wrong, _ in mistakes):
            raise SetupError(f"{self.where}, in mistakes: Each key is a wrong function.")
        with self.field("cases"):
            cases = self._cases(given.get("cases"), solution)
        try:
            first, *_ = cases(Random(0))
        except (Exception, Shortfall) as error:
            raise SetupError(f"{self.where}, in solution or cases: {error!r}") from error
        begin = self.words("starter") or self._starter(solution, first)
        if not re.search(r"(?m)^def \w+\(", begin):
            raise SetupError(f"{self.where}, in starter: It must end by defining a function.")
        return replace(task, cases=cases, mistakes=mistakes, starter=begin)

    def _starter(self, solution: object, case: Case) -> str:
        """It follows the solution, or else a call such as richest(view) in the task's words."""
        name, count = re.sub(r"\W", "_", self.name.removeprefix(OWN)), len(case.arguments)
        names = [
            "view" if hasattr(a, "public") else f"x{n + 1}" for n, a in enumerate(case.arguments)
        ]
        if isinstance(solution, FunctionType):
            name, names = solution.__name__, list(signature(solution).parameters)[:count]
        elif called := re.search(r"(\w+)\(([\w, ]*)\)", self.words("task")):
            said = re.findall(r"\w+", called[2])
            if len(set(said)) == count and all(map(_is_a_name, said)):
                name, names = called[1], said
        return starter(name if _is_a_name(name) else "answer", names)

    def _choice(self, task: WrittenTask) -> WrittenTask:
        with self.field("options"):
            reasons = self.reasons("options").items()
            options: dict[str, str] = {read_prose(str(key)): why for key, why in reasons}
            if not 2 <= len(options) <= MOST_OPTIONS or "" in options:
                raise SetupError(f"Give 2 to {MOST_OPTIONS}, each with some words.")
        typed = str(self.given["answer"]).strip()
        alike = [option for option in options if option.casefold() == typed.casefold()]
        if typed not in options and len(alike) != 1:
            named = listed(map(quoted, options), "or")
            raise SetupError(f"{self.where}, in answer: {quoted(typed)} is no option. Use {named}.")
        return replace(task, options=options, right=typed if typed in options else alike[0])

    def _cases(self, cases: Any, solution: Any) -> Callable[[Random], Sequence[Case]]:
        if cases is None or callable(cases):
            if not callable(solution):
                raise SetupError("List them with their answers, or give a function as solution.")
            return drawn(cases or syllabus_of(self.spec.name).fresh_view, solution)
        listed_cases = [self._case(case, solution) for case in sequence(cases, "It")]
        if not listed_cases:
            raise SetupError("There are none.")
        return lambda _: [Case(a, solution(*a) if r is None else r) for a, r in listed_cases]

    def _case(self, case: object, solution: object) -> Case:
        if not isinstance(case, Mapping):
            case = {"arguments": list(as_arguments(case))}
        row = fields.mapping(case, "A case", ["position", "arguments", "answer"])
        if "answer" not in row and not callable(solution):
            raise SetupError("A case has no answer, and there is no function as solution.")
        views = [self.start(row["position"]).view(0)] if "position" in row else []
        return Case((*views, *sequence(row.get("arguments", ()), "arguments")), row.get("answer"))


def _is_a_name(word: str) -> bool:
    return word.isidentifier() and not iskeyword(word) and word not in ("task", "exercise")
