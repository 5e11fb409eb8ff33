"""The tasks in numbers and in code, as a student meets them."""

import ast
import json
import random
import re
import subprocess
import sys
from random import Random

import pytest

import tentacles_nb as tn
from support.boards import shown, tap, targets, words
from support.course import deeds
from support.documents import NOTEBOOKS
from tentacles_nb import games
from tentacles_nb.consentacle.tokens import Tokens, halves, run_step
from tentacles_nb.course.catalogue import steps, tasks
from tentacles_nb.course.listing import listing
from tentacles_nb.course.pages import pages
from tentacles_nb.course.sums import read_number
from tentacles_nb.course.tasks import NOT_BEGUN
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.lessons import solutions
from tentacles_nb.reef.lessons.unit import imagine, practice

TASKS = {task.id: task for game in games.NAMES for task in tasks(game)}
CODED = [task for task in TASKS.values() if task.answer is None]
BY_HAND = [task for task in TASKS.values() if task.answer is not None]


def each_of(found):
    return pytest.mark.parametrize("task", found, ids=lambda task: task.id)


def cells(page):
    notebook = json.loads((NOTEBOOKS / page.path).read_text(encoding="utf-8"))
    return [
        ("".join(cell["source"]), cell["metadata"].get("tags", []))
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
    ]


def written(source, name):
    names = {}
    exec(source, names)
    return names[name]


@each_of(CODED)
def test_the_solution_that_is_shown_passes_when_pasted_into_a_bare_notebook(task):
    result = task.check(written(listing(task.solution), task.title), Random(0))
    assert result.passed, result.message
    assert "->" not in listing(task.solution)


@each_of([task for task in CODED if task.cases])
def test_a_constant_and_each_typical_slip_fail_and_are_told_why(task):
    first = task.cases(Random(0))[0].answer
    assert not task.check(lambda *_: first, Random(0)).passed
    assert task.mistakes
    for slip, why in task.mistakes:
        result = task.check(slip, Random(1))
        assert not result.passed and result.message.endswith(why) and result.case


@each_of(BY_HAND)
def test_a_number_passes_as_typed_and_each_slip_is_told_why(task):
    assert task.check(f"{task.answer:.3f}").passed and task.check(f"{task.answer:.1%}").passed
    for slip, why in task.mistakes:
        assert task.check(slip).message.endswith(why)


def test_the_numbers_are_those_of_a_count_on_paper():
    assert [task.answer for task in BY_HAND] == pytest.approx(
        [24 / 65, 24 * 23 / 65 / 64, 48 / 65, 1, 1 / 5, 4 / 7]
    )


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[(text, 0.4) for text in ("0.4", ".4", "0,4", " 2 / 5 ", "40%", "40 %", "+0.40")],
        *[(text, None) for text in ("", "two", "1/0", "nan", "1e999999", "9" * 999, "2//5", "()")],
        *[
            (text, 0.4)
            for text in (
                "4/5 * 1/2",
                "1 \u2212 0,6",
                "(1+1) \u00f7 05",
                "80% x .5",
                "\uff10.\uff14",
            )
        ],
        *[
            (text, None)
            for text in ("1 1/2", "1\u00bd", "2\u00b2", "9^9^9", "(-1)^.5", "2(3)", "1.2.3", "a.b")
        ],
        ("2^-1", 0.5),
    ],
)
def test_a_number_is_read_however_it_is_typed(typed, number):
    assert read_number(typed) == number


def test_the_reef_solutions_agree_with_the_engine():
    for (view, colour, route), pearls in TASKS["reef/code/chain_pearls"].cases(Random(0)):
        game = imagine(view, 1)[0].play(0, f"offer {colour} {route[0]}")
        for spot in route[1:]:
            game = game if game.view(0).public.offer.refused else game.play(0, f"share {spot}")
        assert game.play(0, "done").scores[0] == pearls
    for (view,), ready in TASKS["reef/code/ready"].cases(Random(0)):
        assert {move.colour for move in view.legal_moves()} - {None} == ready
    for (view, colour), pearls in TASKS["reef/code/hand_pearls"].cases(Random(0)):
        assert sum(critter.pearls for critter in odds.addable(view, colour)) == pearls
        spot = next(spot for spot in view.public.filled if spot not in view.known)
        chance = solutions.chance(solutions.unseen(view), colour)
        assert chance == pytest.approx(odds.chances(view).likes[spot][colour])


