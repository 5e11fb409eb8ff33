"""Each exercise's legal lines, through the loop that a board runs, against its task's words.

EFFORT=30 in the environment tries that many times more.
"""

import os
import re
from collections import deque
from dataclasses import replace
from random import Random

import pytest

import tentacles_nb as tn
from support.task_words import WORDS, Try
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.course.attempt import Attempt, ending
from tentacles_nb.course.catalogue import find
from tentacles_nb.course.reach import way_on

EFFORT = int(os.environ.get("EFFORT", "1"))
PLAYED = [each for each in tn.course.exercises() if not each.choices]
each_exercise = pytest.mark.parametrize("exercise", PLAYED, ids=lambda each: each.id)
NOTATION = re.compile(
    r"\b\d[rgbyw]{1,4}\b|\w=\d|\b[a-z]+-(?:left|consent|reserve|again)|\b1 pearls"
)


def meets(line):
    return bool(line.moves) and WORDS[line.exercise.id][1](line)


def has_time(line):
    return not line.game.is_over and line.turns_over != WORDS[line.exercise.id][0]


def after(line, move):
    exercise = line.exercise
    line = Try(exercise, line.game.play(exercise.player, move))
    while not meets(line) and has_time(line) and (reply := exercise.reply(line.game)):
        line = Try(exercise, line.game.play(*reply))
    return line


def sameness(line):
    state = line.game._state
    if line.game.name == "consentacle":
        return line.public._replace(asked=0, acts=(), shown=()), state.hands, *line.moves[:1]
    offers = frozenset(event[1:] for event in line.own("done"))
    kinds = "peek", "swap", "trade"
    if line.exercise.name in ("last-secret", "peek-then-offer"):
        offers = offers, *[(bool(line.own(kind)), line.at("c1", kind)) for kind in kinds]
    public = line.public._replace(used=frozenset(line.public.used))
    return public, state.reef, tuple(sorted(state.hands[0])), offers


def shortest(line, budget, choices=Try.choices):
    """A shortest line from here that meets the words; None; or `...` if there are too many."""
    queue, seen = deque([line] if has_time(line) else []), set()
    while queue:
        line = queue.popleft()
        for move in choices(line):
            child = after(line, move)
            if meets(child):
                return child
            if (budget := budget - 1) < 0:
                return ...
            if has_time(child) and (key := sameness(child)) not in seen:
                seen.add(key)
                queue.append(child)
    return None


def some_lines(exercise, rng):
    """Each is a choice of the next move: at random, or along the solution with a slip or two."""
    solution = [str(move) for who, move in exercise.solution if who == exercise.player]

    def at_random(line):
        by_kind = {}
        for move in line.choices():
            by_kind.setdefault(move.split()[0], []).append(move)
        kinds = list(by_kind)
        weights = [0.15 if kind in ("pass", "call", "stop") else 1 for kind in kinds]
        return rng.choice(by_kind[rng.choices(kinds, weights)[0]])

    def straying(rate):
        def choose(line):
            done = line.moves[::-1].index("withdraw") if "withdraw" in line.moves else None
            made = line.moves[len(line.moves) - done :] if done is not None else line.moves
            ahead = [m for m in solution if m not in made] or solution[-1:]
            try:
                return at_random(line) if rng.random() < rate else line.view.check(ahead[0])
            except IllegalMove:
                return at_random(line)

        return choose

    return [straying(rate) for rate in (0.2, 0.3, 0.5, 1) for _ in range(2 * EFFORT)]


def test_every_played_exercise_has_its_words_stated():
    assert set(WORDS) == {each.id for each in PLAYED}


@each_exercise
def test_a_try_goes_on_just_as_long_as_its_words_can_be_met(exercise):
    rng, searched = Random(exercise.id), set()
    for choose in some_lines(exercise, rng):
        attempt = Attempt(exercise)
        line = Try(exercise, attempt.match.game)
        while not attempt.verdict and len(line.moves) < 30:
            attempt.match.play(exercise.player, choose(line))
            line = Try(exercise, attempt.match.game)
            solved = bool(attempt.verdict) and attempt.verdict.kind == "solved"
            assert solved == meets(line) == exercise.check(line.game), line.moves
            if not attempt.verdict:
                assert meets(Try(exercise, way_on(exercise, line.game))), f"stuck: {line.moves}"
        if verdict := attempt.verdict:
            assert not NOTATION.search(verdict.why.text)
            assert verdict.why.rule in tn.games.get(exercise.game).rules
            if not solved and (key := sameness(line)) not in searched:
                searched.add(key)
                rescue = shortest(line, 100 * EFFORT)
                assert rescue in (None, ...), f"stopped: {line.moves}, then {rescue.moves}"


def under_par(line):
    """The moves that might lead under par. A critter takes one move to score, and Done another."""
    goal, needed = line.exercise.goal, 1
    if line.game.name == "reef" and "pearls" in goal:
        state, offer = line.game._state, line.public.offer
        colours = re.findall(r"colour = (\w+)", goal) or line.public.tentacles[0]
        about = [*filter(None, state.reef), *state.hands[0], *state.drifters]
        best = sorted([c.pearls for c in about if set(c.colours) & set(colours)], reverse=True)
        lacking = int(re.search(r"pearls >= (\d+)", goal)[1]) - line.view.scores[0]
        lacking -= offer.pearls if offer else 0
        needed += sum(sum(best[:n]) < lacking for n in range(len(best) + 1))
    elif "R20" in goal:
        needed += len(line.public.filled) - len(
            line.public.offer.chain if line.public.offer else ()
        )
    spare = line.exercise.par - 1 - len(line.moves) - needed
    scoring = ("offer", "share", "add", "done") if needed > 1 else ""
    return [
        move for move in line.choices() if spare > 0 or (not spare and move.startswith(scoring))
    ]


@each_exercise
def test_no_line_beats_par(exercise):
    assert shortest(Try(exercise, exercise.start), 10**6, under_par) is None
    assert ending(exercise, exercise.start) is None


def test_the_search_for_a_shorter_line_finds_one():
    roundabout = "swap b1 c2; swap a2 a3; offer red a2; share a1; share b1; share c1; done"
    exercise = replace(find("reef/free-swaps"), moves=roundabout)
    assert len(shortest(Try(exercise, exercise.start), 10**6, under_par).moves) == 6


@each_exercise
def test_a_limit_is_in_the_tasks_words(exercise):
    limit = re.search(r"[Tt]his (\w+ )?turn|(your|next|a) turn|two turns|Cancel it", exercise.task)
    assert bool(limit) == (exercise.turns is not None)
