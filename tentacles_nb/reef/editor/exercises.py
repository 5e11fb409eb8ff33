"""From a position and a solution that was played on it, to the fields of an exercise."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any, cast

from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game, play_all
from tentacles_nb.core.words import counted, listed
from tentacles_nb.course import authoring, script
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.reach import BUDGET, search
from tentacles_nb.files.toml import write_toml
from tentacles_nb.reef import View, house_cards
from tentacles_nb.reef.editor.draft import Draft

SEED = 0  # As an exercise file has it.
WORDS = {
    "title": "Title",
    "task": "The task",
    "hint": "A hint",
    "praise": "What to say when it is solved",
    "miss": "What to say when a try fails",
}
IN_TIME = "turns"


@dataclass
class Sketch:
    """An exercise while it is being made."""

    draft: Draft = field(default_factory=Draft)
    moves: str = ""
    words: dict[str, str] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)  # Among `goals`.

    @property
    def bare(self) -> Exercise:
        """With no goal yet."""
        return Exercise("reef", position=self.draft.game(SEED), moves=self.moves)

    def goals(self) -> dict[str, tuple[str, str]]:
        """What the solution achieves, each as a condition and in words, the likeliest first."""
        bare = self.bare
        start, end = bare.facts(bare.start), bare.facts(play_all(bare.start, bare.solution))
        pearls, best = script.number(end, "pearls"), script.number(end, "offer_pearls")
        gained, goals = pearls - script.number(start, "pearls"), {}
        if best and end["offers"] == 1:
            goals["offer"] = (
                f"offer_pearls >= {best}",
                f"Win {counted(best, 'pearl')} with one offer",
            )
        if gained:
            goals["pearls"] = f"pearls >= {pearls}", f"Win {counted(gained, 'pearl')}"
        if end["offers"]:
            goals["colour"] = (
                f"colour = {end['colour']}",
                f"Make the last offer with {end['colour']}",
            )
        for fact, verb in (("peeked", "Peek at"), ("moved", "Swap or trade at")):
            if spots := sorted(set(script.spelled(end[fact]).split()) - {"none"}):
                goal = "; ".join(f"{fact} has {spot}" for spot in spots)
                goals[fact] = goal, f"{verb} {listed(spots)}"
        if end["winners"] == ("0",):
            goals["win"] = "winners = 0", "Win the game"
        return goals

    @property
    def goal(self) -> str:
        return "; ".join(each for key, (each, _) in self.goals().items() if key in self.asked)

    @property
    def in_time(self) -> str:
        _, turns = self.solution()
        return "this turn" if turns == 1 else f"within {turns} turns"

    @property
    def task(self) -> str:
        """The teacher's own words, or else ones that follow the goal."""
        if typed := self.words.get("task", "").strip():
            return typed
        asked = [words for key, (_, words) in self.goals().items() if key in self.asked]
        told = listed([*asked[:1], *(words[0].lower() + words[1:] for words in asked[1:])])
        return f"{told}{f', {self.in_time}' * (IN_TIME in self.asked)}." if asked else ""

    def solution(self) -> tuple[str, int]:
        """Its moves as far as the goal, and how many turns they reach into."""
        aimed = replace(self.bare, goal=self.goal)
        game, turns = aimed.start, 1
        for step in aimed.solution:
            if aimed.goal and aimed.is_met(aimed.facts(game)):
                break
            game, turns = game.play(*step), script.number(aimed.facts(game), "turns") + 1
        return "; ".join(str(move) for _, move in game.history), turns

    def table(self) -> dict[str, Any]:
        """Raises GameError."""
        if not (goal := self.goal):
            raise SetupError("Tick at least one thing that a pupil must do.")
        moves, turns = self.solution()
        words = {name: self.words.get(name, "").strip() for name in WORDS} | {"task": self.task}
        return {
            "kind": "target",
            **{name: text for name, text in words.items() if text},
            "position": self.draft.arguments(),
            "moves": moves,
            "goal": goal,
            **({"turns": turns} if IN_TIME in self.asked else {}),
        }

    def exercise(self) -> Exercise:
        """It is read as a file's would be. Raises GameError."""
        if not self.words.get("title", "").strip():
            raise SetupError("First type a title.")
        found = authoring.read({"game": "reef", **self.table()})
        assert isinstance(found, Exercise)
        return found


def shorter_way(exercise: Exercise) -> Game | None:
    """A game that meets the goal under par, or None. If nothing is settled, it is the start."""
    if exercise.par == 1:
        return None
    tighter = replace(exercise, goal=f"{exercise.goal}; moves <= {exercise.par - 1}")
    goal, richest = script.conditions(exercise.goal), max(house_cards().critters).pearls

    def needs(game: Game) -> int:
        """A critter takes a move to score, and Done another."""
        view = cast(View, game.view(0))
        lacking = goal.least("pearls") - view.scores[0]
        if view.scores == exercise.start.scores:
            lacking = max(lacking, goal.least("offer_pearls"))
        lacking -= view.public.offer.pearls if view.public.offer else 0
        return 1 + max(0, ceil(lacking / richest))

    return search(tighter, exercise.start, BUDGET // 4, needs)


def lesson_file(title: str, sketches: Sequence[Sketch]) -> str:
    """The lesson's title is in each name, so that no two lessons share their stars."""
    tables: Mapping[str, object] = {
        slug(f"{title} {sketch.words['title']}"): sketch.table() for sketch in sketches
    }
    return write_toml({"game": "reef", "title": title, **tables})


def slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", words)).lower()