def test_the_consentacle_solutions_agree_with_the_engine():
    def cases(name):
        return TASKS[f"consentacle/code/{name}"].cases(Random(0))

    for (red, blue, amount), made in cases("created"):
        assert run_step("create", Tokens(pool=(red, blue, 0)), amount, 0)[0].pool[2] == made
    for (pool, limits, mine, theirs), taken in cases("divide"):
        assert taken == (mine if mine == theirs else halves(Tokens(pool=(0, 0, pool)), *limits))
    for (view,), left in cases("turns_left"):
        assert view.public.turn + left - 1 == 15
    for (view,), names in cases("affordable"):
        assert {move.words[0] for move in view.legal_moves() if move.kind == "reveal"} == names


@pytest.mark.parametrize(
    ("name", "body", "told"),
    [
        ("chance", "print(len(pile))", "must `return`"),
        ("chance", "return 100 * sum(c.likes(colour) for c in pile) / len(pile)", "100 times"),
        ("chance", "return round(sum(c.likes(colour) for c in pile) / len(pile))", "Wrong in"),
        ("chance", "return 0.4", "the same whatever it is given"),
        ("chance", "return str(sum(c.likes(colour) for c in pile) / len(pile))", "not a str"),
        ("chance", "return pile.likes(colour)", "failed. AttributeError: 'list' object"),
        ("chance", "return pile[0].likes('pink')", "failed. A colour is red"),
        ("chance", "raise SystemExit", "failed. SystemExit"),
        ("chance", "return float('nan')", "Wrong in 30"),
        ("chance", "return len([pile.pop() for c in pile[:] if c.likes(colour)]) / 20", "Right"),
        ("friends", "return (s for s, c in pile.known.items() if c.likes(colour))", "Right"),
        ("friends", "return ['a1', 'a1']", "Wrong in"),
    ],
)
def test_what_a_student_might_write_is_explained(name, body, told):
    function = written(f"def f(pile, colour):\n    {body}", "f")
    assert told in TASKS[f"reef/code/{name}"].check(function, Random(0)).message


def test_a_call_in_place_of_the_function_or_a_wrong_signature_is_explained():
    assert "no brackets" in TASKS["reef/code/chance"].check(0.4).message
    assert (
        "given 2 arguments, but takes (a)" in TASKS["reef/code/chance"].check(lambda a: 1).message
    )


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (solutions.hasty, "never peeks"),
        (lambda view: "pass", "never offers"),
        (lambda view: "done", "It played 'done'. No offer is open"),
        (lambda view: None if view.moves_made else "pass", "returned no move"),
        (lambda view: "done" if view.public.offer else solutions.my_bot(view), "seldom shares"),
        (
            lambda view: "swap a1 b1" if view.public.finale else solutions.my_bot(view),
            "wasn't over",
        ),
    ],
)
def test_a_weak_or_broken_bot_is_told_why(bot, told):
    result = TASKS["reef/code/my_bot"].check(bot, Random(0))
    assert not result.passed and told in result.message


def test_practice_gives_every_bot_the_same_deals_and_names_a_bad_move():
    assert (
        practice(solutions.hasty, 3)
        == practice(solutions.hasty, 3)
        != practice(solutions.hasty, 3, 1)
    )
    with pytest.raises(tn.SetupError, match="The bot played 'done'"):
        practice(lambda view: "done")


