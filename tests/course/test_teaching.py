"""A teacher's own exercises."""

import re

import pytest

import tentacles_nb as tn
from support.boards import press, shown, tap, words
from support.course import deeds
from support.documents import ROOT
from tentacles_nb.course import Exercise, exercise
from tentacles_nb.course.prose import Prose
from tentacles_nb.screens.html import h

GUIDE = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1]
COMMON = {"game": "reef", "title": "Two crabs", "task": "Do it."}
TABLE = {"position": {"reef": ["2r 3r ?"], "hand": "2g"}}
GOOD = {
    "move": {**TABLE, "moves": "offer red a1; share b1; done", "goal": "pearls >= 5"},
    "predict": {**TABLE, "moves": ["offer red a1", "done"], "ask": "pearls", "answers": [0, 2, 5]},
    "spot": {**TABLE, "plan": ["offer red a1", ["add 2g", "It likes green."], "done"]},
    "number": {"answer": 0.5, "tolerance": 0.01},
    "choice": {"options": {"Peek": "You learn **two**.", "Offer": "Too blind."}, "answer": "peek"},
    "function": {"solution": lambda view: len(view.known)},
}


def own(kind, **change):
    return {**COMMON, "kind": kind, **GOOD[kind], **change}


def play(board, moves):
    for move in moves.split("; "):
        press(board, board.view.check(move))
    return words(board)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_guides_example_works_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "week1.toml"
    path.write_text(EXAMPLE.replace("turns = 1", 'turns = "1"'), encoding=encoding, newline="\r\n")
    assert "One red chain" in play(exercise(path, "two-crabs"), "offer red a1; done")
    board = exercise(str(path), "two-crabs")
    assert "Solved! ★★★" in play(board, "offer red b1; share a1; done")
    assert 'for="reef/own/two-crabs"' in shown(board)
    guess, richest = exercise(path, "a-guess"), exercise(path, "richest")
    assert guess.check("41%") and "one of the 30" in guess.check(30 / 72).message
    assert richest.check(lambda view: max(view.known, key=lambda spot: view.known[spot].pearls))
    assert not richest.check(lambda view: "b1")
    with pytest.raises(tn.SetupError, match=r"has 'two-crabs', 'a-guess' and 'richest'\. Name one"):
        exercise(path)


def test_the_guide_lists_every_fact():
    first = tn.course.exercises("reef")[0]
    table = GUIDE[GUIDE.index("| Facts |") :].split("\n\n")[0]
    listed = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.splitlines()))
    assert sorted(listed) == sorted(first.facts(first.start))


def test_a_file_may_be_one_exercise_and_a_broken_one_names_its_line(tmp_path):
    path, fields = tmp_path / "one.TOML", 'kind="number"\ntitle="A"\ntask="B"\nanswer=3\n'
    for top in ('game = "reef"\n', 'game = "Reef Friends"\n[only]\n'):
        path.write_text(top + fields)
        assert exercise(str(path)).check(3)
    path.write_text('game = "reef"\n' + fields.replace("3", '"x"'))
    with pytest.raises(tn.SetupError, match=r"one\.TOML: The exercise 'A', in answer"):
        exercise(path)
    path.write_text("game = reef\n")
    with pytest.raises(tn.SetupError, match=r"one\.TOML: Line 1"):
        exercise(path)


def test_a_dict_an_exercise_and_a_game_as_position_all_do():
    game = tn.reef.position(**TABLE["position"], seed=1)
    for given in (own("move"), Exercise(**own("move")), own("move", position=game)):
        board = exercise(given)
        tap(board, "hint", "hint", "hint")
        assert "Solved! ★★" in play(board, "offer red a1; share b1; done")
    assert repr(exercise(tn.course.exercises()[0])) == repr(tn.course.exercises()[0])


@pytest.mark.parametrize("kind", ["predict", "spot"])
def test_the_engine_marks_a_question(kind):
    board = exercise(own(kind))
    tap(board, "answer:0")
    assert "Try another" in words(board)
    tap(board, "answer:1")
    assert "Right!" in words(board)


def test_an_exercise_with_no_limit_ends_when_the_learner_is_out_of_the_game():
    table = {"reef": ["2r 3g"], "players": 3, "tentacles": "red", "patience": None}
    given = own("move", position=table, moves="offer red a1; done", goal="scored has 2r")
    assert "Not quite" in play(exercise(given), "offer red b1")


def test_cases_may_be_listed_or_drawn():
    for cases in ([(1, 2), (3, 4)], lambda rng: (rng.random(), 2)):
        task = exercise(own("function", solution=lambda a, b: a / b, cases=cases, tolerance=0.01))
        assert task.check(lambda a, b: round(a / b, 2)) and not task.check(lambda a, b: a * b)


def test_a_choice_gives_each_options_reason_and_a_wrong_one_costs_a_star():
    board = exercise(own("choice"))
    tap(board, "answer:1")
    assert "Not that one. Too blind." in words(board)
    tap(board, "answer:0", "answer:1")
    assert " ★★ Right!" in words(board) and "<strong>two</strong>" in shown(board)
    assert [deed["wrong"] for deed in deeds(board)] == [["Offer"], []]


@pytest.mark.parametrize("kind", GOOD)
def test_a_task_and_its_hint_take_markdown_and_formulas(kind):
    board = exercise(own(kind, task=r"Is $\frac{1}{2}$ *less*, for $5 or $6?", hint="**2*3*4**"))
    tap(board, "hint")
    for drawn in ("<mfrac>", "<em>less</em>, for $5 or $6?", "<strong>2*3*4</strong>"):
        assert drawn in shown(board)


