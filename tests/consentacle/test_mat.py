"""The mat: its previews, what it keeps showing, and what a lesson leaves off it."""

import html
import json
import re

import pytest
from hypothesis import given, settings
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, press, shown, tap, targets, words
from support.consentacle_play import consentacle_games, pair
from support.course import accept_notice
from support.engine import moves, seeds, wander
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.consentacle.cards import title
from tentacles_nb.screens.widget import Widget
from tentacles_nb.studio.playing import Playing

HEAPS = ("trust 0", "trust 1", "pool 0", "pool 1", "pool 2", "kept 0", "kept 1")


def seated(game, player=0):
    return Widget(Board(Playing(Match(game, held=[player]))))


def previewed(board):
    found = dict(re.findall(r'data-at="([^"]+)" data-token.*?<ins>([^<]*)', shown(board)))
    return [int(found[heap] or 0) for heap in HEAPS]


def foreseen(board, *key):
    """The changes that the browser would show by itself."""
    lines = html.unescape(re.search(r'data-previews="([^"]*)"', shown(board))[1]).split("\n")
    (fields,) = [fields for line in lines if (fields := line.split("\t"))[:-4] == list(key)]
    return list(map(int, fields[-4].split()))


def changes(game, later):
    """What the steps did to each heap, up to any division."""
    before = game.view(0).public.tokens
    steps = [e.tokens for e in later.view(0).log if e.kind == "step" and e.at > game.moves_made]
    return [b - a for a, b in zip(sum(before, ()), sum([before, *steps][-1], ()), strict=True)]


@settings(max_examples=25)
@given(consentacle_games(), seeds)
def test_a_preview_is_what_then_happens(start, seed):
    for game in list(wander(start, seed, most=60))[seed % 3 :: 3]:
        view = game.view(me := seed % 2)
        if view.to_act != (0, 1):
            continue
        if view.public.phase == "confirm":
            board = seated(game, me)
            for target in [t for t in targets(board, "lit") if t.startswith(("less", "decl"))][-1:]:
                at_once = foreseen(board, target)
                tap(board, target)
                assert previewed(board) == at_once
            promised = previewed(board)
            tap(board, "go")
            assert promised == changes(game, board.game.play(1 - me, "go"))
        elif view.public.phase == "play" and view.public.mode == "practice":
            board, mine, theirs = seated(game, me), view.hand[0], view.hands[1 - me][1]
            at_once = foreseen(board, title(mine), title(theirs))
            tap(board, "card:0", "theirs:1")
            later = moves(game, f"{me} play {mine}; play {theirs}; go; go")
            assert previewed(board) == at_once == changes(game, later)


def test_in_the_challenge_a_preview_knows_no_hidden_card():
    boards = [
        seated(moves(pair("gaze", f"{card} " * 5, "eyes"), f"1 play {card}"))
        for card in ("gaze", "kiss")
    ]
    for board in boards:
        tap(board, "card:0")
    assert shown(boards[0]) == shown(boards[1])
    assert "Gaze alone You build 3. With Gaze: build 5." in words(boards[0])


def test_a_preview_takes_up_a_suggestion_and_a_card_that_is_face_up():
    board = seated(moves(pair("gaze", "wink"), "1 suggest gaze wink"))
    tap(board, "card:0")
    assert "Gaze with Wink OOOH! Caught Looking You both build 3 and share 2." in words(board)
    game = pair("kiss", "kiss", "stare", extensions=(["enthusiastic-consent"], []))
    board = seated(moves(game, "0 reveal enthusiastic-consent; 0 use enthusiastic-consent kiss"), 1)
    tap(board, "card:0")
    assert "You build 2 and share 5. Kit builds 2 and shares 3 of 5 (too little Trust)" in words(
        board
    )


def test_what_the_partner_did_is_there_after_a_reload():
    game = moves(
        pair("gaze", "touch", "eyes"), "play gaze; play touch; go; 1 go share=1; 1 signal pool"
    )
    told = words(seated(game))
    assert "Last turn you built 3, and Dup shared 1." in told
    assert "looks at the pool" in told and "Touch" in told


