"""An exercise: a table of an exercise file, and what the engine makes of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tentacles_nb import games
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import Event, Game, Move, View, play_all
from tentacles_nb.core.words import third_person
from tentacles_nb.course import script
from tentacles_nb.course.script import Explanation, Facts
from tentacles_nb.course.syllabus import Syllabus, syllabus_of

OWN = "own/"  # Before a teacher's name for an exercise, so that its stars never mix with ours.


class Choice(NamedTuple):
    text: str
    why: Explanation
    right: bool


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    """One step of a lesson. docs/teaching.md describes the fields.

    A `move` or `target` is played on the board; a `predict` or `spot` asks a question.
    """

    game: str = ""
    lesson: str = ""
    name: str = ""
    title: str = ""
    kind: str = ""
    teaches: str = ""
    task: str = ""
    position: Mapping[str, object] | Game | None = None
    hint: str = ""
    moves: str = ""
    player: int = 0
    goal: str = ""
    turns: int | None = None
    praise: str = ""
    successes: Mapping[str, str] = field(default_factory=dict)
    miss: str = ""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    replies: str = ""
    lit: bool = False
    ask: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    plan: Sequence[Sequence[str]] = ()

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.title}>"

    def __getstate__(self) -> dict[str, object]:
        """Its fields alone, which is all that another process needs."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def is_own(self) -> bool:
        """Whether a teacher wrote it."""
        return self.name.startswith(OWN)

    @property
    def id(self) -> str:
        return f"{self.game}/{self.name}"

    @property
    def anchor(self) -> str:
        """Jupyter's id for a heading with this title."""
        return self.title.replace(" ", "-")

    @property
    def link(self) -> str:
        """From the game's folder of notebooks."""
        return f"{self.lesson}.ipynb#{self.anchor}"

    @property
    def rules(self) -> tuple[str, ...]:
        """The ids of the rules practised, the main one first."""
        return tuple(dict.fromkeys(word.partition(".")[0] for word in self.teaches.split()))

    @property
    def rulings(self) -> tuple[tuple[str, int], ...]:
        """Each ruling practised, as its rule and its number there, from 1."""
        words = (word.partition(".") for word in self.teaches.split())
        return tuple((rule, int(number)) for rule, _, number in words if number)

    @cached_property
    def syllabus(self) -> Syllabus[View, Event]:
        return syllabus_of(self.game)

    @cached_property
    def start(self) -> Game:
        given = self.position or {}
        return self.syllabus.position(**given) if isinstance(given, Mapping) else given

    @cached_property
    def solution(self) -> tuple[tuple[int, Move], ...]:
        """(player, move) pairs. For a question, they are what is played out after the answer."""
        end = self._planned[0] if self.plan else script.run(self.start, self.moves, self.player)
        return self.made(end)

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """The engine, not the exercise's author, says which is right."""
        if self.plan:
            return self._planned[1]
        if not self.ask:
            return ()
        truth = script.spelled(self.facts(play_all(self.start, self.solution))[self.ask])
        keys = [(*key.partition("|"), why) for key, why in self.answers.items()]
        return tuple(
            Choice(label or value, script.reason(why), value == truth)
            for value, _, label, why in keys
        )

    @property
    def answer(self) -> str | None:
        return next((choice.text for choice in self.choices if choice.right), None)

    @cached_property
    def par(self) -> int:
        return self.count(play_all(self.start, self.solution))

    def check(self, game: Game, answer: object = None) -> bool:
        """Whether this game, and this answer to a question, solve the exercise."""
        start = self.start
        if game.setup != start.setup or game.history[: start.moves_made] != start.history:
            return False
        if self.choices:
            return answer == self.answer and self.made(game) == self.solution
        reached = start
        for player, move in self.made(game):
            reached = reached.play(player, move)
            if self.is_met(facts := self.facts(reached)) or self.is_spent(facts):
                return self.is_met(facts)
        return False

    def is_met(self, facts: Facts) -> bool:
        return script.conditions(self.goal).hold(facts)

    def is_spent(self, facts: Facts) -> bool:
        """Whether the turns that the task allows are over."""
        return self.turns is not None and script.number(facts, "turns") >= self.turns

    def made(self, game: Game) -> tuple[tuple[int, Move], ...]:
        return game.history[self.start.moves_made :]

    def count(self, game: Game) -> int:
        """The learner's moves so far. Talk is free, unless it is what the exercise is about."""
        return script.number(self.facts(game), "moves")

    def events(self, view: View) -> tuple[Event, ...]:
        """What the learner has witnessed since the start."""
        return view.log_since(self._first_view.log_size)

    def facts(self, game: Game) -> Facts:
        """What conditions can speak of."""
        own = tuple([move.kind for who, move in self.made(game) if who == self.player])
        view = game.view(self.player)
        return {
            "made": own,
            "moves": sum(kind not in self._free for kind in own),
            "last": own[-1] if own else "none",
            **self.syllabus.facts(self._first_view, view, self.events(view)),
        }

    def reply(self, game: Game) -> tuple[int, Move] | None:
        """Another player's next move, while the learner is waiting for one.

        They keep to their part of the solution for this turn, as far as the rules let them.
        """
        if game.is_over or self.player in game.to_act:
            return None
        player, made = game.to_act[0], self.made(game)
        part = list(self._parts.get((player, script.number(self.facts(game), "turns")), ()))
        for who, move in takewhile(lambda step: step[0] != self.player, reversed(made)):
            if who == player and move in part:
                part.remove(move)
        view = game.view(player)
        for text in (*map(str, part), *script.parts(self.replies)):
            with suppress(IllegalMove):
                return player, view.check(text)
        return player, view.check(self.syllabus.idle(view, self.player))

    def tell(self, game: Game, player: int, move: Move | str) -> str:
        who = games.get(self.game).player_names[player]
        return f"{who} {third_person(game.view(player).tell_move(move))}"

    @property
    def told_solution(self) -> str:
        game, told = self.start, []
        for player, move in self.solution:
            told.append(f"{self.tell(game, player, move)}.")
            game = game.play(player, move)
        return " ".join(told)

    @cached_property
    def _first_view(self) -> View:
        return self.start.view(self.player)

    @cached_property
    def _free(self) -> set[str]:
        return set(self.syllabus.talk) - {move.kind for _, move in self.solution}

    @cached_property
    def _parts(self) -> Mapping[tuple[int, int], Sequence[Move]]:
        """The solution's moves, by their player and the number of turns before them."""
        game, parts = self.start, defaultdict(list)
        for player, move in self.solution:
            parts[player, script.number(self.facts(game), "turns")].append(move)
            game = game.play(player, move)
        return parts

    @cached_property
    def _planned(self) -> tuple[Game, tuple[Choice, ...]]:
        game, choices = self.start, []
        for number, (line, why) in enumerate(self.plan, 1):
            player, move = script.mover(game, line, self.player)
            text = f"{number}. {self.tell(game, player, move)}"
            try:
                game = game.play(player, move)
            except IllegalMove as error:
                told = f"{error.reason} {why}".strip()
                choices.append(Choice(text, Explanation(error.rule, told), True))
            else:
                choices.append(Choice(text, script.reason(why or self.praise), False))
        return game, tuple(choices)
