"""A teacher's own exercises, from a dict or a TOML file. Each error names its field."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import isfinite
from pathlib import Path
from random import Random
from typing import Any

from tentacles_nb import games
from tentacles_nb.core import fields
from tentacles_nb.core.checks import seat, sequence, true_or_false, whole_number
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.core.words import listed, quoted
from tentacles_nb.course import script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.syllabus import syllabus_of
from tentacles_nb.course.tasks import Case, Shortfall, WrittenTask, as_arguments, drawn, read_number
from tentacles_nb.files import text
from tentacles_nb.files.toml import read_toml
from tentacles_nb.files.writing import FilePath

OWN = "own/"  # Before the name, so that its stars never mix with the course's.
_COMMON = "game kind title task name hint praise"
_ON_A_BOARD = "position teaches player"
_PLAYED = "position moves goal", "turns miss mistakes successes replies lit"
# The fields that each kind must have, and those that it may.
KINDS = {
    "move": _PLAYED,
    "target": _PLAYED,
    "predict": ("position ask answers", "moves"),
    "spot": ("position plan", ""),
    "number": ("answer", "tolerance position solution mistakes"),
    "function": ("", "solution cases tolerance mistakes"),
}


def read_file(path: FilePath, name: str | None = None) -> Exercise | WrittenTask:
    """A file is one exercise, or has a table for each. Fields above the tables go for all."""
    file = Path(path).name
    try:
        data = text.read_bytes(path, text.MEGABYTE)
        decoded = text.decode(data, text.MEGABYTE, SetupError, "Exercises are TOML.")
        top = read_toml(decoded.text)
    except GameError as error:
        raise SetupError(f"{file}: {error}") from None
    if notice := decoded.notice(top):
        warnings.warn(f"{file}: {notice}", UnicodeWarning, stacklevel=2)
    tables = {key: value for key, value in top.items() if _is_exercise(key, value)}
    shared = {key: value for key, value in top.items() if key not in tables}
    if not tables:
        return read(top)
    if name is None and len(tables) == 1:
        (name,) = tables
    if name not in tables:
        choice = f'Name one, as in exercise("{file}", "{next(iter(tables))}").'
        raise SetupError(f"{file} has {listed(map(quoted, tables))}. {choice}")
    return read({**shared, "name": name, **fields.mapping(tables[name], name)})


def _is_exercise(key: str, value: object) -> bool:
    return isinstance(value, Mapping) and key not in (
        "position",
        "answers",
        "mistakes",
        "successes",
    )


def read(data: Mapping[str, object]) -> Exercise | WrittenTask:
    return _Draft(data).finished()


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

    def table(self, name: str) -> Mapping[Any, Any]:
        with self.field(name):
            return fields.mapping(self.given.get(name, {}), "It")

    def start(self, position: Any) -> Game:
        if getattr(position, "name", None) == self.spec.name and hasattr(position, "play"):
            game: Game = position
            return game
        try:
            return syllabus_of(self.spec.name).position(**fields.mapping(position, "It"))
        except TypeError as error:
            raise SetupError(re.sub(".*keyword argument", "It has no field", f"{error}.")) from None

    def finished(self) -> Exercise | WrittenTask:
        return self.task() if self.kind in ("number", "function") else self.exercise()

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
            name: self.words(name) for name in ("title", "task", "moves", "goal", "replies", "ask")
        }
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
            hint=self.words("hint") or f"Think of the rule “{self.spec.rules[self.rule].title}”.",
            praise=self.reason(self.words("praise")),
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
                    str(when): self.reason(why) for when, why in self.table(name).items()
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
        miss = self.reason(self.words("miss"))
        return replace(
            draft, miss=miss, mistakes=reasons["mistakes"], successes=reasons["successes"]
        )

    def _prediction(self, draft: Exercise, end: Game) -> Exercise:
        with self.field("ask"):
            truth = script.spelled(script.fact(draft.ask, draft.facts(end)))
        answers = self.given["answers"]
        answers = dict.fromkeys(answers, "") if isinstance(answers, list) else self.table("answers")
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
            plan = [(str(move), "".join(map(str, why))) for move, *why in steps]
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
        if number is None or not isfinite(number):
            raise SetupError(f"{self.where}, in {name}: {quoted(value)} is not a number.")
        return number

    def task(self) -> WrittenTask:
        given, solution = self.given, self.given.get("solution", "")
        task = WrittenTask(
            self.spec.name,
            self.name,
            self.words("title"),
            self.words("task"),
            self.words("hint"),
            solution=solution
            if callable(solution) and self.kind == "function"
            else self.words("solution"),
            praise=self.words("praise"),
            tolerance=abs(self.number("tolerance", given.get("tolerance", 0))),
        )
        mistakes = [(wrong, str(why)) for wrong, why in self.table("mistakes").items()]
        if self.kind == "number":
            with self.field("position"):
                view = self.start(given["position"]).view(0) if "position" in given else None
            numbers = [(self.number("mistakes", wrong), why) for wrong, why in mistakes]
            answer = self.number("answer", given["answer"])
            return replace(task, answer=answer, view=view, mistakes=numbers)
        if not all(callable(wrong) for wrong, _ in mistakes):
            raise SetupError(f"{self.where}, in mistakes: Each key is a wrong function.")
        with self.field("cases"):
            cases = self._cases(given.get("cases"), solution)
        try:
            cases(Random(0))
        except (Exception, Shortfall) as error:
            raise SetupError(f"{self.where}, in solution or cases: {error!r}") from error
        return replace(task, cases=cases, mistakes=mistakes)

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