@pytest.mark.parametrize(
    "text",
    [
        "*a* <img src=x>\n\n<script>1</script>",
        "![a](https://example.org/a.png) [b](javascript:alert(1))",
        r"$\text{<img src=x>} \href{javascript:1}{a} \style{background:url(x)}{b}$",
    ],
)
def test_markdown_brings_no_html_script_or_picture(text):
    assert not re.search(r'<img|<script|="javascript|url\(', h("p", Prose(text)))
    assert h("p", title=Prose(text)).count("<") == 2


def test_a_teachers_words_stay_text():
    for kind in GOOD:
        assert "<img" not in shown(exercise(own(kind, task="<img src=x>", title='"><img>')))


@pytest.mark.parametrize(
    ("kind", "change", "told"),
    [
        ("move", {"kind": "mvoe"}, "unknown kind, 'mvoe'"),
        ("move", {"gaol": "x"}, "unknown field 'gaol'"),
        ("move", {"tolerance": 1}, "unknown field 'tolerance'"),
        ("move", {"task": ""}, "has no task"),
        ("move", {"task": 7}, "in task: Give text"),
        ("move", {"game": "chess"}, "in game: "),
        ("move", {"game": "consentacle"}, "in game: .*all ages"),
        ("move", {"position": {"reef": ["5r 5r"]}}, "in position: .*only 1"),
        ("move", {"position": {"reef": ["2r"], "hands": "2g"}}, "in position: .*'hands'"),
        ("move", {"position": "2r 3r"}, "in position: "),
        ("move", {"position": {"reef": ["2r 3r"], "before": "done"}}, "in position: 'done' can't"),
        ("move", {"moves": "offer red a1; share c1"}, "in moves: 'share c1' can't be played"),
        ("move", {"moves": "ofer red a1"}, "in moves: Can't read"),
        ("move", {"moves": "7: pass"}, "in moves: The player"),
        ("move", {"moves": "offer red a1; done"}, "in moves: .*end with pearls = 2"),
        ("move", {"moves": "offer red a1; share b1; done; pass"}, "in moves: .*go on after"),
        ("move", {"moves": "pass; pass; offer red a1; share b1; done", "turns": 1}, "the turns"),
        ("move", {"goal": "perls >= 5"}, "in goal: 'perls' is no fact"),
        ("move", {"goal": "pearls > 4"}, "in goal: pearls takes"),
        ("move", {"goal": "pearls>=5"}, "in goal: .*not a condition"),
        ("move", {"goal": "pearls >= five"}, "in goal: .*whole number"),
        ("move", {"goal": "pearls >= 0"}, "in goal: .*before any move"),
        ("move", {"turns": 0}, "in turns: "),
        ("move", {"player": 2}, "in player: "),
        ("move", {"teaches": "R99"}, "in teaches: 'R99' is no rule"),
        ("move", {"mistakes": {"oops": "No."}}, "in mistakes: "),
        ("move", {"replies": "dance"}, "in replies: "),
        ("predict", {"ask": "perls"}, "in ask: "),
        ("predict", {"answers": [0, 5]}, "in answers: .*'2'"),
        ("predict", {"answers": 2}, "in answers: "),
        ("spot", {"plan": ["pass"]}, "in plan: .*0 are"),
        ("spot", {"plan": ["done", "add 2g"]}, "in plan: .*2 are"),
        ("spot", {"plan": [[]]}, "in plan: "),
        ("number", {"answer": "half"}, "in answer: 'half' is not a number"),
        ("number", {"tolerance": float("nan")}, "in tolerance: "),
        ("number", {"mistakes": {"lots": "No."}}, "in mistakes: "),
        ("number", {"answer": "1,000"}, "in answer: .*two things"),
        ("number", {"mistakes": {"0": {"5": "No."}}}, "in mistakes: .*in quotes"),
        ("number", {"hint": "$\frac{1}{2}$"}, "in hint: A backslash was lost"),
        ("number", {"task": r"$\nosuch{1}$"}, "in task: The formula"),
        ("move", {"miss": "$x^$"}, "in miss: The formula"),
        ("choice", {"answer": "Swap"}, "in answer: 'Swap' is no option"),
        ("choice", {"options": ["Peek"]}, "in options: Give 2 to"),
        ("function", {"solution": "def f(): 1"}, "in cases: .*give a function"),
        ("function", {"solution": lambda view: view.nothing}, "in solution or cases: Attr"),
        ("function", {"cases": []}, "in cases: There are none"),
        ("function", {"cases": [{"args": [1]}]}, "in cases: .*'args'"),
        ("function", {"mistakes": {"x": "No."}}, "in mistakes: "),
    ],
)
def test_a_mistake_names_its_field(kind, change, told):
    with pytest.raises(tn.SetupError, match=f"^The exercise 'Two crabs'.*{told}"):
        exercise({**own(kind), **change})


def test_accents_in_an_8_bit_file_are_spoken_of(tmp_path):
    (path := tmp_path / "a.toml").write_text(EXAMPLE.replace("A guess", "Łut"), encoding="cp1250")
    with pytest.warns(UnicodeWarning, match="a.toml: .*'£ut'"):
        exercise(path, "a-guess")