@pytest.mark.parametrize(("help", "stars"), [((), 3), (("hint",), 2), (("solution",), 1)])
def test_help_comes_on_request_and_costs_stars(help, stars):
    task, board = TASKS["reef/code/chance"], tn.course.exercise("reef/code/chance")
    assert not board.check(lambda pile, colour: None) and not deeds(board)
    assert not board.check(lambda pile, colour: 2)
    assert len(board.case) == 2 and "def chance" not in words(board)
    for target in help:
        tap(board, target)
    assert (task.hint in words(board), "def chance" in words(board)) == (stars == 2, stars == 1)
    assert board.check(task.solution) and f" {'★' * stars} Right" in words(board)
    assert "the same whatever" in deeds(board)[0]["wrong"][0] and deeds(board)[-1]["most"] == stars


def test_a_number_is_typed_into_its_page():
    board = tn.course.exercise("reef/by-hand/one-spot")
    assert set(targets(board)) == {"check", "hint", "solution"} and "24" not in board.screen.typed
    tap(board, "check", answer="<b>")
    assert "Give a number" in words(board) and '<b>"' not in shown(board)
    tap(board, "check", answer="24/65")
    assert "★★★ Right!" in words(board)


@pytest.mark.parametrize("game", games.NAMES)
def test_every_task_is_on_its_page_and_every_lesson_ends_with_one(game):
    for page in pages(game):
        source = "\n".join(source for source, _ in cells(page))
        ids = re.findall(r'exercise\("(\w+/(?:code|by-hand)/.+)"\)', source)
        assert ids == [task.id for task in tasks(game) if task.lesson == page.name]
        if steps(page):
            source, tags = cells(page)[-2]
            assert tags == ["lab-only"] and len(ids) == 1 and ids[0] in source


@each_of(CODED)
def test_a_tasks_cell_works_by_itself_and_begins_as_the_task_says(task, monkeypatch):
    (page,) = (page for page in pages(task.game) if page.name == task.lesson)
    (source,) = (source for source, _ in cells(page) if f'"{task.id}"' in source)
    assert set(task.starter.splitlines()) <= set(source.splitlines())
    *above, last = source.splitlines()
    exec("\n".join(above), names := {})
    monkeypatch.setattr(random.Random, "__init__", None)  # Dots are told so with no case dealt.
    assert eval(last, names).message == NOT_BEGUN


def taught_before(task):
    """The words and the code that are shown down to the task: in the unit, or in the lessons."""
    own = next(page for page in pages(task.game) if page.name == task.lesson)
    read = [p for p in pages(task.game) if (p.section == "unit") == (own.section == "unit")]
    shown = ""
    for page in read:
        for cell in json.loads((NOTEBOOKS / page.path).read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "markdown" or {"show-code", "lab-only"} & {
                *cell["metadata"].get("tags", ())
            }:
                shown += "".join(cell["source"]) + "\n"
            if f'"{task.id}"' in shown:
                return shown
    return ""


@each_of(CODED)
def test_a_solution_uses_only_what_was_shown_before_its_task(task):
    nodes = list(ast.walk(ast.parse(listing(task.solution))))
    used = {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)}
    used |= {node.name for node in nodes if isinstance(node, ast.alias)}
    pythons = {f".{name}" for kind in (list, dict, set, str) for name in dir(kind)}
    shown = taught_before(task)
    assert not [name for name in used - pythons if not re.search(rf"{re.escape(name)}\b", shown)]


PLAIN_PYTHON = """
import json, sys, threading
sys.modules.update(dict.fromkeys(["numba", "numpy", "matplotlib", "pandas", "psutil"]))
threading.Thread.start = None
from tentacles_nb import course, games
from tentacles_nb.course.catalogue import tasks
names = {}
for source in json.load(sys.stdin):
    exec(source, names)
for task in (task for game in games.NAMES for task in tasks(game)):
    assert course.exercise(task.id).check(task.answer or task.solution), task
course.exercise({"game": "reef", "kind": "number", "title": "A", "task": "B", "answer": 1})
"""


def test_the_tasks_and_the_unit_up_to_its_tournament_need_only_plain_python():
    unit = [cell for page in pages("reef") if page.section == "unit" for cell, _ in cells(page)]
    plain = [source for source in unit if "tournament(" not in source]
    assert len(plain) == len(unit) - 1
    command = [sys.executable, "-c", PLAIN_PYTHON]
    done = subprocess.run(command, input=json.dumps(plain), text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
