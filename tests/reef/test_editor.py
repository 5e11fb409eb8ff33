"""Setting up a position, and making an exercise of it."""

import json

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support import layout
from support.boards import click, make_move, press, send, tap, targets, words
from support.browser import PHONE, wait_for_page
from tentacles_nb.course.exercise_files import read_lesson
from tentacles_nb.reef.editor.page import position_page
from tentacles_nb.screens.session import BACK

CRABS = ("put:2r", "put:3r")


def play(board, moves):
    for move in moves.split("; "):
        screen = board.screen
        tap(board, *screen.design.clicks(screen.view, screen.view.check(move)))


def downloaded(board):
    (data,) = [reply[1] for reply in tap(board, "download") if "save" in reply[0]]
    return read_lesson("mine.toml", data)


def test_what_is_placed_and_known_is_what_is_played_on():
    board = position_page()
    tap(board, *CRABS, "put:5b", "put:.", "place:b1", "look:up", "place:c1", "look:hidden")
    tap(board, "place:hand1", "put:1w")
    tap(board, "play", rows="1", pearls1="7", usedred="on", blue1="")
    view, public = board.view, board.view.public
    assert {spot: str(critter) for spot, critter in view.known.items()} == {"a1": "2r", "b1": "3r"}
    assert (str(*view.hand), public.filled, public.used) == ("1w", ["a1", "b1", "c1"], ("red",))
    assert (view.scores, len(public.tentacles[1]), str(public.faces[1])) == ((0, 7), 3, "3r")
    assert str(board.game.play(0, "offer blue c1").view(0).known["c1"]) == "5b"


@pytest.mark.parametrize(
    ("clicks", "fields", "told"),
    [
        (["put:5r", "put:5r"], {}, "on the table already"),
        (["look:up"], {}, "First tap a critter"),
        (["play"], {"players": "1"}, "Put a critter that you know at a1"),
        (["solve"], {"pearls0": "<b>"}, "A player's pearls must be"),
        (["coach"], {"red0": "", "usedred": "on"}, "one that you hold"),
        (["put:.", "play"], {"cols": "1", "rows": "1"}, "The reef is empty"),
    ],
)
def test_an_impossible_position_says_why(clicks, fields, told):
    board = position_page()
    tap(board, *clicks, **fields)
    assert told in words(board) and "solve" in targets(board)


def test_a_solution_and_some_words_give_a_lesson_that_is_kept_and_can_be_changed():
    board = position_page()
    tap(board, *CRABS, "solve", "finish")
    assert "First make an offer" in words(board)
    play(board, "peek blue c1 d1; offer red a1; share b1; done; pass")
    tap(board, "finish", "check")
    assert "First type a title" in words(board)
    tap(board, "check", title="Two <crabs>")
    assert "in 4 moves" in words(board) and "There is a shorter way: offer red" in words(board)
    tap(board, "add", peeked="on", hint="Try $\\frac{1}{2}$")  # A change needs a new check.
    tap(board, "check")
    assert "in 4 moves" in words(board) and "No shorter way" in words(board)
    stored = [reply["store"] for reply, *_ in tap(board, "add") if "store" in reply][-1]

    board = position_page()
    send(board, open=True, stored=stored)
    tap(board, "remove:0", "undo", "clear", lesson="Week 1")
    lesson = downloaded(board)
    (part,) = lesson.parts
    assert (lesson.title, part.exercise.id) == ("Week 1", "reef/own/week-1-two-crabs")
    assert (part.exercise.task, part.exercise.turns) == (
        "Win 5 pearls with one offer and peek at c1 and d1, this turn.",
        1,
    )
    pupil = tn.course.exercise(part.fields)
    for move in ("peek green d1 c1", "offer red b1", "share a1", "done"):
        press(pupil, pupil.view.check(move))
    assert "Solved! ★★★" in words(pupil)
    tap(board, "change:0", "finish")
    tap(board, "check", "add", task="Other words.")
    assert [part.exercise.task for part in downloaded(board).parts] == ["Other words."]


def test_a_task_that_was_not_typed_follows_a_new_solution():
    board, first = position_page(), "Win 2 pearls with one offer, this turn."
    tap(board, *CRABS, "solve")
    play(board, "offer red a1; done")
    tap(board, "finish")
    assert first in words(board)
    tap(board, "check", BACK, "again", title="Crabs", task=first)
    play(board, "offer red a1; share b1; done")
    tap(board, "finish", "check", "add")
    tap(board, "clear", lesson="Week 1")
    (part,) = downloaded(board).parts
    assert part.exercise.task == first.replace("2", "5")


@pytest.mark.parametrize("stored", ["", "[]", json.dumps({"lesson": [], "title": 1, "sketch": {}})])
def test_damaged_storage_gives_a_clear_table(stored):
    board = position_page()
    send(board, open=True, stored=stored)
    assert words(board) == words(position_page())


def test_on_a_phone_from_a_position_to_a_file_over_a_reload(app, new_page):
    page = app.open(new_page(reduced_motion="reduce", **PHONE), "reef/position.ipynb")
    for target in CRABS:
        click(page, target)
    wait_for_page(page.reload() and page)
    assert layout.faults(page, ".tn-surface") == []
    click(page, "solve")
    game = tn.reef.position(["2r 3r ? ?", "? ? ? ?", "? ? ? ?"], seed=0)
    for move in ("offer red a1", "share b1", "done"):
        make_move(page, game.view(0), move)
        game = game.play(0, move)
    click(page, "finish")
    page.get_by_label("Title").fill("Two crabs")
    click(page, "check")
    expect(page.locator(".tn-panel")).to_contain_text("No shorter way exists.")
    assert layout.faults(page, ".tn-surface") == []
    click(page, "add")
    with page.expect_download() as saved:
        click(page, "download")
    assert read_lesson("mine.toml", saved.value.path().read_bytes()).parts[0].exercise.par == 3
