"""The exercises as data: what they cover, and that each can be won and lost."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

import tentacles_nb as tn
from tentacles_nb import games
from tentacles_nb.core.protocol import play_all
from tentacles_nb.course import script
from tentacles_nb.course.attempt import Attempt
from tentacles_nb.course.catalogue import exercise_for, find

ALL = tn.course.exercises()
PLAYED = [each for each in ALL if each.kind in ("move", "target")]
ASKED = [each for each in ALL if each.kind in ("predict", "spot")]
EASILY_MISTAKEN = ["R3", "R9", "R12", "R19", "C8", "C9", "C10", "C16", "C17", "C19"]


def each_of(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.id)


def test_there_are_eighty_or_more_of_four_kinds():
    assert len({each.id for each in ALL}) == len(ALL) == len(PLAYED) + len(ASKED) >= 80
    assert len({(each.game, each.kind) for each in ALL}) == 8


@pytest.mark.parametrize("game", games.NAMES)
def test_every_rule_and_ruling_is_practised(game):
    rules, own = games.get(game).rules, tn.course.exercises(game)
    rulings = {(id, n + 1) for id, rule in rules.items() for n in range(len(rule.rulings))}
    assert {id for each in own for id in each.rules} == set(rules)
    assert {ruling for each in own for ruling in each.rulings} == rulings
    assert all(id in exercise_for(game, id).rules for id in rules)
    assert all(ruling in exercise_for(game, *ruling).rulings for ruling in rulings)


def test_easily_mistaken_rules_lead_three_exercises_or_more():
    leading = Counter(id for each in ALL for id in each.rules[:2])
    assert [id for id in EASILY_MISTAKEN if leading[id] < 3] == []


@each_of(ALL)
def test_the_solution_solves_and_the_start_does_not(exercise):
    assert exercise.check(play_all(exercise.start, exercise.solution), exercise.answer)
    assert not exercise.check(exercise.start, exercise.answer)
    assert not exercise.check(exercise.start, None)


@each_of(ALL)
def test_every_explanation_cites_a_rule_of_its_game(exercise):
    lines = [*exercise.mistakes.values(), *exercise.successes.values()]
    lines += filter(None, [exercise.praise, exercise.miss])
    reasons = [*map(script.reason, lines), *(choice.why for choice in exercise.choices)]
    assert len(reasons) >= 2
    assert {reason.rule for reason in reasons} <= set(games.get(exercise.game).rules)
    for text in (exercise.task, exercise.hint, *(reason.text for reason in reasons)):
        assert not re.search(r"\b\d[rgbyw]{1,2}\b|\w=\d", text), "notation"


@each_of(PLAYED)
def test_the_learners_own_moves_are_enough(exercise):
    attempt = Attempt(exercise)
    for player, move in exercise.solution:
        if player == exercise.player:
            assert attempt.verdict is None
            attempt.match.play(player, move)
    assert attempt.verdict.kind == "solved"
    assert exercise.answer is None


@each_of(ASKED)
def test_one_answer_of_three_or_more_is_right(exercise):
    end = play_all(exercise.start, exercise.solution)
    texts = [choice.text for choice in exercise.choices]
    assert [choice.right for choice in exercise.choices].count(True) == 1
    assert len(set(texts)) == len(texts) >= 3
    assert [text for text in (*texts, None) if exercise.check(end, text)] == [exercise.answer]


def test_a_plan_with_two_illegal_steps_has_two_right_answers():
    plan = [["share a1", "R9 A."], ["add 2g", "R11 B."], ["pass", "R4 C."]]
    twice = replace(find("reef/broken-chain"), plan=plan)
    assert [choice.right for choice in twice.choices] == [True, True, False]


@each_of([each for each in ALL if each.game == "consentacle"])
def test_a_position_of_consentacle_is_part_of_a_whole_game(exercise):
    assert exercise.start.view(0).public.last_turn == 15


@each_of(ALL)
def test_a_task_fits_a_phone(exercise):
    assert len(exercise.task) <= 112


def test_the_right_answer_has_no_favourite_place():
    places = Counter([choice.right for choice in each.choices].index(True) for each in ASKED)
    assert max(places.values()) < len(ASKED) / 2


def verdict_on(id, moves):
    exercise = find(id)
    attempt = Attempt(exercise)
    for move in script.parts(moves):
        assert attempt.verdict is None
        attempt.match.play(exercise.player, move)
    return attempt.verdict


@pytest.mark.parametrize(
    ("id", "moves"),
    [
        ("reef/grow-a-chain", "offer blue c1; share b1; share a1; share a2; done"),
        ("reef/make-an-offer", "offer green b1; done; offer red b1; done"),
        ("reef/swap", "trade red 2b c1; offer green a1; add 5g; done"),
        ("reef/trade", "swap red a1 b1; offer blue b1; share c1; add 2b; done"),
        (
            "reef/two-offers",
            "offer red a1; share b1; done; offer green c2; add 2g; done; offer blue a2; done",
        ),
        (
            "reef/empty-reef",
            "offer green b2; done; offer blue b1; done; offer red a1; share a2; done",
        ),
        ("reef/free-trades", "trade 1w c2; trade 2y a1; offer blue c2; add 5b; add 3b; done"),
        ("consentacle/end-desire", "go share=0"),
        ("consentacle/share", "play touch; withdraw; play kiss; go"),
        ("consentacle/two-turns-left", "play envelop; go; play release; go take=2; split 1 1"),
        ("consentacle/a-combo", "suggest wink gaze; suggest gaze gaze; play gaze; go"),
    ],
)
def test_another_way_to_the_goal_counts(id, moves):
    assert verdict_on(id, moves).kind == "solved"


@pytest.mark.parametrize(
    ("id", "moves", "rule", "words"),
    [
        ("reef/make-an-offer", "offer red a1", "R10", "refuses"),
        ("reef/peek-then-offer", "peek red a1 b1", "R3", "Red has used its one action"),
        ("reef/grow-a-chain", "offer blue b1", "R9", "from the middle"),
        ("reef/grow-a-chain", "offer blue a1; share b1; done", "R9", "gains 5 pearls"),
        ("reef/set-the-table", "swap red b1 d1; offer yellow a2", "R6", "still in your hand"),
        ("consentacle/reveal", "reveal hand; play gaze; go", "C22", "with the hand icon"),
        ("consentacle/reveal", "play touch; go", "C21", "still face down"),
        ("consentacle/share-less", "go share=3", "C16", "You lowered your share"),
        ("consentacle/share-less", "go", "C16", "A plain go"),
        ("consentacle/share", "play touch; go", "C12", "Kit shares 2 Trust"),
        ("consentacle/divide", "split 4 1", "C17", "The proposals differ"),
    ],
)
def test_a_wrong_try_is_told_what_happened_and_the_rule(id, moves, rule, words):
    verdict = verdict_on(id, moves)
    assert (verdict.kind, verdict.why.rule) == ("missed", rule)
    assert words in verdict.why.text


@each_of([each for each in PLAYED if each.game == "consentacle"])
def test_stopping_is_never_a_mistake(exercise):
    assert verdict_on(exercise.id, "stop").kind in ("fine", "solved")


def test_saying_no_or_withdrawing_is_never_a_mistake():
    assert verdict_on("consentacle/ask-first", "no").kind == "fine"
    assert verdict_on("consentacle/play-together", "play gaze; withdraw").kind == "fine"


def test_a_game_from_elsewhere_does_not_pass():
    other = find("reef/grow-a-chain")
    assert not find("reef/make-an-offer").check(play_all(other.start, other.solution), None)


def test_an_unknown_exercise_is_named():
    with pytest.raises(tn.SetupError, match="reef/juggling"):
        find("reef/juggling")


def test_reading_the_exercises_loads_no_widgets():
    code = (
        "import sys, tentacles_nb as tn; [e.solution for e in tn.course.exercises()];"
        "print({'ipywidgets', 'anywidget', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