def test_the_hands_and_stop_stay_while_tokens_move():
    board = seated(moves(pair("gaze", "kiss"), "play gaze; play kiss; 1 go"))
    press(board, "go")
    for frame, *_ in json.loads(board.scene)["frames"]:
        assert frame.count('class="cs-hand') == 2 and 'data-click="stop"' in frame


def test_an_extension_that_cant_be_afforded_can_still_be_read():
    board = seated(pair("gaze", "gaze", trust=(0, 5), extensions=(["tongue"], [])))
    assert "extension:tongue" not in targets(board)
    tap(board, "read:0.0")
    assert words(board).count("When you play a card with the mouth icon") == 2


@pytest.mark.parametrize(
    ("exercise", "made", "controls"),
    [
        ("share", [], {"card", "theirs", "play", "stop"}),
        ("share", ["play kiss"], {"go", "withdraw", "stop"}),
        ("share-less", [], {"less", "more", "go", "withdraw", "stop"}),
        ("suggest", [], {"card", "theirs", "play", "suggest", "stop"}),
        ("eyes", [], {"card", "extension", "play", "stop"}),
    ],
)
def test_a_lesson_shows_a_control_once_it_is_taught(exercise, made, controls):
    board = tn.course.exercise(f"consentacle/{exercise}")
    for move in made:
        press(board, move)
    kinds = {target.partition(":")[0] for target in targets(board)}
    assert kinds - {"again", "hint", "solution"} == controls


def test_no_preview_answers_a_lessons_question():
    board = tn.course.exercise("consentacle/halves")
    assert (
        not any(previewed(board))
        and "half" not in shown(board).split("cs-mat")[1].split("tn-answers")[0]
    )


@pytest.mark.parametrize(
    ("ending", "shown", "left_out"),
    [
        ("go; go", ["Lukewarm tea", "Mutual", "most understood"], "stop"),
        ("1 stop", ["A good place to stop", "like to do now?"], "Mutual"),
    ],
)
def test_the_end_has_something_to_talk_over_and_grades_no_stop(ending, shown, left_out):
    game = tn.consentacle.new_game(deal=[["gaze"] * 5] * 2)
    told = words(seated(moves(game, f"yes; yes; keep; keep; play gaze; play gaze; {ending}")))
    assert all(each in told for each in shown) and left_out not in told
    assert told.count("Mutual") == 2 * ("Mutual" in shown)


def test_a_later_stop_comes_before_the_readings():
    turn = "play gaze; play gaze; go; go"
    game = moves(tn.consentacle.new_game(deal=[["gaze"] * 9] * 2), f"yes; yes; keep; keep; {turn}")
    told = words(seated(moves(game, "1 stop")))
    assert told.index("place to stop") < told.index("so far: Lukewarm tea") < told.index("Mutual")
    assert told.count("Mutual") == 2


@pytest.mark.parametrize(("trust", "price"), [(4, "discard 1 Trust"), (0, "for nothing")])
def test_withdraw_shows_its_price(trust, price):
    game = tn.consentacle.new_game(deal=[["gaze"] * 5] * 2, trust=(trust, 5))
    game = moves(game, "yes; yes; keep; keep; play gaze; play gaze")
    assert f"Withdraw {price}" in " ".join(words(seated(game)).split())


def test_a_preview_shows_before_python_answers(app, page):
    app.open(accept_notice(page), "consentacle/03-combos-and-consent.ipynb")
    click(page, "theirs:0")
    page.evaluate("WebSocket.prototype.send = () => {}; null")
    mat = page.locator(".cs-mat:visible")
    for card, told, change in [(0, "Caught Looking", "+1"), (2, "Meaningful Stare", "+5")]:
        mat.locator(f'[data-click="card:{card}"]').click()
        expect(mat.get_by_role("status")).to_contain_text(told)
        expect(mat.locator(".near .cs-heap ins").first).to_have_text(change)
        expect(mat.locator(".near .faint")).to_have_count(int(change))
        expect(mat.locator(".near .picked")).to_have_count(1)
